// The size of a picture (CSS 2.1, 10.3.2, 10.4 and 10.6.2).
import type { ReplacedBox } from "../model/box_tree.ts";
import type { Size } from "../model/frame.ts";
import { plainFragment } from "./framed.ts";
import { across, clamp, type Frame, frameOf, heightsOf, type Sizes } from "./sizing.ts";
import { type Extents, type Job, type Laid, type Space, TOLERANCE } from "./space.ts";
import { heightByRatio, ratioOf, widthByRatio, widthsOf } from "./widths.ts";

/** 300 by 150 pixels, for a picture with no size of its own. */
const DEFAULT_SIZE: Size = { width: 225, height: 112.5 };
/** In ems: how far a house table may squeeze a picture. */
const NARROWEST_IN_HOUSE = 6;

export function layOutReplaced(box: ReplacedBox, frame: Frame, space: Space): Laid | undefined {
  const available = space.available ?? space.width - across(frame.margin);
  const fixed = (size: number): Sizes => ({ preferred: size, min: 0, max: Infinity });
  const widths = space.forcedWidth === undefined
    ? widthsOf(box, space.width, frame, space.job, available)
    : fixed(space.forcedWidth);
  const heights = space.forcedHeight !== undefined
    ? fixed(space.forcedHeight)
    : space.contentHeight
    ? { preferred: undefined, min: frame.height, max: Infinity }
    : heightsOf(box.style, space.height, frame);
  const { width, height } = box.style.house && space.forcedWidth === undefined
    ? shrunk(box, frame, widths, heights, { width: available, height: space.job.pageHeight })
    : sizeOf(box, frame, widths, heights, available);
  if (height > space.room + TOLERANCE && !space.atTop) return undefined;
  const fragment = { ...plainFragment(box, width, height), border: frame.border, padding: frame.padding };
  const { descent, height: own } = box.picture;
  if (descent !== undefined && own) {
    fragment.baseline = frame.border.top + frame.padding.top + (height - frame.height) * (1 - descent / own);
  }
  return { fragment };
}

/** Of the content box, with `width` taken as `auto`. */
export function naturalWidth(box: ReplacedBox): number {
  const frame = frameOf(box.style, 0);
  const free = { preferred: undefined, min: frame.width, max: Infinity };
  return sizeOf(box, frame, free, heightsOf(box.style, undefined, frame), undefined).width - frame.width;
}

export function replacedContributions(box: ReplacedBox, frame: Frame, job: Job): Extents {
  const { style } = box;
  const widths = widthsOf(box, undefined, frame, job);
  const { width } = sizeOf(box, frame, widths, heightsOf(style, undefined, frame), undefined);
  if (style.house) return { min: Math.min(width, NARROWEST_IN_HOUSE * style.fontSize), max: width };
  // CSS Sizing 3, 5.2.2: a picture whose width is a percentage gives way.
  const givesWay = typeof style.width === "object" || typeof style.maxWidth === "object";
  return { min: givesWay ? widths.min : width, max: width };
}

/** In the house, limits keep the proportions that were asked for. */
function shrunk(box: ReplacedBox, frame: Frame, widths: Sizes, heights: Sizes, room: Size): Size {
  const { width, height } = sizeOf(box, frame, { ...widths, max: Infinity }, { ...heights, max: Infinity }, room.width);
  const scale = Math.min(1, Math.min(room.width, widths.max) / width, Math.min(room.height, heights.max) / height);
  return scale > 0 ? { width: width * scale, height: height * scale } : { width, height };
}

/** Of the border box. */
function sizeOf(box: ReplacedBox, frame: Frame, widths: Sizes, heights: Sizes, available: number | undefined): Size {
  const { picture } = box;
  const ownWidth = (picture.width ?? DEFAULT_SIZE.width) + frame.width;
  const ownHeight = (picture.height ?? DEFAULT_SIZE.height) + frame.height;
  const hasRatio = ratioOf(box) !== undefined;
  if (!hasRatio || (widths.preferred !== undefined && heights.preferred !== undefined)) {
    return {
      width: clamp(widths.preferred ?? ownWidth, widths),
      height: clamp(heights.preferred ?? ownHeight, heights),
    };
  }
  if (heights.preferred !== undefined) {
    const height = clamp(heights.preferred, heights);
    return { width: clamp(widthByRatio(box, frame, height), widths), height };
  }
  let width = widths.preferred;
  if (width === undefined) {
    const wanted = picture.width !== undefined
      ? ownWidth
      : picture.height !== undefined
      ? widthByRatio(box, frame, ownHeight)
      : available !== undefined && available < Infinity
      ? available
      : ownWidth;
    // The limits of the height, carried over by the ratio, come to the table of 10.4.
    width = clamp(wanted, { min: widthByRatio(box, frame, heights.min), max: widthByRatio(box, frame, heights.max) });
  }
  width = clamp(width, widths);
  return { width, height: clamp(heightByRatio(box, frame, width), heights) };
}
