import createDecoder from "@jsquash/webp/codec/dec/webp_dec.js";
import { dataView, latin1Text } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import type { Image } from "../model/image.ts";
import { checkPixels, exifOrientation, usableDensity, usableProfile } from "./checks.ts";
import { codecOf } from "./codec.ts";
import { pack, splitAlpha } from "./rows.ts";

interface Pixels {
  data: Uint8ClampedArray;
  width: number;
  height: number;
}

interface Decoder {
  decode(file: Uint8Array): Pixels | null;
}

const FILE_HEADER = 12;
const CHUNK_HEADER = 8;
const FRAME_HEADER = 16;
const HAS_ALPHA = 0x10;
/** PNG's filter that subtracts the pixel to the left. */
const SUB = 1;

const decoder = codecOf<Decoder>("webp.wasm", createDecoder);

/** PDF has no such compression, so the pixels are packed again, without loss. An animation gives its first frame. */
export function readWebp(bytes: Uint8Array): Image {
  const chunks = chunksOf(bytes);
  const [width, height] = sizeOf(chunks);
  const frame = chunks.get("ANMF");
  checkPixels(width, height);
  if (frame) checkPixels(field(frame, 48, 24) + 1, field(frame, 72, 24) + 1);
  const decoded = decoder().decode(frame ? stillOf(frame) : bytes);
  if (!decoded) throw new Failure("the WebP's pixels are damaged");
  const data = frame ? onCanvas(decoded, frame, width, height) : decoded.data;

  let isOpaque = true;
  for (let at = 3; isOpaque && at < data.length; at += 4) isOpaque = data[at] === 255;
  const channels = isOpaque ? 3 : 4;
  const rows = new Uint8Array(height * (1 + width * channels));
  for (let row = 0, from = 0, to = 0; row < height; row++) {
    rows[to++] = SUB;
    for (let column = 0; column < width; column++, from += 4) {
      for (let at = from; at < from + channels; at++) rows[to++] = column ? data[at] - data[at - 4] : data[at];
    }
  }
  return {
    width,
    height,
    ...isOpaque ? { samples: pack(rows, 3, 8) } : splitAlpha(rows, width, height, 4, 8),
    profile: usableProfile(chunks.get("ICCP"), 3),
    orientation: exifOrientation(chunks.get("EXIF")),
    pixelsPerInch: usableDensity(undefined),
  };
}

/** The first of each name. */
function chunksOf(bytes: Uint8Array): Map<string, Uint8Array> {
  const chunks = new Map<string, Uint8Array>();
  const end = CHUNK_HEADER + dataView(bytes).getUint32(4, true);
  if (end > bytes.length) throw new Failure("the WebP is cut short");
  for (let at = FILE_HEADER; at + CHUNK_HEADER <= end;) {
    const [name, length] = [latin1Text(bytes.subarray(at, at + 4)), dataView(bytes).getUint32(at + 4, true)];
    at += CHUNK_HEADER;
    if (!chunks.has(name)) chunks.set(name, bytes.subarray(at, at + length));
    at += length + length % 2;
  }
  return chunks;
}

function field(data: Uint8Array, bit: number, bits: number): number {
  const at = bit >> 3;
  return (data[at] | data[at + 1] << 8 | data[at + 2] << 16) >> bit % 8 & (1 << bits) - 1;
}

/** RFC 9649, 2.5 to 2.7. */
function sizeOf(chunks: Map<string, Uint8Array>): [width: number, height: number] {
  const extended = chunks.get("VP8X")?.subarray(4);
  const [lossless, lossy] = [chunks.get("VP8L"), chunks.get("VP8 ")];
  if (extended) return [field(extended, 0, 24) + 1, field(extended, 24, 24) + 1];
  if (lossless) return [field(lossless, 8, 14) + 1, field(lossless, 22, 14) + 1];
  if (lossy) return [field(lossy, 48, 14), field(lossy, 64, 14)];
  throw new Failure("the WebP holds no picture");
}

/** A frame may cover only a part of the picture, and leaves the rest clear. */
function onCanvas(pixels: Pixels, frame: Uint8Array, width: number, height: number): Uint8ClampedArray {
  const [left, top] = [2 * field(frame, 0, 24), 2 * field(frame, 24, 24)];
  if (left + pixels.width > width || top + pixels.height > height) throw new Failure("the WebP's frame is misplaced");
  const [canvas, stride] = [new Uint8ClampedArray(4 * width * height), 4 * pixels.width];
  for (let row = 0; row < pixels.height; row++) {
    canvas.set(pixels.data.subarray(row * stride, (row + 1) * stride), 4 * ((top + row) * width + left));
  }
  return canvas;
}

/** A file of this frame alone. */
function stillOf(frame: Uint8Array): Uint8Array {
  const header = [..."RIFF\0\0\0\0WEBPVP8X\n\0\0\0"].map((char) => char.charCodeAt(0));
  header.push(HAS_ALPHA, 0, 0, 0, ...frame.subarray(6, 12));
  const pixels = frame.subarray(FRAME_HEADER);
  const file = new Uint8Array(header.length + pixels.length);
  file.set(header);
  file.set(pixels, header.length);
  dataView(file).setUint32(4, file.length - CHUNK_HEADER, true);
  return file;
}
