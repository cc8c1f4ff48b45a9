import { Buffer } from "node:buffer";
import zlib from "node:zlib";
import { latin1Text } from "../base/bytes.ts";
import { Failure, failureAt } from "../base/failure.ts";
import type { Image } from "../model/image.ts";
import { readGif } from "./gif.ts";
import { readJpeg } from "./jpeg.ts";
import { readPng } from "./png.ts";
import { readWebp } from "./webp.ts";

const READERS: [signature: RegExp, read: (bytes: Uint8Array) => Image][] = [
  [/^\x89PNG\r\n.\n/, readPng],
  [/^\xff\xd8\xff/, readJpeg],
  [/^GIF8/, readGif],
  [/^RIFF.{4}WEBP/s, readWebp],
];
const OTHER_FORMATS: [RegExp, string][] = [
  [/^.{4}ftyp/s, "HEIC or AVIF"],
  [/^(II\*|MM.\*)/s, "TIFF"],
  [/^BM/, "BMP"],
  [/^%PDF/, "a PDF"],
];

function bySignature<T>(table: [RegExp, T][], bytes: Uint8Array): T | undefined {
  const start = latin1Text(bytes.subarray(0, 12));
  return table.find(([signature]) => signature.test(start))?.[1];
}

export function isBitmap(bytes: Uint8Array): boolean {
  return bySignature(READERS, bytes) !== undefined;
}

/** By content, for as long as a document shows it: the records of a run decode their logo once, and store it once. */
const inUse = new Map<string, WeakRef<Image>>();
const sources = new WeakMap<Image, Uint8Array>();
const forget = new FinalizationRegistry<string>((key) => inUse.get(key)?.deref() || inUse.delete(key));

/** Goes by the content, whatever the file is called. */
export function readImage(bytes: Uint8Array, name: string): Image {
  const key = `${bytes.length} ${zlib.crc32(bytes)}`;
  const known = inUse.get(key)?.deref();
  if (known && Buffer.compare(sources.get(known)!, bytes) === 0) return known;
  const image = decode(bytes, name);
  inUse.set(key, new WeakRef(image));
  sources.set(image, bytes);
  forget.register(image, key);
  return image;
}

function decode(bytes: Uint8Array, name: string): Image {
  const read = bySignature(READERS, bytes);
  if (!read) {
    const other = bySignature(OTHER_FORMATS, bytes);
    throw new Failure(
      `${name} is ${other ? `${other}, ` : ""}not a PNG, JPEG, GIF, WebP or SVG image`,
      "convert it to one of these",
    );
  }
  try {
    return read(bytes);
  } catch (error) {
    throw error instanceof Failure ? failureAt(name, error) : error;
  }
}
