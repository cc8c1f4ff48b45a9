// Sizes that pass through a preferred aspect ratio (CSS Sizing 4, 5).
import type { Box } from "../../model/box_tree.ts";
import { clamp, type Frame, type Sizes } from "../sizing.ts";
import type { Extents, Job } from "../space.ts";
import { both, contentExtents, plus, ratioOf, widthByRatio } from "../widths.ts";

/** The widths that an item's content gives its border box, whatever its `width`. `height` is its own, if definite. */
export function contentWidths(box: Box, frame: Frame, heights: Sizes, height: number | undefined, job: Job): Extents {
  const own = plus(contentExtents(box, job), frame.width);
  if (ratioOf(box) === undefined) return own;
  if (height !== undefined) {
    return both(Math.max(widthByRatio(box, frame, height), box.kind === "replaced" ? 0 : own.min));
  }
  const limits = { min: widthByRatio(box, frame, heights.min), max: widthByRatio(box, frame, heights.max) };
  return { min: clamp(own.min, limits), max: clamp(own.max, limits) };
}
