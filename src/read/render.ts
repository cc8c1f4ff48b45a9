import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { pointsToMm } from "../base/units.ts";
import { type Box, heightOf, intersect, widthOf } from "../model/box.ts";
import { type Document, openDocument } from "./document.ts";
import { type Page, withPage } from "./page.ts";
import type { Pdfium } from "./pdfium.ts";

export interface RenderOptions {
  dpi: number;
  /** Lowers the resolution, if need be, so that neither side has more pixels than this. */
  longestSide?: number;
  /** Leaves out form fields and other annotations. */
  contentOnly?: boolean;
  /** Only this part of the page. */
  area?: Box;
  /** A PDF whose first page is drawn over this one. */
  overlay?: Uint8Array;
  format: "rgba" | "png";
}

export interface Picture {
  width: number;
  height: number;
  dpi: number;
  /** A PNG file, or four bytes a pixel in rows from the top; the paper is white. */
  data: Uint8Array<ArrayBuffer>;
}

// Flags of FPDF_RenderPageBitmap in fpdfview.h.
const ANNOTATIONS = 0x01;
const RGB_ORDER = 0x10;
const WHITE = 0xffffffff;
const PNG_COMPRESSION = 4;

function areaOf({ width, height }: Page, { area }: RenderOptions): Box {
  const whole = { left: 0, top: 0, right: width, bottom: height }, shown = intersect(whole, area ?? whole);
  if (widthOf(shown) > 0 && heightOf(shown) > 0) return shown;
  const [across, down] = [width, height].map((side) => Math.round(pointsToMm(side)));
  throw new Failure(`the area is empty or lies outside the page, which is ${across} x ${down} mm`);
}

function measure(area: Box, options: RenderOptions): Omit<Picture, "data"> {
  const longest = Math.max(widthOf(area), heightOf(area));
  const dpi = Math.min(options.dpi, (options.longestSide ?? Infinity) * 72 / longest);
  const [width, height] = [widthOf(area), heightOf(area)].map((side) => Math.max(1, Math.round(side * dpi / 72)));
  if (width * height > LIMITS.imagePixels) {
    const most = Math.floor(72 * Math.sqrt(LIMITS.imagePixels / (widthOf(area) * heightOf(area))));
    throw new Failure(
      `at ${dpi} dpi the page has ${width} x ${height} pixels, past the limit of ${
        LIMITS.imagePixels / 1e6
      } megapixels`,
      `use a dpi of ${most} or less`,
    );
  }
  return { width, height, dpi };
}

export function encodePng(pdfium: Pdfium, pixels: number, width: number, height: number): Uint8Array<ArrayBuffer> {
  const length = pdfium.api.EPDF_PNG_EncodeRGBA(pixels, width, height, 4 * width, PNG_COMPRESSION, pdfium.out);
  if (!length) throw new Failure("the picture is too large to encode", "use a lower dpi");
  const pointer = pdfium.outInt();
  const png = pdfium.heap(pointer, length).slice();
  pdfium.api.free(pointer);
  return png;
}

function drawOverlay(pdfium: Pdfium, bytes: Uint8Array, bitmap: number, placing: number[]): void {
  const overlay = openDocument(pdfium, { bytes });
  try {
    withPage(overlay, 0, ({ handle }) => pdfium.api.FPDF_RenderPageBitmap(bitmap, handle, ...placing));
  } finally {
    overlay.close();
  }
}

export function render(document: Document, index: number, options: RenderOptions): Picture {
  const { pdfium } = document, { api } = pdfium;
  const form = options.contentOnly ? 0 : document.form();
  return withPage(document, index, (page) => {
    const area = areaOf(page, options), { width, height, dpi } = measure(area, options);
    // The bitmap, and one more for a transparent layer or the PNG.
    pdfium.guards.allow(8 * width * height);
    const bitmap = api.FPDFBitmap_Create(width, height, 1);
    if (!bitmap) throw new Failure("the picture needs more memory than the reading engine has", "use a lower dpi");
    try {
      const sheet = [-area.left, -area.top, page.width, page.height].map((length) =>
        Math.round(length * dpi / 72) || Math.sign(length)
      );
      const placing = [...sheet, 0, RGB_ORDER | (options.contentOnly ? 0 : ANNOTATIONS)];
      api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
      if (form) api.FORM_OnAfterLoadPage(page.handle, form);
      api.FPDF_RenderPageBitmap(bitmap, page.handle, ...placing);
      if (form) {
        api.FPDF_FFLDraw(form, bitmap, page.handle, ...placing);
        api.FORM_OnBeforeClosePage(page.handle, form);
      }
      if (options.overlay) drawOverlay(pdfium, options.overlay, bitmap, placing);
      const pixels = api.FPDFBitmap_GetBuffer(bitmap);
      const data = options.format === "png"
        ? encodePng(pdfium, pixels, width, height)
        : pdfium.heap(pixels, 4 * width * height).slice();
      return { width, height, dpi, data };
    } finally {
      api.FPDFBitmap_Destroy(bitmap);
    }
  });
}
