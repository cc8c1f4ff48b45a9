// Margins that collapse (CSS 2.1, 8.3.1), and those that place a block across its parent (10.3.3).
import type { BlockBox, Box, LinesBox } from "../model/box_tree.ts";
import { clipsOverflow, isAbsolute, isFloated, type Style } from "../model/computed_style.ts";
import { isOutOfFlow } from "./box.ts";
import { hasLines } from "./inline/atoms.ts";
import { clamp, frameOf, heightsOf, passesHeightOn } from "./sizing.ts";
import { type Area, UNBROKEN } from "./space.ts";
import { usedWidth } from "./widths.ts";

/** Adjoining margins: the largest, and the most negative. */
export interface Strut {
  positive: number;
  negative: number;
}

export const NO_STRUT: Strut = { positive: 0, negative: 0 };

export function adjoin(strut: Strut, margin: number): Strut {
  if (margin > strut.positive) return { positive: margin, negative: strut.negative };
  return margin < strut.negative ? { positive: strut.positive, negative: margin } : strut;
}

export function collapsed({ positive, negative }: Strut): number {
  return positive + negative;
}

/** Whether a block's content lies in its parent's formatting context, among the same floats and margins. */
export function sharesFlow(box: Box): box is BlockBox | LinesBox {
  const { style } = box;
  return (box.kind === "block" || box.kind === "lines") &&
    (style.display === "block" || style.display === "list-item") &&
    !isFloated(style) && !isAbsolute(style) && style.columnSpan === "none" &&
    (!clipsOverflow(style) || style.overflowX === "clip" || style.overflowY === "clip");
}

export interface Adjoining {
  /** All that collapses above the box's top border edge. */
  above: Strut;
  /** Where the box is empty and margins collapse through it: with its bottom margin too. */
  through: Strut | undefined;
}

/**
 * Looks ahead through a box's first children, so that it has its place before they are laid out.
 * `hasFloats` says whether a child with this `clear` may get clearance, which would end the run.
 */
export function adjoining(
  box: Box,
  strut: Strut,
  area: Area,
  hasFloats: (clear: Style["clear"]) => boolean,
): Adjoining {
  const floated = new Set<string>();
  let above = strut;

  function passesThrough(inner: Box, width: number, height: number | undefined): boolean {
    const { style } = inner;
    const frame = frameOf(style, width);
    above = adjoin(above, frame.margin.top);
    if (!sharesFlow(inner) || frame.border.top || frame.padding.top) return false;
    if (inner.kind === "lines" && hasLines(inner)) return false;
    const heights = heightsOf(style, height, frame);
    const own = heights.preferred === undefined ? undefined : clamp(heights.preferred, heights) - frame.height;
    const ownWidth = usedWidth(inner, frame, { ...UNBROKEN, job: area.job, width, height }) - frame.width;
    for (const child of inner.children) {
      const { float, clear } = child.style;
      if (float !== "none") floated.add(float).add("both");
      else if (inner.kind === "block" && !isOutOfFlow(child as Box)) {
        if (clear !== "none" && (floated.has(clear) || hasFloats(clear))) return false;
        if (!passesThrough(child as Box, ownWidth, own ?? (passesHeightOn(inner) ? height : undefined))) return false;
        above = adjoin(above, frameOf(child.style, ownWidth).margin.bottom);
      }
    }
    return !own && heights.min === 0 && !inner.marker && !style.aspectRatio;
  }

  const isEmpty = passesThrough(box, area.width, area.definiteHeight);
  return { above, through: isEmpty ? adjoin(above, frameOf(box.style, area.width).margin.bottom) : undefined };
}

/** The left edge of a border box `width` wide, between `left` and `right`, which already allow for its margins. */
export function offsetWithin(style: Style, parent: Style, width: number, left: number, right: number): number {
  const slack = right - left - width;
  const [leftGives, rightGives] = [style.marginLeft === "auto", style.marginRight === "auto"];
  if (slack > 0 && (leftGives || rightGives)) return left + (leftGives ? slack / (rightGives ? 2 : 1) : 0);
  const side = slack > 0 && parent.blockAlign || (parent.direction === "rtl" ? "right" : "left");
  return left + (side === "left" ? 0 : side === "right" ? slack : slack / 2);
}
