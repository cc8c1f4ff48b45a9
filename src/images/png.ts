import zlib from "node:zlib";
import { concatBytes, dataView, latin1Text } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { undoPngFilters } from "../base/png_filters.ts";
import { inflate } from "../base/zlib.ts";
import type { Image, Samples } from "../model/image.ts";
import { checkPixels, exifOrientation, usableDensity, usableProfile } from "./checks.ts";
import { pack, smallSample, splitAlpha } from "./rows.ts";

/** By colour type: the channels, and the bit depths allowed. */
const COLOR_TYPES: Record<number, [number, number[]]> = {
  0: [1, [1, 2, 4, 8, 16]],
  2: [3, [8, 16]],
  3: [1, [1, 2, 4, 8]],
  4: [2, [8, 16]],
  6: [4, [8, 16]],
};
const INDEXED = 3;
/** Adam7: each pass's first column and row, and its steps across and down. */
const PASSES = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
const INCHES_PER_METRE = 39.37;
const LARGEST_PROFILE = 1 << 24;

interface Header {
  width: number;
  height: number;
  channels: number;
  bits: number;
}

/** PDF reads PNG's own compression, so most files pass through; only transparency and interlacing are undone. */
export function readPng(bytes: Uint8Array): Image {
  const chunks = chunksOf(bytes);
  const chunk = (name: string): Uint8Array | undefined => chunks.get(name)?.[0];
  const head = chunk("IHDR");
  const [channels, depths] = COLOR_TYPES[head?.[9] ?? -1] ?? [];
  if (head?.length !== 13 || !depths?.includes(head[8])) throw new Failure("the PNG has no valid header");
  const header = { width: dataView(head).getUint32(0), height: dataView(head).getUint32(4), channels, bits: head[8] };
  const { width, height, bits } = header;
  checkPixels(width, height);
  const palette = head[9] === INDEXED ? chunk("PLTE") ?? new Uint8Array() : undefined;
  if (palette && (!palette.length || palette.length % 3 || palette.length > 768)) {
    throw new Failure("the PNG has no valid palette");
  }

  const data = concatBytes(chunks.get("IDAT") ?? []);
  // Interlacing adds under two filter bytes a row, and pads the ends of rows.
  const inflated = inflate(data, height * (rowBytes(header) + 16) + 1024);
  const rows = head[12] ? deinterlace(inflated, header) : whole(inflated, header);
  const transparency = chunk("tRNS");
  const [density, profile] = [chunk("pHYs"), chunk("iCCP")];
  return {
    width,
    height,
    ...channels % 2 === 0
      ? splitAlpha(rows, width, height, channels, bits)
      : { samples: head[12] ? pack(rows, channels, bits) : { data, encoding: "png", channels, bits } },
    ...transparency && channels % 2 === 1 && { alpha: alphaOf(rows, header, transparency, palette !== undefined) },
    palette,
    profile: usableProfile(
      profile && inflate(profile.subarray(profile.indexOf(0) + 2), LARGEST_PROFILE),
      palette || channels > 2 ? 3 : 1,
    ),
    orientation: exifOrientation(chunk("eXIf")),
    pixelsPerInch: usableDensity(density?.[8] === 1 ? dataView(density).getUint32(0) / INCHES_PER_METRE : undefined),
  };
}

function chunksOf(bytes: Uint8Array): Map<string, Uint8Array[]> {
  const chunks = new Map<string, Uint8Array[]>();
  for (let at = 8; at + 12 <= bytes.length && !chunks.has("IEND");) {
    const end = at + 8 + dataView(bytes).getUint32(at);
    if (end + 4 > bytes.length) throw new Failure("the PNG is cut short");
    const name = latin1Text(bytes.subarray(at + 4, at + 8));
    if (zlib.crc32(bytes.subarray(at + 4, end)) === dataView(bytes).getUint32(end)) {
      if (!chunks.has(name)) chunks.set(name, []);
      chunks.get(name)!.push(bytes.subarray(at + 8, end));
    } else if (/^[A-Z]/.test(name)) throw new Failure("the PNG is damaged: a checksum does not match");
    at = end + 4;
  }
  return chunks;
}

