import { GifReader } from "omggif";
import { Failure, messageOf } from "../base/failure.ts";
import type { Image } from "../model/image.ts";
import { checkPixels, usableDensity } from "./checks.ts";
import { splitAlpha } from "./rows.ts";

/** The first frame. */
export function readGif(bytes: Uint8Array): Image {
  const { width, height, pixels } = decode(bytes);
  const stride = 4 * width;
  const rows = new Uint8Array(height * (stride + 1));
  for (let row = 0; row < height; row++) {
    rows.set(pixels.subarray(row * stride, (row + 1) * stride), row * (stride + 1) + 1);
  }
  return {
    width,
    height,
    ...splitAlpha(rows, width, height, 4, 8),
    orientation: 1,
    pixelsPerInch: usableDensity(undefined),
  };
}

function decode(bytes: Uint8Array): { width: number; height: number; pixels: Uint8Array } {
  try {
    const reader = new GifReader(bytes);
    const { width, height } = reader;
    const frame = reader.frameInfo(0);
    checkPixels(width, height);
    if (frame.x + frame.width > width || frame.y + frame.height > height) throw new Error("its frame lies outside it");
    const pixels = new Uint8Array(4 * width * height);
    reader.decodeAndBlitFrameRGBA(0, pixels);
    return { width, height, pixels };
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(`the GIF is damaged (${messageOf(error)})`);
  }
}
