import { concatBytes } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import type { Image } from "../model/image.ts";
import { checkPixels, usableDensity } from "./checks.ts";
import { pack } from "./rows.ts";

const BLOCKS = { extension: 0x21, control: 0xf9, image: 0x2c };
const MOST_CODES = 4096;
/** Each pass's first row and its step. */
const INTERLACED_PASSES = [[0, 8], [4, 8], [2, 4], [1, 2]];

/** The first frame of a GIF89a file. It is decoded here because the usual library loops forever on some damaged files. */
export function readGif(bytes: Uint8Array): Image {
  let at = 6;
  const take = (count: number): Uint8Array => {
    if ((at += count) > bytes.length) throw new Failure("the GIF is cut short");
    return bytes.subarray(at - count, at);
  };
  const word = (): number => take(2).reduce((low, high) => low | high << 8);
  const paletteAfter = (flags: number): Uint8Array | undefined =>
    flags & 0x80 ? take(3 << ((flags & 7) + 1)) : undefined;
  const subBlocks = (): Uint8Array => {
    const parts: Uint8Array[] = [];
    for (let length; (length = take(1)[0]);) parts.push(take(length));
    return concatBytes(parts);
  };

  const screen = { width: word(), height: word() };
  const shared = paletteAfter(take(3)[0]);
  let transparent: number | undefined;
  for (let block; (block = take(1)[0]) !== BLOCKS.image;) {
    if (block !== BLOCKS.extension) throw new Failure("the GIF holds no picture");
    const [label, data] = [take(1)[0], subBlocks()];
    if (label === BLOCKS.control) transparent = data[0] & 1 ? data[3] : undefined;
  }

  const frame = { left: word(), top: word(), width: word(), height: word() };
  const [flags] = take(1);
  const palette = paletteAfter(flags) ?? shared;
  const [width, height] = [
    Math.max(screen.width, frame.left + frame.width),
    Math.max(screen.height, frame.top + frame.height),
  ];
  checkPixels(width, height);
  if (!palette) throw new Failure("the GIF has no palette");
  const pixels = expand(take(1)[0], subBlocks(), frame.width * frame.height);

  const [rows, alpha] = [0, 1].map(() => new Uint8Array(height * (width + 1)));
  let from = 0;
  for (const [first, step] of flags & 0x40 ? INTERLACED_PASSES : [[0, 1]]) {
    for (let row = first; row < frame.height; row += step) {
      const start = (frame.top + row) * (width + 1) + 1 + frame.left;
      for (let to = start; to < start + frame.width; to++) {
        alpha[to] = (rows[to] = pixels[from++]) === transparent ? 0 : 255;
      }
    }
  }
  const isOpaque = transparent === undefined && pixels.length === width * height;
  return {
    width,
    height,
    samples: pack(rows, 1, 8),
    alpha: isOpaque ? undefined : pack(alpha, 1, 8),
    palette,
    orientation: 1,
    pixelsPerInch: usableDensity(undefined),
  };
}

/** LZW. Every code stands for a stretch of what is already decoded, so the table holds only starts and lengths. */
function expand(rootBits: number, data: Uint8Array, count: number): Uint8Array {
  const damaged = new Failure("the GIF's pixels are damaged");
  if (rootBits < 1 || rootBits > 8) throw damaged;
  const clear = 1 << rootBits;
  const [starts, lengths] = [new Uint32Array(MOST_CODES), new Uint16Array(MOST_CODES)];
  const pixels = new Uint8Array(count);
  let [bits, next, done] = [rootBits + 1, clear + 2, 0];
  for (let bit = 0; done < count;) {
    const byte = Math.floor(bit / 8);
    const code = (data[byte] | data[byte + 1] << 8 | data[byte + 2] << 16) >> bit % 8 & (1 << bits) - 1;
    if ((bit += bits) > 8 * data.length || code === clear + 1 || code >= next) throw damaged;
    if (code === clear) {
      [bits, next] = [rootBits + 1, clear + 2];
      continue;
    }
    const length = code < clear ? 1 : lengths[code];
    for (let at = 0; at < length; at++) pixels[done + at] = code < clear ? code : pixels[starts[code] + at];
    if (next < MOST_CODES) {
      if (next >= 1 << bits) bits++;
      [starts[next], lengths[next++]] = [done, length + 1];
    }
    done += length;
  }
  return pixels;
}
