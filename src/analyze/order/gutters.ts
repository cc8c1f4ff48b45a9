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
    .map((items) => ({ ...enclose(items), items }));
}

/**
 * For each of `count` upright lines, and each band, how many bands from there down the line runs clear of items.
 * `lineAt` gives the number of the line at a position, with a fraction between two.
 */
function clearDepths(bands: Band<Box>[], count: number, margin: number, lineAt: (x: number) => number): number[][] {
  const lines = Array.from({ length: count }, () => new Array<number>(bands.length + 1).fill(0));
  const blocked = new Uint8Array(count);
  for (let band = bands.length - 1; band >= 0; band--) {
    blocked.fill(0);
    for (const { left, right } of bands[band].items) {
      blocked.fill(1, Math.max(0, Math.ceil(lineAt(left - margin))), Math.floor(lineAt(right + margin)) + 1);
    }
    for (let at = 0; at < count; at++) lines[at][band] = blocked[at] ? 0 : lines[at][band + 1] + 1;
  }
  return lines;
}

/** Every gutter that cannot be made taller by moving it sideways and has items on both sides; the tallest first. */
export function findGutters(bands: Band<Box>[], em: number): Gutter[] {
  const region = enclose(bands);
  const step = Math.max(em / 5, widthOf(region) / MOST_STEPS), steps = Math.ceil(widthOf(region) / step);
  const depths = clearDepths(bands, steps + 1, NARROWEST_GUTTER * em / 2, (x) => (x - region.left) / step);
  const gutters: Gutter[] = [];
  for (let from = 0; from < steps; from++) {
    for (let first = 0; first < bands.length; first += depths[from][first] + 1) {
      const depth = depths[from][first];
      if (depth === 0 || (from > 0 && depths[from - 1][first] >= depth)) continue;
      const growsAt = (at: number): boolean =>
        depths[at][first] > depth || (first > 0 && depths[at][first - 1] > depth);
      let end = from + 1;
      while (end < steps && depths[end][first] === depth && !growsAt(end)) end++;
      if (!growsAt(end)) gutters.push({ x: region.left + step * (from + end - 1) / 2, first, last: first + depth - 1 });
    }
  }
  const height = ({ first, last }: Gutter): number => bands[last].bottom - bands[first].top;
  return gutters.filter(({ x, first, last }) => {
    const span = enclose(bands.slice(first, last + 1));
    return span.left < x && span.right > x;
  }).sort((a, b) => height(b) - height(a));
}
