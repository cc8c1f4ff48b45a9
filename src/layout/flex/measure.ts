// The intrinsic widths of a flex container (CSS Flexbox 1, 9.9).
import type { FlexBox } from "../../model/box_tree.ts";
import { gapOf } from "../items/alignment.ts";
import { type Child, childrenOf, largest } from "../items/arrangement.ts";
import { ownHeights } from "../items/own_heights.ts";
import { sum } from "../sizing.ts";
import type { Extents, Job } from "../space.ts";
import { contributions, ratioOf } from "../widths.ts";
import { flowOf, thicknessOf } from "./arrange.ts";
import { type Container, flexItem, isRow } from "./item.ts";

export function measureFlex(box: FlexBox, job: Job): Extents {
  const { style } = box;
  const items = childrenOf(box.children).inFlow;
  const heights = ownHeights(style);
  const wraps = style.flexWrap !== "nowrap";
  const plain = items.map(({ box }) => contributions(box, job));
  const widest = largest(plain.map(({ min }) => min));
  if (!isRow(style)) {
    const width = largest(plain.map(({ max }) => max));
    return { min: widest, max: wraps ? Math.max(width, thicknessOf(flowOf(box, { ...heights, job, width }))) : width };
  }
  const flexed = items.map((item, index) => asFlexed(item, plain[index], { ...heights, style, job, width: 0 }));
  const gaps = gapOf(style.columnGap, 0) * Math.max(0, items.length - 1);
  const min = wraps ? widest : Math.max(0, sum(flexed.map(({ min }) => min)) + gaps);
  return { min, max: Math.max(min, sum(flexed.map(({ max }) => max)) + gaps) };
}

/** An item that cannot flex from its basis towards its contribution gives the basis. */
function asFlexed(child: Child, plain: Extents, container: Container): Extents {
  const { flexBasis, flexGrow, flexShrink, width } = child.box.style;
  const followsHeight = width === "auto" && container.height !== undefined && ratioOf(child.box) !== undefined;
  if (typeof flexBasis !== "number" && !followsHeight) return plain;
  const { base, size, margins, hasDefiniteBase } = flexItem(child, container);
  const reached = (contribution: number): number =>
    !hasDefiniteBase || (base + margins < contribution ? flexGrow : flexShrink) === 0 ? size + margins : contribution;
  return { min: reached(plain.min), max: reached(plain.max) };
}