function rowBytes({ width, channels, bits }: Header): number {
  return Math.ceil(width * channels * bits / 8);
}

/** The rows of an image or a pass, once they are known to be all there. */
function whole(rows: Uint8Array, header: Header): Uint8Array {
  const stride = rowBytes(header) + 1;
  if (rows.length < header.height * stride) throw new Failure("the PNG is cut short");
  for (let row = 0; row < header.height; row++) {
    if (rows[row * stride] > 4) throw new Failure("the PNG's pixels are damaged");
  }
  return rows.subarray(0, header.height * stride);
}

function unfilter(rows: Uint8Array, header: Header): Uint8Array {
  return undoPngFilters(rows, rowBytes(header), rowBytes({ ...header, width: 1 }));
}

function deinterlace(passes: Uint8Array, header: Header): Uint8Array {
  const stride = rowBytes(header) + 1;
  const rows = new Uint8Array(header.height * stride);
  const pixelBits = header.channels * header.bits;
  let read = 0;
  for (const [left, top, across, down] of PASSES) {
    const pass = {
      ...header,
      width: Math.ceil((header.width - left) / across),
      height: Math.ceil((header.height - top) / down),
    };
    if (pass.width <= 0 || pass.height <= 0) continue;
    const filtered = whole(passes.subarray(read), pass);
    const pixels = unfilter(filtered, pass);
    read += filtered.length;
    for (let row = 0; row < pass.height; row++) {
      const [from, to] = [row * rowBytes(pass), (top + row * down) * stride + 1];
      for (let column = 0; column < pass.width; column++) {
        const bit = (left + column * across) * pixelBits;
        if (pixelBits < 8) {
          rows[to + (bit >> 3)] |= smallSample(pixels, from, column, pixelBits) << (8 - pixelBits - (bit & 7));
        } else {for (let byte = 0; byte < pixelBits / 8; byte++) {
            rows[to + bit / 8 + byte] = pixels[from + column * pixelBits / 8 + byte];
          }}
      }
    }
  }
  return rows;
}

/** From tRNS: an opacity for each palette entry, or the one colour that is transparent. */
function alphaOf(rows: Uint8Array, header: Header, transparency: Uint8Array, indexed: boolean): Samples {
  const { width, height, bits } = header;
  const pixels = unfilter(rows, header);
  const alpha = new Uint8Array(height * (width + 1));
  const opacities = new Uint8Array(256).fill(255);
  if (indexed) opacities.set(transparency.subarray(0, opacities.length));
  for (let row = 0, stride = rowBytes(header); row < height; row++) {
    const own = pixels.subarray(row * stride, (row + 1) * stride);
    const out = alpha.subarray(row * (width + 1) + 1, (row + 1) * (width + 1));
    if (indexed) lookUp(own, bits, opacities, out);
    else showAllBut(transparency, own, header, out);
  }
  return pack(alpha, 1, 8);
}

function lookUp(row: Uint8Array, bits: number, values: Uint8Array, out: Uint8Array): void {
  for (let at = 0; at < out.length; at++) out[at] = values[bits === 8 ? row[at] : smallSample(row, 0, at, bits)];
}

function showAllBut(color: Uint8Array, row: Uint8Array, { channels, bits }: Header, out: Uint8Array): void {
  for (let at = 0, index = 0; at < out.length; at++) {
    for (let channel = 0; channel < channels; channel++, index++) {
      const sample = bits === 16 ? row[2 * index] << 8 | row[2 * index + 1] : smallSample(row, 0, index, bits);
      if (sample !== (color[2 * channel] << 8 | color[2 * channel + 1])) out[at] = 255;
    }
  }
}
