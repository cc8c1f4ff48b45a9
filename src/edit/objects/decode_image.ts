import { latin1Bytes } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import {
  canDecode,
  decodeStream,
  get,
  getList,
  getNumber,
  type Literal,
  PDFArray,
  PDFBool,
  type PDFDict,
  type PdfFile,
  type PDFObject,
  PDFRawStream,
  put,
  textOf,
} from "../../pdf/mod.ts";
import { type ReadCall, readPdf } from "../../read/mod.ts";
import { type Raster, rowBytes } from "../redact/erase_pixels.ts";
import { ProbeFile } from "./probe_file.ts";

/** An image's samples, and a dictionary that is true of them. */
export interface DecodedImage extends Raster {
  dict: PDFDict;
}

const COMPONENTS = new Map(Object.entries({
  DeviceGray: 1,
  CalGray: 1,
  Indexed: 1,
  Separation: 1,
  DeviceRGB: 3,
  CalRGB: 3,
  Lab: 3,
  DeviceCMYK: 4,
}));

export function componentsOf(image: PDFObject): number | undefined {
  if (isStencil(image)) return 1;
  const [family, detail] = getList(image, "ColorSpace");
  if (textOf(family) === "ICCBased") return getNumber(detail, "N");
  return textOf(family) === "DeviceN" && detail instanceof PDFArray
    ? detail.size()
    : COMPONENTS.get(textOf(family) ?? "");
}

export function isStencil(image: PDFObject): boolean {
  return get(image, "ImageMask") === PDFBool.True;
}

export function sizeOf(image: PDFObject): [width: number, height: number] {
  const [width, height] = ["Width", "Height"].map((key) => Math.max(0, Math.floor(getNumber(image, key) ?? 0)));
  if (width * height > LIMITS.imagePixels) {
    throw new Failure(
      `an image of ${width} x ${height} pixels is past the limit of ${LIMITS.imagePixels / 1e6} megapixels`,
    );
  }
  return [width, height];
}

function undecodable(): Failure {
  return new Failure("an image that must be redacted cannot be decoded", "export or scan the document again");
}

/** An unlikely colour, which shows only if PDFium draws no image over it. */
const BACKDROP = [254, 255, 253];

async function renderAlone(call: ReadCall, file: PdfFile, image: PDFRawStream): Promise<Uint8Array> {
  const [width, height] = sizeOf(image);
  const probe = new ProbeFile(file);
  const backdrop = `${BACKDROP.map((level) => level / 255).join(" ")} rg 0 0 1 1 re f`;
  const resources = { XObject: { Probe: probe.file.add(probe.copy(image)) } };
  probe.addPage(width, height, resources, `${width} 0 0 ${height} 0 0 cm ${backdrop} /Probe Do`);
  const { data } = await readPdf(call, { bytes: probe.bytes() }, (pdf) => pdf.render(0, { dpi: 72, format: "rgba" }));
  if (data.every((level, at) => at % 4 === 3 || level === BACKDROP[at % 4])) throw undecodable();
  return data;
}

/** A colour space that shows some of an image's components unchanged, as red, green and blue or as grey. */
interface View {
  space: Literal;
  channels: number;
}

function viewsOf(file: PdfFile, components: number): View[] {
  if (components !== 4) return [{ space: components === 1 ? "DeviceGray" : "DeviceRGB", channels: components }];
  // PDFium rounds levels down, so each is nudged up.
  const nudge = "0.001 add 3 1 roll ".repeat(3);
  const inks = (program: string): Literal => {
    const entries = { FunctionType: 4, Domain: [0, 1, 0, 1, 0, 1, 0, 1], Range: [0, 1, 0, 1, 0, 1] };
    return [
      "DeviceN",
      ["A", "B", "C", "D"],
      "DeviceRGB",
      file.add(file.makeStream(entries, latin1Bytes(`{${program} ${nudge}}`))),
    ];
  };
  return [{ space: inks("pop"), channels: 3 }, { space: inks("4 1 roll pop pop pop dup dup"), channels: 1 }];
}

/**
 * JPEG, JPEG 2000, JBIG2 and fax images are drawn by PDFium, a pixel a point, in a way that gives their own samples
 * back. One that does not say what its samples are is converted to RGB.
 */
async function decodeWithPdfium(call: ReadCall, file: PdfFile, image: PDFRawStream): Promise<DecodedImage> {
  const [width, height] = sizeOf(image);
  const codec = textOf(getList(image, "Filter").at(-1)) ?? "";
  const bilevel = /^(CCITT|CCF|JBIG2)/.test(codec) || isStencil(image);
  const stated = bilevel ? 1 : componentsOf(image) ?? 0;
  const faithful = bilevel || ([1, 3, 4].includes(stated) && (getNumber(image, "BitsPerComponent") ?? 8) === 8);
  const components = faithful ? stated : 3;

  const [bare, dict] = [image.dict.clone(), image.dict.clone()];
  for (const key of ["SMask", "Mask", "SMaskInData", "Interpolate", "OC", "ImageMask"]) put(bare, key, undefined);
  put(faithful ? bare : dict, "Decode", undefined);
  if (bilevel) put(bare, "BitsPerComponent", 1);
  if (!faithful) put(dict, "ColorSpace", "DeviceRGB");
  if (!faithful && get(dict, "Mask") instanceof PDFArray) put(dict, "Mask", undefined);
  put(dict, "BitsPerComponent", bilevel ? 1 : 8);
  put(dict, "SMaskInData", undefined);

  const bitsPerPixel = bilevel ? 1 : 8 * components;
  const stride = rowBytes({ width, bitsPerPixel });
  const samples = new Uint8Array(stride * height);
  let first = 0;
  for (const { space, channels } of viewsOf(file, components)) {
    if (faithful) put(bare, "ColorSpace", space);
    const rgba = await renderAlone(call, file, PDFRawStream.of(bare, image.contents));
    for (let y = 0, from = 0; y < height; y++) {
      for (let x = 0, to = y * stride + first; x < width; x++, from += 4, to += components) {
        if (bilevel) samples[y * stride + (x >> 3)] |= (rgba[from] & 0x80) >> (x & 7);
        else for (let channel = 0; channel < channels; channel++) samples[to + channel] = rgba[from + channel];
      }
    }
    first += channels;
  }
  return { dict, width, height, bitsPerPixel, samples };
}

export async function decodeImage(call: ReadCall, file: PdfFile, image: PDFRawStream): Promise<DecodedImage> {
  if (!canDecode(image)) return await decodeWithPdfium(call, file, image);
  const [width, height] = sizeOf(image);
  const bits = isStencil(image) ? 1 : getNumber(image, "BitsPerComponent") ?? 0;
  const bitsPerPixel = bits * (componentsOf(image) ?? 0);
  if (![1, 2, 4, 8, 16].includes(bits) || !Number.isInteger(bitsPerPixel) || bitsPerPixel < 1) throw undecodable();
  const samples = decodeStream(image).subarray(0, rowBytes({ width, bitsPerPixel }) * height);
  return { dict: image.dict, width, height, bitsPerPixel, samples };
}
