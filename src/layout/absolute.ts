// The size and place of an absolutely positioned box (CSS 2.1, 10.3.7, 10.3.8, 10.6.4 and 10.6.5).
import { type AutoLength, resolve } from "../model/computed_style.ts";
import type { Placeholder } from "../model/fragment.ts";
import type { Point, Rect } from "../model/frame.ts";
import { layOutWhole } from "./box.ts";
import { across, clamp, down, frameOf, heightsOf } from "./sizing.ts";
import { type Job, type Room, type Space } from "./space.ts";

export interface Positioned extends Point {
  space: Omit<Space, keyof Room>;
  height: number;
}

/** One axis of the containing block, and of the box in it. */
interface Axis {
  start: number;
  size: number;
  insets: [number | undefined, number | undefined];
  margins: [number, number];
  gives: [boolean, boolean];
}

/** The static position and the containing block are in the same coordinates, and so is the result. */
export function position(at: Placeholder, block: Rect, rightToLeft: boolean, job: Job): Positioned {
  const { box, alignX = "left", alignY = "start" } = at;
  const { style } = box;
  const frame = frameOf(style, block.width);
  const { margin } = frame;
  const inset = (length: AutoLength, base: number): number | undefined =>
    length === "auto" ? undefined : resolve(length, base);
  const [left, right] = [inset(style.left, block.width), inset(style.right, block.width)];
  const [top, bottom] = [inset(style.top, block.height), inset(style.bottom, block.height)];
  const stretches = box.kind !== "replaced" && box.kind !== "table";

  const isStatic = left === undefined && right === undefined;
  const taken = !isStatic
    ? (left ?? 0) + (right ?? 0)
    : alignX === "left"
    ? at.x - block.x
    : alignX === "right"
    ? block.x + block.width - at.x - at.width
    : 0;
  const space: Positioned["space"] = {
    job,
    width: block.width,
    height: block.height,
    available: block.width - taken - across(margin),
    fits: !stretches || left === undefined || right === undefined,
  };
  if (
    stretches && top !== undefined && bottom !== undefined && style.height === "auto" &&
    (!style.aspectRatio || (space.fits && style.width === "auto"))
  ) {
    space.forcedHeight = clamp(block.height - top - bottom - down(margin), heightsOf(style, block.height, frame));
  }
  const { width, height } = layOutWhole(box, space);

  const gives = (...margins: AutoLength[]): Axis["gives"] => [margins[0] === "auto", margins[1] === "auto"];
  const x = placed(
    {
      start: block.x,
      size: block.width,
      insets: [left, right],
      margins: [margin.left, margin.right],
      gives: gives(style.marginLeft, style.marginRight),
    },
    width,
    rightToLeft ? "end" : "start",
  ) ?? at.x + margin.left + (at.width - width - across(margin)) * SHARES[alignX];
  const y = placed(
    {
      start: block.y,
      size: block.height,
      insets: [top, bottom],
      margins: [margin.top, margin.bottom],
      gives: gives(style.marginTop, style.marginBottom),
    },
    height,
  ) ?? at.y + margin.top + (at.height - height - down(margin)) * SHARES[alignY];
  return { x, y, height, space };
}

const SHARES = { left: 0, start: 0, center: 0.5, right: 1, end: 1 };

/** Undefined where both insets are `auto`. `holds` is the side that counts where the box is over-constrained. */
function placed(
  { start, size, insets: [before, after], margins, gives }: Axis,
  own: number,
  holds?: "start" | "end",
): number | undefined {
  const fromEnd = after === undefined ? undefined : start + size - after - margins[1] - own;
  if (before === undefined) return fromEnd;
  const fromStart = start + before + margins[0];
  if (fromEnd === undefined) return fromStart;
  if (gives[0] && gives[1] && (fromEnd >= fromStart || !holds)) return (fromStart + fromEnd) / 2;
  return (gives[0] === gives[1] ? holds === "end" : gives[0]) ? fromEnd : fromStart;
}
