// CSS Box Alignment 3, in physical terms: 0 is the left or the top, and 1 is the right or the bottom.
import { type Alignment, type Length, resolve, type Style } from "../../model/computed_style.ts";
import type { BoxFragment } from "../../model/fragment.ts";
import type { Edges } from "../../model/frame.ts";

export interface Axis {
  horizontal: boolean;
  start: 0 | 1;
  flexStart: 0 | 1;
}

export function axisOf({ direction }: Style, horizontal: boolean, reversed = false): Axis {
  const start = horizontal && direction === "rtl" ? 1 : 0;
  return { horizontal, start, flexStart: reversed === (start === 1) ? 0 : 1 };
}

export function gapOf(gap: Length | "normal", base: number | undefined): number {
  return gap === "normal" ? 0 : Math.max(0, resolve(gap, base ?? 0));
}

export function selfAlignment(own: Alignment, ofItems: Alignment): Alignment {
  return own === "auto" ? ofItems : own;
}

/** How much of the free space lies before what is aligned. `subject` is its style, where it is one box. */
export function shareOf(alignment: Alignment, axis: Axis, subject?: Style): number {
  const selfStart = subject ? axisOf(subject, axis.horizontal).start : axis.start;
  switch (alignment.replace("safe ", "")) {
    case "center":
    case "space-around":
    case "space-evenly":
      return 0.5;
    case "start":
    case "baseline":
      return axis.start;
    case "end":
    case "last baseline":
      return 1 - axis.start;
    case "self-start":
      return selfStart;
    case "self-end":
      return 1 - selfStart;
    case "left":
      return 0;
    case "right":
      return axis.horizontal ? 1 : 0;
    case "flex-end":
      return 1 - axis.flexStart;
    default:
      return axis.flexStart;
  }
}

function offsetOf(alignment: Alignment, free: number, axis: Axis, subject?: Style): number {
  const isSafe = alignment.startsWith("safe ") || alignment === "space-around" || alignment === "space-evenly";
  return free * (free < 0 && isSafe ? axis.start : shareOf(alignment, axis, subject));
}

/** Content distribution (5.1): the space before the first of `count` subjects, and what is added between two. */
export function distribute(
  alignment: Alignment,
  free: number,
  count: number,
  axis: Axis,
): { lead: number; between: number } {
  if (free > 0 && count > 1) {
    if (alignment === "space-between") return { lead: 0, between: free / (count - 1) };
    if (alignment === "space-around") return { lead: free / count / 2, between: free / count };
    if (alignment === "space-evenly") return { lead: free / (count + 1), between: free / (count + 1) };
  }
  return { lead: offsetOf(alignment, free, axis), between: 0 };
}

/** Whether the left or top margin is `auto`, and whether the other one is. */
export function autoMargins(style: Style, horizontal: boolean): [before: boolean, after: boolean] {
  return horizontal
    ? [style.marginLeft === "auto", style.marginRight === "auto"]
    : [style.marginTop === "auto", style.marginBottom === "auto"];
}

export function hasAutoMargin(style: Style, horizontal: boolean): boolean {
  return autoMargins(style, horizontal).includes(true);
}

/** Where a margin box starts in a space that leaves `free` over. Automatic margins come before alignment. */
export function alignSelf(style: Style, alignment: Alignment, free: number, axis: Axis): number {
  const [before, after] = autoMargins(style, axis.horizontal);
  if (!before && !after) return offsetOf(alignment, free, axis, style);
  if (free < 0) return free * axis.start;
  return before ? free / (after ? 2 : 1) : 0;
}

export type Baseline = "baseline" | "last baseline";

/** The baseline by which an item is aligned, if it is. */
export function sharedBaseline(style: Style, alignment: Alignment, horizontal = false): Baseline | undefined {
  const asks = alignment === "baseline" || alignment === "last baseline";
  return asks && !hasAutoMargin(style, horizontal) ? alignment : undefined;
}

/** From the top of the border box. A box with no line has its bottom edge for one (9.1). */
export function baselineOf(fragment: BoxFragment, which: Baseline): number {
  return (which === "baseline" ? fragment.baseline : fragment.lastBaseline) ?? fragment.height;
}

/** How far a margin box reaches above its baseline, and below. */
export function aroundBaseline(fragment: BoxFragment, margin: Edges, which: Baseline): [above: number, below: number] {
  const baseline = baselineOf(fragment, which);
  return [margin.top + baseline, fragment.height - baseline + margin.bottom];
}
