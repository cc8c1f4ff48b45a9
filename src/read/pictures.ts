// The pictures on a page: as files, and as small likenesses to compare.
import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { type Box, heightOf, widthOf } from "../model/box.ts";
import type { Document } from "./document.ts";
import { type Page, withPage } from "./page.ts";
import { IMAGE, TEXT } from "./page_objects.ts";
import { listPaintedObjects } from "./painted_objects.ts";
import type { Pdfium } from "./pdfium.ts";
import { encodePng } from "./render.ts";

export interface ImageFile {
  extension: "jpg" | "jp2" | "png";
  width: number;
  height: number;
  /** None for one that is damaged, or past the limit. */
  bytes?: Uint8Array<ArrayBuffer>;
}

/** The codecs whose streams are files as they stand. */
const OWN_FORMATS: Record<string, ImageFile["extension"]> = { DCTDecode: "jpg", DCT: "jpg", JPXDecode: "jp2" };
const WHITE = 0xffffffff;
const LIKENESS_SIDE = 96;

/** Floats for the call that follows. */
function putFloats(pdfium: Pdfium, at: number, values: number[]): number {
  values.forEach((value, i) => pdfium.view.setFloat32(at + 4 * i, value, true));
  return at;
}

/** Pixel for pixel, with its colours worked out and its mask as transparency. */
function asPng(
  { pdfium, handle }: Page,
  document: number,
  image: number,
  width: number,
  height: number,
): ImageFile["bytes"] {
  const { api } = pdfium;
  if (width * height > LIMITS.imagePixels) return undefined;
  pdfium.guards.allow(12 * width * height);
  api.FPDFPageObj_SetMatrix(image, putFloats(pdfium, pdfium.out, [width, 0, 0, height, 0, 0]));
  const bitmap = api.FPDFImageObj_GetRenderedBitmap(document, handle, image);
  if (!bitmap) return undefined;
  try {
    const pointer = api.FPDFBitmap_GetBuffer(bitmap), pixels = pdfium.heap(pointer, 4 * width * height);
    for (let at = 0; at < pixels.length; at += 4) {
      const blue = pixels[at];
      pixels[at] = pixels[at + 2];
      pixels[at + 2] = blue;
    }
    return encodePng(pdfium, pointer, width, height);
  } finally {
    api.FPDFBitmap_Destroy(bitmap);
  }
}

export function imageFiles(document: Document, index: number): ImageFile[] {
  return withPage(document, index, (page) => {
    const { pdfium } = page, { api, out } = pdfium;
    return listPaintedObjects(page).filter(({ type }) => type === IMAGE).map(({ object }) => {
      const last = api.FPDFImageObj_GetImageFilterCount(object) - 1;
      const codec = pdfium.narrowText((...into) => api.FPDFImageObj_GetImageFilter(object, last, ...into));
      if (!api.FPDFImageObj_GetImagePixelSize(object, out, out + 4)) return { extension: "png", width: 0, height: 0 };
      const width = pdfium.outInt(), height = pdfium.view.getInt32(out + 4, true);
      const extension = Object.hasOwn(OWN_FORMATS, codec) ? OWN_FORMATS[codec] : "png";
      const bytes = extension === "png"
        ? asPng(page, document.handle, object, width, height)
        : pdfium.bytes((...into) => api.FPDFImageObj_GetImageDataDecoded(object, ...into));
      return { extension, width, height, bytes };
    });
  });
}

/** Each area without its text, stretched to the same small square: four bytes a pixel. */
export function likenesses(document: Document, index: number, areas: Box[]): Uint8Array<ArrayBuffer>[] {
  return withPage(document, index, (page) => {
    const { pdfium, handle } = page, { api, out } = pdfium, side = LIKENESS_SIDE;
    for (const { type, object } of listPaintedObjects(page)) if (type === TEXT) api.FPDFPageObj_SetIsActive(object, 0);
    const bitmap = api.FPDFBitmap_Create(side, side, 0), unit = page.width / api.FPDF_GetPageWidthF(handle);
    if (!bitmap) throw new Failure("the page needs more memory than the reading engine has");
    try {
      return areas.map((area) => {
        const [across, down] = [side / widthOf(area), side / heightOf(area)];
        api.FPDFBitmap_FillRect(bitmap, 0, 0, side, side, WHITE);
        const matrix = putFloats(pdfium, out, [
          unit * across,
          0,
          0,
          unit * down,
          -area.left * across,
          -area.top * down,
        ]);
        api.FPDF_RenderPageBitmapWithMatrix(bitmap, handle, matrix, putFloats(pdfium, out + 24, [0, 0, side, side]), 0);
        return pdfium.heap(api.FPDFBitmap_GetBuffer(bitmap), 4 * side * side).slice();
      });
    } finally {
      api.FPDFBitmap_Destroy(bitmap);
    }
  });
}
