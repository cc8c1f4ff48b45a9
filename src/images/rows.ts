// Pixel rows in PNG's layout: each starts with a filter byte.
import { deflate } from "../base/zlib.ts";
import type { Samples } from "../model/image.ts";

/** Past this many bytes, the fastest compression: it takes a fifth of the time, for a tenth more size. */
const LARGE = 1 << 22;

export function pack(rows: Uint8Array, channels: number, bits: number): Samples {
  return { data: deflate(rows, rows.length > LARGE ? 1 : 6), encoding: "png", channels, bits };
}

/**
 * Parts the last channel from the others. PNG filters relate a byte only to the same channel of neighbouring pixels,
 * so rows can be parted while still filtered.
 */
export function splitAlpha(
  rows: Uint8Array,
  width: number,
  height: number,
  channels: number,
  bits: number,
): { samples: Samples; alpha: Samples } {
  const alphaBytes = bits / 8;
  const colorBytes = (channels - 1) * alphaBytes;
  const color = new Uint8Array(height * (1 + width * colorBytes));
  const alpha = new Uint8Array(height * (1 + width * alphaBytes));
  for (let row = 0, from = 0, toColor = 0, toAlpha = 0; row < height; row++) {
    color[toColor++] = alpha[toAlpha++] = rows[from++];
    for (let pixel = 0; pixel < width; pixel++) {
      for (let byte = 0; byte < colorBytes; byte++) color[toColor++] = rows[from++];
      for (let byte = 0; byte < alphaBytes; byte++) alpha[toAlpha++] = rows[from++];
    }
  }
  return { samples: pack(color, channels - 1, bits), alpha: pack(alpha, 1, bits) };
}

/** The `index`th sample of up to 8 bits in the row that starts at `start`. */
export function smallSample(bytes: Uint8Array, start: number, index: number, bits: number): number {
  const bit = index * bits;
  return bytes[start + (bit >> 3)] >> (8 - bits - (bit & 7)) & (1 << bits) - 1;
}
