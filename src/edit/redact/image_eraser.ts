import { latin1Bytes } from "../../base/bytes.ts";
import {
  getList,
  getNumber,
  getRaw,
  getStream,
  PDFArray,
  type PDFDict,
  type PdfFile,
  PDFRawStream,
  type PDFRef,
  put,
} from "../../pdf/mod.ts";
import type { ReadCall } from "../../read/mod.ts";
import type { Matrix } from "../content/geometry.ts";
import { imageEntries } from "../content/inline_image.ts";
import { bytesOf, type Operation } from "../content/operation.ts";
import { lookUp, type Scope, useOf } from "../content/resources.ts";
import { writeOperand } from "../content/write_content.ts";
import type { Cover } from "./covers.ts";
import { type DecodedImage, decodeImage, sizeOf } from "../objects/decode_image.ts";
import { coveredPixels, erasePixels, isPlain } from "./erase_pixels.ts";
import type { Originals } from "../trace/originals.ts";

/** An inline image as an image XObject. */
export function imageFrom(file: PdfFile, step: Operation, scope: Scope): PDFRawStream {
  const [entries, data] = step.operands;
  const dict = file.parse(writeOperand(imageEntries(entries as Parameters<typeof imageEntries>[0]))) as PDFDict;
  put(dict, "Subtype", "Image");
  const named = lookUp(scope, useOf(step));
  const space = getRaw(dict, "ColorSpace");
  if (named && space instanceof PDFArray) space.set(1, named);
  else if (named) put(dict, "ColorSpace", named);
  return PDFRawStream.of(dict, latin1Bytes(bytesOf(data) ?? ""));
}

/** Stores each byte as its difference from the pixel before (TIFF predictor 2), which suits photographs. */
function packed(file: PdfFile, { dict, width, bitsPerPixel, samples }: DecodedImage): PDFRawStream {
  const colors = bitsPerPixel / 8;
  const continuous = getNumber(dict, "BitsPerComponent") === 8 && getList(dict, "ColorSpace").length < 4;
  if (!continuous || !Number.isInteger(colors)) return file.makeStream(dict, samples);
  for (let at = samples.length - 1; at >= 0; at--) {
    if (at % (width * colors) >= colors) samples[at] -= samples[at - colors];
  }
  const stream = file.makeStream(dict, samples);
  put(stream.dict, "DecodeParms", { Predictor: 2, Colors: colors, Columns: width });
  return stream;
}

export class ImageEraser {
  /** A letterhead is drawn on page after page. */
  private last?: { image: PDFRawStream; decoded: DecodedImage };

  constructor(private readonly call: ReadCall, private readonly file: PdfFile, private readonly originals: Originals) {}

  /** A copy of the image and its masks without the covered pixels; undefined if there are none. */
  async erase(
    image: PDFRawStream,
    placement: Matrix,
    covers: readonly Cover[],
    isMask = false,
  ): Promise<PDFRef | undefined> {
    const masks: [key: string, copy: PDFRef][] = [];
    for (const key of isMask ? [] : ["SMask", "Mask"]) {
      const mask = getStream(image, key);
      const copy = mask && await this.erase(mask, placement, covers, true);
      if (copy) masks.push([key, copy]);
    }
    const runs = [];
    let underArea = false;
    for (const { region, kind } of covers) {
      const covered = coveredPixels(...sizeOf(image), placement, region);
      if (covered.length === 0 || (kind === "text" && isPlain(await this.decode(image), covered))) continue;
      runs.push(covered);
      underArea ||= kind === "area";
    }
    if (runs.length + masks.length === 0) return void this.originals.keep(image);

    const decoded = runs.length > 0 ? await this.decode(image) : undefined;
    const erased = runs.flat();
    return this.originals.replace(image, `${masks} ${erased}`, underArea, () => {
      const copy = decoded && { ...decoded, samples: new Uint8Array(decoded.samples) };
      if (copy) erasePixels(copy, erased);
      const stream = copy ? packed(this.file, copy) : PDFRawStream.of(image.dict.clone(), image.contents);
      for (const [key, mask] of masks) put(stream.dict, key, mask);
      return stream;
    });
  }

  private async decode(image: PDFRawStream): Promise<DecodedImage> {
    if (this.last?.image !== image) this.last = { image, decoded: await decodeImage(this.call, this.file, image) };
    return this.last.decoded;
  }
}
