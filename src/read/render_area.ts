import { Failure } from "../base/failure.ts";
import { type Box, heightOf, type Matrix, touches, widthOf } from "../model/box.ts";
import type { GreyPicture } from "../model/recognition.ts";
import type { Document } from "./document.ts";
import { type Page, withPage } from "./page.ts";
import { IMAGE, objectMatrix, TEXT } from "./page_objects.ts";
import { listPaintedObjects, type PaintedObject } from "./painted_objects.ts";

/** Part of a page in pixels. */
export interface Rendering extends GreyPicture {
  /** From its pixels to the page as shown. */
  toShown: Matrix;
}

export interface AreaOptions {
  /** Pixels to a point. */
  scale: number;
  /** The objects to leave out. */
  without?: readonly number[];
  /** Draws annotations too, and gives four bytes a pixel: blue, green, red and one to spare. */
  asSeen?: boolean;
}

// FPDFBitmap_* and the flags of FPDF_RenderPageBitmap in fpdfview.h.
const [GREY, BGRX, ANNOTATIONS] = [1, 3, 0x01];
const WHITE = 0xffffffff;

/** Pixels to a point: 300 dpi, which Tesseract was trained on. */
const USUAL_SCALE = 300 / 72;
/** An A4 page at that resolution, and an A1 sheet. */
const [USUAL_PIXELS, MOST_PIXELS] = [9_000_000, 70_000_000];

export function scaleFor(area: Box, pixels: number): number {
  return Math.sqrt(pixels / (widthOf(area) * heightOf(area)));
}

export function renderArea(page: Page, area: Box, { scale, without = [], asSeen }: AreaOptions): Rendering {
  const { pdfium, handle } = page, { api } = pdfium;
  const [left, top, right, bottom, pageWidth, pageHeight] = [
    area.left,
    area.top,
    area.right,
    area.bottom,
    page.width,
    page.height,
  ]
    .map((length) => Math.round(length * scale));
  const width = Math.max(1, right - left), height = Math.max(1, bottom - top), rowBytes = asSeen ? 4 * width : width;
  // The bitmap, and one more for a transparent layer.
  pdfium.guards.allow(8 * width * height);
  const bitmap = api.FPDFBitmap_CreateEx(width, height, asSeen ? BGRX : GREY, 0, 0);
  if (!bitmap) throw new Failure("the page needs more memory than the reading engine has");
  try {
    for (const object of without) api.FPDFPageObj_SetIsActive(object, 0);
    api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    api.FPDF_RenderPageBitmap(bitmap, handle, -left, -top, pageWidth, pageHeight, 0, asSeen ? ANNOTATIONS : 0);
    for (const object of without) api.FPDFPageObj_SetIsActive(object, 1);
    const stride = api.FPDFBitmap_GetStride(bitmap), pixels = api.FPDFBitmap_GetBuffer(bitmap);
    const data = new Uint8Array(rowBytes * height);
    for (let row = 0; row < height; row++) data.set(pdfium.heap(pixels + row * stride, rowBytes), row * rowBytes);
    const [across, down] = [page.width / pageWidth, page.height / pageHeight];
    return { width, height, data, toShown: [across, 0, 0, down, left * across, top * down] };
  } finally {
    api.FPDFBitmap_Destroy(bitmap);
  }
}

/** A picture's own pixels to a point, in the direction in which it has more. */
function scaleOfImage({ pdfium }: Page, { object, toShown }: PaintedObject): number {
  const [a, b, c, d] = objectMatrix(pdfium, object, toShown), { out } = pdfium;
  if (!pdfium.api.FPDFImageObj_GetImagePixelSize(object, out, out + 4)) return 0;
  return Math.max(pdfium.outInt() / Math.hypot(a, b), pdfium.view.getInt32(out + 4, true) / Math.hypot(c, d));
}

/** An area for recognition: pixel for pixel as its picture is, unless that is needlessly fine. */
export function renderScan(document: Document, index: number, area: Box, { withText = false } = {}): Rendering {
  return withPage(document, index, (page) => {
    const painted = listPaintedObjects(page);
    const within = painted.filter(({ type, box }) => (type !== TEXT || withText) && touches(box, area));
    const own = within.filter(({ type, box }) =>
      type === IMAGE && Math.max(widthOf(box) / widthOf(area), heightOf(box) / heightOf(area)) > 0.1
    )
      .reduce((finest, image) => Math.max(finest, scaleOfImage(page, image)), 0);
    const usual = Math.min(USUAL_SCALE, scaleFor(area, MOST_PIXELS)),
      fine = Math.max(usual, scaleFor(area, USUAL_PIXELS));
    // Letters that are drawn as shapes have no resolution of their own.
    const least = own === 0
      ? usual
      : within.some(({ type }) => type !== IMAGE)
      ? Math.min(usual, scaleFor(area, USUAL_PIXELS))
      : 0;
    const scale = own > 1.2 * fine ? fine : Math.max(own, least);
    const without = withText ? [] : painted.filter(({ type }) => type === TEXT).map(({ object }) => object);
    return renderArea(page, area, { scale, without });
  });
}
