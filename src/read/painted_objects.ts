import { type Box, enclose, intersect, type Matrix, transformBox } from "../model/box.ts";
import type { Page } from "./page.ts";
import { boundsOf, FORM, marksOf, nameOfMark, objectMatrix, PATH } from "./page_objects.ts";
import type { Pdfium } from "./pdfium.ts";

/** What an object takes over from the form XObjects that it is drawn in. */
interface Setting {
  toShown: Matrix;
  clip?: Box;
  opacity: number;
  inForm: boolean;
  /** Marked as optional content, which may be switched off. */
  inLayer: boolean;
}

export interface PaintedObject extends Setting {
  object: number;
  type: number;
  box: Box;
}

/** Red, green, blue and alpha, from 0 to 255. */
export function colorOf(pdfium: Pdfium, object: number, stroked = false): number[] | undefined {
  const { api, out } = pdfium, get = stroked ? api.FPDFPageObj_GetStrokeColor : api.FPDFPageObj_GetFillColor;
  if (!get(object, out, out + 4, out + 8, out + 12)) return undefined;
  const { view } = pdfium;
  return [view.getUint8(out), view.getUint8(out + 4), view.getUint8(out + 8), view.getUint8(out + 12)];
}

/** The box around what the clipping paths leave. */
function clipOf(pdfium: Pdfium, object: number, { toShown, clip }: Setting): Box | undefined {
  const { api, out } = pdfium, paths = api.FPDFPageObj_GetClipPath(object);
  for (let path = 0, count = paths && api.FPDFClipPath_CountPaths(paths); path < count; path++) {
    const points = Array.from({ length: api.FPDFClipPath_CountPathSegments(paths, path) }, (_, i) => {
      api.FPDFPathSegment_GetPoint(api.FPDFClipPath_GetPathSegment(paths, path, i), out, out + 4);
      const [x, y] = [pdfium.outFloat(0), pdfium.outFloat(1)];
      return { left: x, top: y, right: x, bottom: y };
    });
    const box = transformBox(enclose(points), toShown);
    if (points.length > 0) clip = clip ? intersect(clip, box) : box;
  }
  return clip;
}

/** Text, paths, pictures and shadings in the order of painting, with those of form XObjects in their place. */
export function listPaintedObjects({ pdfium, handle, toShown }: Page): PaintedObject[] {
  const { api } = pdfium, painted: PaintedObject[] = [];
  const layers = new Map<number, boolean>();

  function isLayer(mark: number): boolean {
    if (!layers.has(mark)) layers.set(mark, nameOfMark(pdfium, mark) === "OC");
    return layers.get(mark)!;
  }

  function visit(object: number, outer: Setting): void {
    const type = api.FPDFPageObj_GetType(object), { toShown, opacity, inForm } = outer;
    const clip = type === PATH ? outer.clip : clipOf(pdfium, object, outer);
    const inLayer = outer.inLayer || marksOf(pdfium, object).some(isLayer);
    if (type !== FORM) {
      painted.push({ object, type, box: boundsOf(pdfium, object, toShown), toShown, clip, opacity, inForm, inLayer });
      return;
    }
    const inner = {
      toShown: objectMatrix(pdfium, object, toShown),
      clip,
      opacity: opacity * (colorOf(pdfium, object)?.[3] ?? 255) / 255,
      inForm: true,
      inLayer,
    };
    for (let i = 0, count = api.FPDFFormObj_CountObjects(object); i < count; i++) {
      visit(api.FPDFFormObj_GetObject(object, i), inner);
    }
  }

  const page = { toShown, opacity: 1, inForm: false, inLayer: false };
  for (let i = 0, count = api.FPDFPage_CountObjects(handle); i < count; i++) {
    visit(api.FPDFPage_GetObject(handle, i), page);
  }
  return painted;
}
