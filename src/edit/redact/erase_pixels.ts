import { apply, invert, type Matrix, multiply, type Region, transformed, UNIT } from "../content/geometry.ts";

/** Samples as a PDF image holds them: rows from the top, each padded to a whole byte. */
export interface Raster {
  width: number;
  height: number;
  bitsPerPixel: number;
  samples: Uint8Array;
}

/** Pixels `from` up to `to` of one row. */
export type PixelRun = [row: number, from: number, to: number];

/** A pixel no larger than this, in points, goes when its centre is covered; a larger one only when all of it is. */
const FINE_PIXEL = 1.01;

/** The range of x for which `slope * x + offset` lies between `margin` and `1 - margin`. */
function solve(slope: number, offset: number, margin: number): [number, number] {
  if (margin > 0.5) return [Infinity, -Infinity];
  if (slope === 0) return offset >= margin && offset <= 1 - margin ? [-Infinity, Infinity] : [Infinity, -Infinity];
  const ends = [(margin - offset) / slope, (1 - margin - offset) / slope];
  return [Math.min(...ends), Math.max(...ends)];
}

/** The pixels that a region covers, of an image that `placement` puts on the page. */
export function coveredPixels(width: number, height: number, placement: Matrix, region: Region): PixelRun[] {
  const toPage = multiply([1 / width, 0, 0, -1 / height, 0, 1], placement);
  const toRegion = multiply(toPage, invert(region.matrix));
  const [a, b, c, d] = toRegion;
  const coarseX = Math.hypot(toPage[0], toPage[1]) > FINE_PIXEL ? 0.4999 : 0;
  const coarseY = Math.hypot(toPage[2], toPage[3]) > FINE_PIXEL ? 0.4999 : 0;
  const [, top, , bottom] = transformed(UNIT, invert(toRegion));
  const runs: PixelRun[] = [];
  for (let row = Math.max(0, Math.floor(top)); row < Math.min(height, bottom); row++) {
    const [u, v] = apply(toRegion, 0.5, row + 0.5);
    const across = solve(a, u, Math.abs(a) * coarseX + Math.abs(c) * coarseY);
    const down = solve(b, v, Math.abs(b) * coarseX + Math.abs(d) * coarseY);
    const from = Math.max(0, Math.ceil(Math.max(across[0], down[0])));
    const to = Math.min(width, Math.floor(Math.min(across[1], down[1])) + 1);
    if (from < to) runs.push([row, from, to]);
  }
  return runs;
}

export function rowBytes({ width, bitsPerPixel }: Pick<Raster, "width" | "bitsPerPixel">): number {
  return Math.ceil(width * bitsPerPixel / 8);
}

/** Sets every sample of the runs to zero, in place. */
export function erasePixels(raster: Raster, runs: readonly PixelRun[]): void {
  const { samples, bitsPerPixel } = raster;
  for (const [row, from, to] of runs) {
    const start = row * rowBytes(raster);
    const clear = (bit: number): void => void (samples[start + (bit >>> 3)] &= ~(0x80 >> (bit & 7)));
    let first = from * bitsPerPixel;
    let end = to * bitsPerPixel;
    while (first < end && first % 8 !== 0) clear(first++);
    while (first < end && end % 8 !== 0) clear(--end);
    if (first < end) samples.fill(0, start + first / 8, start + end / 8);
  }
}

/** Whether the runs are all of one colour, and so hide nothing. */
export function isPlain(raster: Raster, runs: readonly PixelRun[]): boolean {
  const { samples, bitsPerPixel } = raster;
  const bitAt = (row: number, bit: number): number =>
    samples[row * rowBytes(raster) + (bit >>> 3)] >> (7 - (bit & 7)) & 1;
  return runs.every(([row, from, to]) => {
    for (let bit = from * bitsPerPixel; bit < to * bitsPerPixel; bit++) {
      if (bitAt(row, bit) !== bitAt(runs[0][0], runs[0][1] * bitsPerPixel + bit % bitsPerPixel)) return false;
    }
    return true;
  });
}
