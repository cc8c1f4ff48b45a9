// Flex and grid containers first arrange their items as if the page had no end. Pages then take their share of that.
import type { Box } from "../../model/box_tree.ts";
import type { Alignment, Style } from "../../model/computed_style.ts";
import type { BoxFragment, Placeholder } from "../../model/fragment.ts";
import type { Edges, Rect } from "../../model/frame.ts";
import { isOutOfFlow, placeholder } from "../box.ts";
import type { Room, Space } from "../space.ts";
import { type Axis, shareOf } from "./alignment.ts";

export type ItemSpace = Omit<Space, keyof Room>;

/** A child, and its place in order-modified document order, in which it is painted. */
export interface Child {
  box: Box;
  rank: number;
}

/** An item in its place. `x` and `y` are those of its border box. */
export interface Placed extends Child {
  x: number;
  y: number;
  margin: Edges;
  space: ItemSpace;
  /** What `space` makes of it. */
  whole: BoxFragment;
  /** How many bands it lies in. */
  span: number;
  /** It reaches to the bottom of its last band, wherever breaks move that. */
  stretched: boolean;
}

/** A row of a grid, a line of a row of flex items, or one item of a column of them. */
export interface Band {
  top: number;
  bottom: number;
  /** Those that start in it. */
  items: Placed[];
}

/** What stands for a child that is out of flow. */
export interface Stray extends Child {
  fragment: Placeholder;
  /** The band on whose first page it lies, where it has an area in a grid. */
  band?: number;
}

export interface Arrangement {
  /** Stacks of bands, side by side, that break independently. Only a column of flex items that wraps has several. */
  lanes: Band[][];
  /** Between two bands. */
  gap: number;
  strays: Stray[];
  height: number;
  baseline: number | undefined;
  lastBaseline: number | undefined;
}

/** CSS Display 3, 3: `order` does not move what is out of flow. */
export function childrenOf(boxes: Box[]): { inFlow: Child[]; outOfFlow: Child[] } {
  const orderOf = (box: Box): number => isOutOfFlow(box) ? 0 : box.style.order;
  const all = boxes.toSorted((a, b) => orderOf(a) - orderOf(b)).map((box, rank) => ({ box, rank }));
  return { inFlow: all.filter(({ box }) => !isOutOfFlow(box)), outOfFlow: all.filter(({ box }) => isOutOfFlow(box)) };
}

type Aligned = [Alignment, Axis];

/** The static position of a child that is aligned in `rect` as if it were the only item. */
export function strayOf(child: Child, rect: Rect, across: Aligned, down: Aligned, area?: Rect): Stray {
  const side = ([alignment, axis]: Aligned): number => 2 * shareOf(alignment, axis, child.box.style);
  const aligned: Placeholder = {
    ...placeholder(child.box, rect),
    alignX: (["left", "center", "right"] as const)[side(across)],
    alignY: (["start", "center", "end"] as const)[side(down)],
    area,
  };
  return { ...child, fragment: aligned };
}

/** Such a box has no automatic minimum size. */
export function scrolls({ overflowX }: Style): boolean {
  return overflowX !== "visible" && overflowX !== "clip";
}

/** `Math.max` for a list of any length. */
export function largest(values: number[], least = 0): number {
  return values.reduce((most, value) => Math.max(most, value), least);
}
