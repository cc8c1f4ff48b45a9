import { Failure } from "../../base/failure.ts";
import { downsample, type Pixels } from "../../images/pixels.ts";
import { LONGEST_JPEG_SIDE, writeJpeg } from "../../images/write_jpeg.ts";
import {
  decodeStream,
  get,
  getList,
  getNumber,
  PDFArray,
  type PDFDict,
  type PdfFile,
  PDFRawStream,
  put,
  stringBytes,
  textOf,
} from "../../pdf/mod.ts";
import type { Job } from "../job.ts";
import { componentsOf, type DecodedImage, decodeImage, isStencil, sizeOf } from "../objects/decode_image.ts";
import { encodedAs, predicted, storedSize } from "./recompress.ts";
import type { Shown } from "./shown_pictures.ts";

export interface Setting {
  /** The most pixels to an inch of the page. */
  dpi: number;
  /** JPEG's, of 100. */
  quality: number;
}

/** Pixels, and a dictionary that is true of all but their size and encoding. */
export interface Decoded extends Pixels {
  dict: PDFDict;
}

/** A loss of quality must gain at least a tenth. */
const WORTHWHILE = 0.9;
const SMALLEST_WORTHWHILE = 2000;

/** Not black and white, which is small already, nor with colours that stand for transparency. */
export function canLower(image: PDFRawStream): boolean {
  return image.contents.length >= SMALLEST_WORTHWHILE && (getNumber(image, "BitsPerComponent") ?? 8) >= 8 &&
    !isStencil(image) && !(get(image, "Mask") instanceof PDFArray) && !getNumber(image, "SMaskInData");
}

/** A mean of indexes means nothing, so they become their colours. */
function withoutPalette({ dict, width, height, samples }: DecodedImage): Decoded | undefined {
  const [, base, highest, table] = getList(dict, "ColorSpace");
  const palette = table instanceof PDFRawStream ? decodeStream(table) : stringBytes(table);
  const plain = dict.clone();
  put(plain, "ColorSpace", base);
  const channels = componentsOf(plain), last = Number(highest);
  if (!palette || !channels || get(dict, "Decode")) return undefined;
  const data = new Uint8Array(samples.length * channels);
  for (let at = 0, to = 0; at < samples.length; at++) {
    for (let channel = 0; channel < channels; channel++) {
      data[to++] = palette[Math.min(samples[at], last) * channels + channel];
    }
  }
  return { dict: plain, width, height, channels, data };
}

/** Undefined if it is damaged. */
export async function decodePicture(job: Job, file: PdfFile, image: PDFRawStream): Promise<Decoded | undefined> {
  try {
    const decoded = await decodeImage(job, file, image), { dict, width, height, bitsPerPixel, samples } = decoded;
    const bits = getNumber(dict, "BitsPerComponent") ?? 0;
    if (bits < 8 || samples.length * 8 < width * height * bitsPerPixel) return undefined;
    if (textOf(getList(dict, "ColorSpace")[0]) === "Indexed") return withoutPalette(decoded);
    const data = bits === 16 ? Uint8Array.from({ length: samples.length / 2 }, (_, at) => samples[2 * at]) : samples;
    return { dict, width, height, channels: bitsPerPixel / bits, data };
  } catch (error) {
    if (error instanceof Failure && !job.signal.aborted) return undefined;
    throw error;
  }
}

/** In pixels, at a resolution. A few hundredths are not worth the blur of resampling. */
export function sizeAt(image: PDFRawStream, { inchesWide, inchesHigh }: Shown, dpi: number): [number, number] {
  const [width, height] = sizeOf(image);
  const wanted = (own: number, inches: number): number =>
    inches * dpi < own * 0.95 ? Math.max(1, Math.round(inches * dpi)) : own;
  return [wanted(width, inchesWide), wanted(height, inchesHigh)];
}

/** The picture under a setting, or the original where that gains too little. */
export function lowered(
  original: PDFRawStream,
  decoded: Decoded,
  shown: Shown,
  { dpi, quality }: Setting,
): PDFRawStream {
  const [wide, high] = sizeAt(original, shown, dpi);
  const pixels = downsample(decoded, Math.min(wide, decoded.width), Math.min(high, decoded.height));
  const { width, height, channels, data } = pixels;
  const frame = PDFRawStream.of(decoded.dict.clone(), data);
  for (const [key, value] of Object.entries({ Width: width, Height: height, BitsPerComponent: 8 })) {
    put(frame.dict, key, value);
  }
  // The encoder knows no CMYK, and converting would change the colours.
  const suitsJpeg = !shown.isMask && (channels === 1 || channels === 3) && Math.max(width, height) <= LONGEST_JPEG_SIDE;
  const made = suitsJpeg
    ? encodedAs(frame, writeJpeg(pixels, quality), "DCTDecode")
    : predicted(frame, data, width, channels);
  return storedSize(made) < WORTHWHILE * storedSize(original) ? made : original;
}
