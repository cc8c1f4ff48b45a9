import { type Box, heightOf, widthOf } from "../../model/box.ts";
import type { GreyPicture } from "../../model/recognition.ts";

/** Pixels of ink that touch one another. */
export interface Blot extends Box {
  ink: number;
}

/** In pixels. Anything smaller is a speck or a dot. */
const SMALLEST_LETTER = 6;
/** A picture with more runs of ink than this is noise or a halftone; what lies below them is not measured. */
const MOST_RUNS = 2_000_000;

export function findBlots({ width, height, data }: GreyPicture, inkLevel: number): Blot[] {
  const [starts, ends, rows, parents] = Array.from({ length: 4 }, () => new Int32Array(MOST_RUNS + width));
  const rootOf = (run: number): number => {
    while (parents[run] !== run) run = parents[run] = parents[parents[run]];
    return run;
  };
  let count = 0;
  for (let y = 0, above = 0; y < height && count < MOST_RUNS; y++) {
    const first = count, row = y * width;
    for (let x = 0; x < width; x++) {
      if (data[row + x] > inkLevel) continue;
      starts[count] = x;
      while (x < width && data[row + x] <= inkLevel) x++;
      ends[count] = x;
      rows[count] = y;
      parents[count] = count;
      while (above < first && ends[above] < starts[count]) above++;
      for (let other = above; other < first && starts[other] <= x; other++) parents[rootOf(count)] = rootOf(other);
      count++;
    }
    above = first;
  }
  const blots = new Map<number, Blot>();
  for (let run = 0; run < count; run++) {
    const root = rootOf(run), left = starts[run], right = ends[run], top = rows[run];
    let blot = blots.get(root);
    if (!blot) blots.set(root, blot = { left, top, right, bottom: top, ink: 0 });
    blot.left = Math.min(blot.left, left);
    blot.right = Math.max(blot.right, right);
    blot.bottom = top + 1;
    blot.ink += right - left;
  }
  return [...blots.values()];
}

export function lengthOfBlot(blot: Box): number {
  return Math.max(widthOf(blot), heightOf(blot));
}

/** The blots that are about as large as the picture's usual letter, and the length of that one's longer side. */
export function lettersAmong(blots: readonly Blot[]): { letters: Blot[]; size: number } {
  const compact = blots.filter((blot) =>
    lengthOfBlot(blot) >= SMALLEST_LETTER && lengthOfBlot(blot) < 12 * Math.min(widthOf(blot), heightOf(blot))
  ).sort((a, b) => lengthOfBlot(a) - lengthOfBlot(b));
  if (compact.length === 0) return { letters: [], size: 0 };
  // Weighed by length, many specks do not outvote the letters; with a cap, nor does a frame or a photograph.
  const cap = 4 * lengthOfBlot(compact[compact.length >> 1]),
    weight = (blot: Blot): number => Math.min(cap, lengthOfBlot(blot));
  let left = compact.reduce((sum, blot) => sum + weight(blot), 0) / 2;
  const size = lengthOfBlot(compact.find((blot) => (left -= weight(blot)) <= 0)!);
  return { letters: compact.filter((blot) => lengthOfBlot(blot) > size / 2 && lengthOfBlot(blot) < 2.5 * size), size };
}
