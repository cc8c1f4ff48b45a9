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
 * For each band, and each of `count` upright lines, how many bands from there down the line runs clear of items.
 * `lineAt` gives the number of the line at a position, with a fraction between two.
 */
function clearDepths(bands: Band<Box>[], count: number, margin: number, lineAt: (x: number) => number): Int32Array[] {
  const all = new Int32Array(count * (bands.length + 1));
  const depths = bands.map((_, band) => all.subarray(count * band, count * (band + 1)));
  for (let band = bands.length - 1; band >= 0; band--) {
    for (let at = count * band; at < count * (band + 1); at++) all[at] = all[at + count] + 1;
    bands[band].items.forEach(({ left, right }) =>
      depths[band].fill(0, Math.max(0, Math.ceil(lineAt(left - margin))), Math.floor(lineAt(right + margin)) + 1)
    );
  }
  return depths;
}

/** Hands over each run of lines that are clear equally far down from a band, where none beside them is clear further. */
function findPlateaus(
  depths: Int32Array,
  above: Int32Array | undefined,
  take: (from: number, end: number) => void,
): void {
  const steps = depths.length - 1;
  for (let from = 0; from < steps; from++) {
    const depth = depths[from];
    if (depth === 0 || (above && above[from] > 0) || (from > 0 && depths[from - 1] >= depth)) continue;
    let end = from + 1;
    while (end < steps && depths[end] === depth && !(above && above[end] > depth)) end++;
    if (depths[end] <= depth && !(above && above[end] > depth)) take(from, end);
  }
}

/** Every gutter that cannot be made taller by moving it sideways and has items on both sides; the tallest first. */
export function findGutters(bands: Band<Box>[], em: number): Gutter[] {
  const region = enclose(bands);
  const step = Math.max(em / 5, widthOf(region) / MOST_STEPS), steps = Math.ceil(widthOf(region) / step);
  const depths = clearDepths(bands, steps + 1, NARROWEST_GUTTER * em / 2, (x) => (x - region.left) / step);
  const gutters: (Gutter & { from: number })[] = [];
  depths.forEach((own, first) =>
    findPlateaus(own, depths[first - 1], (from, end) => {
      gutters.push({ x: region.left + step * (from + end - 1) / 2, first, last: first + own[from] - 1, from });
    })
  );
  const height = ({ first, last }: Gutter): number => bands[last].bottom - bands[first].top;
  return gutters.filter(({ x, first, last }) => {
    const span = enclose(bands.slice(first, last + 1));
    return span.left < x && span.right > x;
  }).sort((a, b) => height(b) - height(a) || a.from - b.from);
}
