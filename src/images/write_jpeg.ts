import createEncoder from "@jsquash/jpeg/codec/enc/mozjpeg_enc.js";
import { defaultOptions } from "@jsquash/jpeg/meta.js";
import { codecOf } from "./codec.ts";
import type { Pixels } from "./pixels.ts";

interface Encoder {
  encode(rgba: Uint8Array, width: number, height: number, options: object): Uint8Array;
}

/** libjpeg's J_COLOR_SPACE. */
const [GREY, YCBCR] = [1, 3];
export const LONGEST_JPEG_SIDE = 65_500;

const encoder = codecOf<Encoder>("jpeg.wasm", createEncoder);

/** Of one channel or of three. */
export function writeJpeg({ width, height, channels, data }: Pixels, quality: number): Uint8Array {
  const rgba = new Uint8Array(4 * width * height), step = channels === 1 ? 0 : 1;
  for (let from = 0, to = 0; to < rgba.length; from += channels, to += 4) {
    rgba[to] = data[from];
    rgba[to + 1] = data[from + step];
    rgba[to + 2] = data[from + 2 * step];
  }
  // A progressive file is a few hundredths smaller, and takes twice as long to make.
  const options = { ...defaultOptions, quality, baseline: true, color_space: channels === 1 ? GREY : YCBCR };
  return encoder().encode(rgba, width, height, options);
}
