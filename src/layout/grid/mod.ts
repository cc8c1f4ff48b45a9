import type { GridBox } from "../../model/box_tree.ts";
import type { MaxSize, SizeValue } from "../../model/computed_style.ts";
import { gapOf } from "../items/alignment.ts";
import { ownHeights } from "../items/own_heights.ts";
import { shareOfItems } from "../items/share.ts";
import { borderSize, frameOf } from "../sizing.ts";
import type { Extents, Formatter, Job } from "../space.ts";
import { arrangeGrid, columnClaims, gridOf } from "./arrange.ts";
import { lengthOf, sizeTracks } from "./track_sizing.ts";

export const grid: Formatter<GridBox> = {
  measure,
  layOut: (box, area, from) => shareOfItems(box, area, from, arrangeGrid),
};

/** CSS Grid 1, 5.2: the sum of the columns, sized under each constraint. */
function measure(box: GridBox, job: Job): Extents {
  const { style } = box;
  const frame = frameOf(style, 0).width;
  const limit = (value: SizeValue | MaxSize, otherwise: number): number =>
    (borderSize(value, undefined, style, frame) ?? otherwise) - frame;
  const extent = { size: undefined, min: limit(style.minWidth, frame), max: limit(style.maxWidth, Infinity) };
  const grid = gridOf(box, extent, ownHeights(style), job);
  const claims = columnClaims(grid);
  const gap = gapOf(style.columnGap, undefined);
  const widthUnder = (minContent: boolean): number =>
    lengthOf(sizeTracks(grid.columns.sizes, claims, { ...extent, gap, stretches: false, minContent }), gap);
  return { min: widthUnder(true), max: widthUnder(false) };
}
