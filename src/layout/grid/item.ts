// How large a grid item is in its area, and what it asks of its tracks (CSS Grid 1, 6).
import type { Box } from "../../model/box_tree.ts";
import type { Alignment, SizeValue, Style } from "../../model/computed_style.ts";
import { layOutWhole } from "../box.ts";
import { hasAutoMargin, selfAlignment } from "../items/alignment.ts";
import { type ItemSpace, scrolls } from "../items/arrangement.ts";
import { contentWidths } from "../items/ratio.ts";
import { across, clamp, down, frameOf, heightsOf } from "../sizing.ts";
import type { Job } from "../space.ts";
import { contributions, ratioOf, widthsOf } from "../widths.ts";
import type { Demand } from "./intrinsic_tracks.ts";

export function alignmentOf({ style }: Box, grid: Style, horizontal: boolean): Alignment {
  return horizontal
    ? selfAlignment(style.justifySelf, grid.justifyItems)
    : selfAlignment(style.alignSelf, grid.alignItems);
}

/** 6.2: `normal` stretches too, but not at the cost of an aspect ratio. */
export function stretches(box: Box, grid: Style, horizontal: boolean): boolean {
  const size = horizontal ? box.style.width : box.style.height;
  if (size !== "auto" || hasAutoMargin(box.style, horizontal)) return size === "stretch";
  const alignment = alignmentOf(box, grid, horizontal);
  return alignment === "stretch" || alignment === "normal" && box.kind !== "replaced" && ratioOf(box) === undefined;
}

/** The space of an item in an area of this size. */
export function spaceIn(box: Box, grid: Style, width: number, height: number | undefined, job: Job): ItemSpace {
  const frame = frameOf(box.style, width);
  const space: ItemSpace = { job, width, height };
  if (height !== undefined && stretches(box, grid, false)) {
    space.forcedHeight = clamp(height - down(frame.margin), heightsOf(box.style, height, frame));
  }
  if (stretches(box, grid, true)) {
    const available = width - across(frame.margin);
    space.forcedWidth = clamp(available, widthsOf(box, width, frame, job, available));
  } else space.fits = alignmentOf(box, grid, true) !== "normal" || hasAutoMargin(box.style, true);
  return space;
}

/** `areaHeight` is given where it is known, and matters to an item with an aspect ratio. */
export function widthDemand(box: Box, grid: Style, areaHeight: number | undefined, job: Job): Demand {
  const { style } = box;
  const frame = frameOf(style, 0);
  const margins = across(frame.margin);
  const widths = widthsOf(box, undefined, frame, job);
  let { min, max } = contributions(box, job);
  if (areaHeight !== undefined && style.width === "auto" && ratioOf(box) !== undefined) {
    const heights = heightsOf(style, areaHeight, frame);
    const height = stretches(box, grid, false) ? areaHeight - down(frame.margin) : heights.preferred;
    if (height !== undefined) {
      min = max = clamp(contentWidths(box, frame, heights, clamp(height, heights), job).max, widths) + margins;
    }
  }
  return demandOf(style, style.width, style.minWidth, widths.min + margins, min, max);
}

/** `shim` is what aligning its baseline adds to it. */
export function heightDemand(box: Box, space: ItemSpace, shim: number): Demand {
  const { style } = box;
  const frame = frameOf(style, space.width);
  const around = down(frame.margin) + shim;
  const height = layOutWhole(box, space).height + around;
  return demandOf(style, style.height, style.minHeight, heightsOf(style, 0, frame).min + around, height, height);
}

function demandOf(
  style: Style,
  size: SizeValue,
  minSize: SizeValue,
  least: number,
  minContent: number,
  maxContent: number,
): Demand {
  const dependsOnArea = size === "auto" || size === "stretch" || typeof size === "object";
  if (!dependsOnArea) return { minContent, maxContent, least: minContent, isAutomatic: false };
  return { minContent, maxContent, least, isAutomatic: minSize === "auto" && !scrolls(style) };
}
