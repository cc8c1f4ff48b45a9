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

/** Every gutter that cannot be made taller by moving it sideways and has items on both sides; the tallest first. */
export function findGutters(bands: Band<Box>[], em: number): Gutter[] {
  const region = enclose(bands);
  const step = Math.max(em / 5, widthOf(region) / MOST_STEPS), steps = Math.ceil(widthOf(region) / step);
  const margin = NARROWEST_GUTTER * em / 2;
  const blocked = bands.map(({ items }) => {
    const row = new Uint8Array(steps + 1);
    for (const item of items) {
      const from = Math.ceil((item.left - margin - region.left) / step);
      row.fill(1, Math.max(0, from), Math.floor((item.right + margin - region.left) / step) + 1);
    }
    return row;
  });

  function growsAt(at: number, first: number, last: number): boolean {
    for (let band = first; band <= last; band++) if (blocked[band][at] !== 0) return false;
    return blocked[first - 1]?.[at] === 0 || blocked[last + 1]?.[at] === 0;
  }

  const gutters: Gutter[] = [];
  let open = new Map<number, { from: number; dominated: boolean }>();
  for (let at = 0; at <= steps; at++) {
    const runs: typeof open = new Map();
    for (let first = 0; first < bands.length && at < steps; first++) {
      if (blocked[first][at]) continue;
      let last = first;
      while (blocked[last + 1]?.[at] === 0) last++;
      const key = first * bands.length + last;
      runs.set(key, open.get(key) ?? { from: at, dominated: growsAt(at - 1, first, last) });
      first = last;
    }
    for (const [key, { from, dominated }] of open) {
      const first = Math.floor(key / bands.length), last = key % bands.length;
      if (runs.has(key) || dominated || growsAt(at, first, last)) continue;
      const x = region.left + step * (from + at - 1) / 2, span = enclose(bands.slice(first, last + 1));
      if (span.left < x && span.right > x) gutters.push({ x, first, last });
    }
    open = runs;
  }
  const height = ({ first, last }: Gutter): number => bands[last].bottom - bands[first].top;
  return gutters.sort((a, b) => height(b) - height(a));
}
