import type { GreyPicture } from "../../model/recognition.ts";
import type { Blot } from "./blots.ts";

/** In pixels of ink. A full stop has more, in any print that can be read. */
const LARGEST_SPECK = 3;
/** Of a picture's pixels. A fax or a dirty scanner leaves more specks than this. */
const MOST_SPECKS = 0.001;

/** Whitens the specks of a picture that is full of them, which Tesseract would join into words. Gives the other blots. */
export function eraseSpecks({ width, data }: GreyPicture, blots: Blot[]): Blot[] {
  const { specks = [], others = [] } = Object.groupBy(blots, ({ ink }) => ink <= LARGEST_SPECK ? "specks" : "others");
  if (specks.length <= Math.max(MOST_SPECKS * data.length, others.length)) return blots;
  for (const { left, top, right, bottom } of specks) {
    for (let y = top; y < bottom; y++) data.fill(255, y * width + left, y * width + right);
  }
  return others;
}
