import { heightOf, widthOf } from "../../model/box.ts";
import type { GreyPicture } from "../../model/recognition.ts";
import type { Blot } from "./blots.ts";

/** In letter sizes. */
const [LOWEST_BAND, HIGHEST_BAND] = [1.2, 8];
/** Of its box. Even bold letters that run together fill less. */
const LEAST_INK = 0.62;

/** Whether it is dark and large enough to have light text on it. */
export function isPanel(blot: Blot, letterSize: number): boolean {
  const [width, height] = [widthOf(blot), heightOf(blot)];
  return height > LOWEST_BAND * letterSize && width > 4 * letterSize && blot.ink > LEAST_INK / 2 * width * height;
}

function isBand(blot: Blot, letterSize: number): boolean {
  const [width, height] = [widthOf(blot), heightOf(blot)];
  return height > LOWEST_BAND * letterSize && height < HIGHEST_BAND * letterSize && width > 1.5 * height &&
    blot.ink > LEAST_INK * width * height;
}

/**
 * Makes negatives of the dark bands in a level picture, and tells whether there were any. Tesseract passes over a
 * table's white heading on one, and over the rest of a line that has a black bar of redaction in it.
 */
export function invertBands(
  { width, data }: GreyPicture,
  blots: readonly Blot[],
  inkLevel: number,
  letterSize: number,
): boolean {
  const bands = blots.filter((blot) => isBand(blot, letterSize));
  for (const { left, top, right, bottom } of bands) {
    const rows = Array.from(
      { length: bottom - top },
      (_, i) => data.subarray((top + i) * width + left, (top + i) * width + right),
    );
    const middle = rows[rows.length >> 1].filter((level) => level <= inkLevel).sort(),
      ground = middle[middle.length >> 1];
    for (const row of rows) {
      const isInk = (level: number): boolean => level <= inkLevel, end = row.findLastIndex(isInk);
      for (let x = row.findIndex(isInk); x >= 0 && x <= end; x++) {
        row[x] = 255 * Math.min(1, (255 - row[x]) / (255 - ground));
      }
    }
  }
  return bands.length > 0;
}
