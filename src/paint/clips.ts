// What cuts a box's content off: `overflow` and `clip` (CSS 2.1, 11.1).
import { boxOf } from "../model/bounds.ts";
import { type Box, intersect } from "../model/box.ts";
import { clipsOverflow, isAbsolute, type Style } from "../model/computed_style.ts";
import type { BoxFragment } from "../model/fragment.ts";
import type { Item } from "../model/frame.ts";
import { areaOf, clipped, framedAt, type Shape } from "./shape.ts";

/** A clip, and those around it as far as the nearest transform. */
export interface Clip {
  shape: Shape;
  outer: Clip | undefined;
  /** What they leave together. */
  window: Box;
}

/** By how a box is positioned, since it escapes the clips between it and its containing block. */
export type Clips = Partial<Record<"flow" | "absolute" | "fixed", Clip>>;

/** Past any page, for an axis that is not clipped. */
const FAR = 15_000;
const NEVER_CLIP: BoxFragment["box"]["kind"][] = ["inline", "row", "section", "replaced"];

export function narrowed(outer: Clip | undefined, shape: Shape): Clip {
  return { shape, outer, window: outer ? intersect(outer.window, boxOf(shape)) : boxOf(shape) };
}

export function clipFor(clips: Clips, { position }: Style): Clip | undefined {
  return clips[position === "absolute" || position === "fixed" ? position : "flow"];
}

export function within(clip: Clip | undefined, items: Item[]): Item[] {
  return clip && items.length ? within(clip.outer, [clipped(items, clip.shape)]) : items;
}

export function overflowShape(fragment: BoxFragment, x: number, y: number): Shape | undefined {
  const { style, box, children } = fragment;
  if (!clipsOverflow(style) || NEVER_CLIP.includes(box.kind) || !children.length) return undefined;
  const framed = framedAt(fragment, x, y);
  const shape = areaOf(framed, fragment.collapsed && box.kind === "table" ? "border-box" : "padding-box");
  if (style.overflowX === "visible") return { x: -FAR, y: shape.y, width: 2 * FAR, height: shape.height };
  return style.overflowY === "visible" ? { x: shape.x, y: -FAR, width: shape.width, height: 2 * FAR } : shape;
}

export function clipShape({ style, width, height }: BoxFragment, x: number, y: number): Shape | undefined {
  if (!style.clip || !isAbsolute(style)) return undefined;
  const [top, right, bottom, left] = style.clip.map((edge, side) =>
    edge === "auto" ? [0, width, height, 0][side] : edge
  );
  return { x: x + left, y: y + top, width: Math.max(0, right - left), height: Math.max(0, bottom - top) };
}
