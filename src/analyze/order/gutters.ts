import { type Box, enclose, widthOf } from "../../model/box.ts";
import { splitWhere } from "../split_where.ts";

/** Items that overlap in height, with clear space across the region above and below them. */
export interface Band<T> extends Box {
  items: T[];
}

/** A strip of clear space that runs down through bands `first` to `last`. */
export interface Gutter {
  x: number;
  first: number;
  last: number;
}

/** In ems. */
const NARROWEST_GUTTER = 0.7;
const MOST_STEPS = 1000;

export function buildBands<T extends Box>(items: readonly T[]): Band<T>[] {
  let reach = -Infinity;
  return splitWhere(
    items.toSorted((a, b) => a.top - b.top),
    (before, item) => item.top >= (reach = Math.max(reach, before.bottom)),
  )
    .map((items) => {
      const { left, top, right, bottom } = enclose(items);
      return { left, top, right, bottom, items };
    });
}

/**
 * For each of `count` upright lines, and each band, how many bands from there down the line runs clear of items: at
 * `count * band + line`. `lineAt` gives the number of the line at a position, with a fraction between two.
 */
function clearDepths(bands: Band<Box>[], count: number, margin: number, lineAt: (x: number) => number): Int32Array {
  const depths = new Int32Array(count * (bands.length + 1));
  for (let band = bands.length - 1; band >= 0; band--) {
    const row = depths.subarray(count * band, count * (band + 1));
    for (let at = 0; at < count; at++) row[at] = depths[count * (band + 1) + at] + 1;
    for (const { left, right } of bands[band].items) {
      row.fill(0, Math.max(0, Math.ceil(lineAt(left - margin))), Math.floor(lineAt(right + margin)) + 1);
    }
  }
  return depths;
}

/** Every gutter that cannot be made taller by moving it sideways and has items on both sides; the tallest first. */
export function findGutters(bands: Band<Box>[], em: number): Gutter[] {
  const region = enclose(bands);
  const step = Math.max(em / 5, widthOf(region) / MOST_STEPS), steps = Math.ceil(widthOf(region) / step);
  const count = steps + 1;
  const depths = clearDepths(bands, count, NARROWEST_GUTTER * em / 2, (x) => (x - region.left) / step);
  const gutters: Gutter[] = [];
  const grows = (place: number, depth: number): boolean =>
    depths[place] > depth || (place >= count && depths[place - count] > depth);
  for (let from = 0; from < steps; from++) {
    for (let first = 0; first < bands.length; first += depths[count * first + from] + 1) {
      const row = count * first, depth = depths[row + from];
      if (depth === 0 || (from > 0 && depths[row + from - 1] >= depth)) continue;
      let end = from + 1;
      while (end < steps && depths[row + end] === depth && !grows(row + end, depth)) end++;
      if (grows(row + end, depth)) continue;
      gutters.push({ x: region.left + step * (from + end - 1) / 2, first, last: first + depth - 1 });
    }
  }
  const height = ({ first, last }: Gutter): number => bands[last].bottom - bands[first].top;
  return gutters.filter(({ x, first, last }) => {
    const span = enclose(bands.slice(first, last + 1));
    return span.left < x && span.right > x;
  }).sort((a, b) => height(b) - height(a));
}
