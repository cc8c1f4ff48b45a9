// How wide a box is, and how wide it would like to be (CSS Sizing 3; CSS 2.1, 10.3).
import type { Box } from "../model/box_tree.ts";
import { clipsOverflow, type MaxSize, type SizeValue } from "../model/computed_style.ts";
import { across, borderSize, clamp, type Frame, frameOf, heightsOf, type Sizes } from "./sizing.ts";
import type { Extents, Job, Space } from "./space.ts";

/** Of the content box, whatever `width` says. */
export function contentExtents(box: Box, job: Job): Extents {
  return job.byKind.contentExtents(box, job);
}

/** What the margin box adds to its parent's extents. */
export function contributions(box: Box, job: Job): Extents {
  const frame = frameOf(box.style, 0);
  return plus(job.byKind.borderContributions(box, frame, job), across(frame.margin));
}

/** Of the border box of anything but a table or a picture. */
export function containerContributions(box: Box, frame: Frame, job: Job): Extents {
  const widths = widthsOf(box, undefined, frame, job);
  const preferred = widths.preferred ?? widthByHeight(box, frame, undefined, job);
  const { min, max } = preferred === undefined ? plus(contentExtents(box, job), frame.width) : both(preferred);
  return { min: clamp(min, widths), max: clamp(max, widths) };
}

/** `base` is the containing block's width, and `available` what is left of it for the border box. */
export function widthsOf(box: Box, base: number | undefined, frame: Frame, job: Job, available?: number): Sizes {
  const { style } = box;
  const room = available ?? (base === undefined ? undefined : base - across(frame.margin));
  const size = (value: SizeValue | MaxSize): number | undefined => {
    switch (value) {
      case "min-content":
        return contentExtents(box, job).min + frame.width;
      case "max-content":
        return contentExtents(box, job).max + frame.width;
      case "fit-content":
        return room === undefined ? undefined : fitContent(box, frame, room, job);
      case "stretch":
        return room === undefined ? undefined : Math.max(room, frame.width);
      default:
        return borderSize(value, base, style, frame.width);
    }
  };
  return {
    preferred: size(style.width),
    min: size(style.minWidth) ?? frame.width,
    max: size(style.maxWidth) ?? Infinity,
  };
}

/** Of the border box of anything but a table or a picture. */
export function usedWidth(box: Box, frame: Frame, space: Space): number {
  if (space.forcedWidth !== undefined) return Math.max(space.forcedWidth, frame.width);
  const available = space.available ?? space.width - across(frame.margin);
  const widths = widthsOf(box, space.width, frame, space.job, available);
  const width = widths.preferred ?? widthByHeight(box, frame, space, space.job) ??
    (space.fits ? fitContent(box, frame, available, space.job) : available);
  return clamp(width, widths);
}

function fitContent(box: Box, frame: Frame, available: number, job: Job): number {
  return clamp(available - frame.width, contentExtents(box, job)) + frame.width;
}

/** CSS Sizing 4, 5.1: with a ratio, a definite height gives the width. */
function widthByHeight(box: Box, frame: Frame, space: Space | undefined, job: Job): number | undefined {
  const { style } = box;
  if (!style.aspectRatio) return undefined;
  const heights = heightsOf(style, space?.height, frame);
  const height = space?.forcedHeight ??
    (heights.preferred === undefined ? undefined : clamp(heights.preferred, heights));
  if (height === undefined) return undefined;
  const least = style.minWidth === "auto" && !clipsOverflow(style) ? contentExtents(box, job).min + frame.width : 0;
  return Math.max(least, widthByRatio(box, frame, height));
}

/** Width over height, where the box has a preferred ratio. */
export function ratioOf(box: Box): number | undefined {
  const wanted = box.style.aspectRatio;
  const own = box.kind === "replaced" ? box.picture.ratio : undefined;
  return (wanted?.auto === false ? wanted.ratio : own ?? wanted?.ratio) || undefined;
}

/** From one side of the border box to the other. */
export function heightByRatio(box: Box, frame: Frame, width: number): number {
  return ratioIsOfBorder(box) ? width / ratioOf(box)! : (width - frame.width) / ratioOf(box)! + frame.height;
}

export function widthByRatio(box: Box, frame: Frame, height: number): number {
  return ratioIsOfBorder(box) ? height * ratioOf(box)! : (height - frame.height) * ratioOf(box)! + frame.width;
}

function ratioIsOfBorder({ style }: Box): boolean {
  return style.boxSizing === "border-box" && style.aspectRatio?.auto === false;
}

export function both(width: number): Extents {
  return { min: width, max: width };
}

export function plus({ min, max }: Extents, more: number): Extents {
  return { min: min + more, max: max + more };
}
