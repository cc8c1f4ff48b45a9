import { latin1Text } from "../base/bytes.ts";
import { Failure, failureAt } from "../base/failure.ts";
import type { Image } from "../model/image.ts";
import { readGif } from "./gif.ts";
import { readJpeg } from "./jpeg.ts";
import { readPng } from "./png.ts";

const READERS: [signature: string, read: (bytes: Uint8Array) => Image][] = [
  ["\x89PNG\r\n\x1a\n", readPng],
  ["\xff\xd8\xff", readJpeg],
  ["GIF8", readGif],
];
const OTHER_FORMATS: [RegExp, string][] = [
  [/^RIFF.{4}WEBP/s, "WebP"],
  [/^.{4}ftyp/s, "HEIC or AVIF"],
  [/<svg|^<\?xml/, "SVG"],
  [/^(II\*|MM.\*)/s, "TIFF"],
  [/^BM/, "BMP"],
  [/^%PDF/, "a PDF"],
];

/** Goes by the content, whatever the file is called. */
export function readImage(bytes: Uint8Array, name: string): Image {
  const start = latin1Text(bytes.subarray(0, 200));
  const read = READERS.find(([signature]) => start.startsWith(signature))?.[1];
  if (!read) {
    const other = OTHER_FORMATS.find(([pattern]) => pattern.test(start))?.[1];
    throw new Failure(
      `${name} is ${other ? `${other}, ` : ""}not a PNG, JPEG or GIF image`,
      "convert it to one of these",
    );
  }
  try {
    return read(bytes);
  } catch (error) {
    throw error instanceof Failure ? failureAt(name, error) : error;
  }
}
