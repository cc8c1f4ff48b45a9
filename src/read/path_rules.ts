import { type Box, enclose, heightOf, IDENTITY, type Matrix, transformBox, widthOf } from "../model/box.ts";
import type { Pdfium } from "./pdfium.ts";

// FPDF_SEGMENT_* in fpdf_edit.h.
const [CURVE, MOVE] = [1, 2];
/** In points: how far from level a rule may be, and how thick a filled bar that still is one. */
const SLANT = 0.5;
const THICKEST_RULE = 3;

/** One stroke, thin bar or filled area. */
export interface Shape {
  box: Box;
  /** Its lines; a stroke or a bar is one. */
  edges: Box[];
  /** As 0xRRGGBB, where it is filled and has no outline. */
  fill?: number;
}

function plainFill(pdfium: Pdfium, path: number): number | undefined {
  const { api, out } = pdfium;
  api.FPDFPath_GetDrawMode(path, out + 4, out);
  if (pdfium.outInt()) return undefined;
  api.FPDFPageObj_GetFillColor(path, out, out + 4, out + 8, out + 12);
  return [0, 4, 8].reduce((colour, offset) => colour << 8 | pdfium.view.getUint32(out + offset, true), 0);
}

/** The shapes of a path that has only horizontal and vertical lines; undefined for any other path. */
export function traceShapes(pdfium: Pdfium, path: number, matrix: Matrix): Shape[] | undefined {
  const { api, out } = pdfium;
  const subpaths: Box[][] = [];
  let lastX = 0, lastY = 0;
  for (let i = 0, count = api.FPDFPath_CountSegments(path); i < count; i++) {
    const segment = api.FPDFPath_GetPathSegment(path, i);
    const type = api.FPDFPathSegment_GetType(segment);
    if (type === CURVE) return undefined;
    api.FPDFPathSegment_GetPoint(segment, out, out + 4);
    const u = pdfium.outFloat(0), v = pdfium.outFloat(1);
    const x = matrix[0] * u + matrix[2] * v + matrix[4], y = matrix[1] * u + matrix[3] * v + matrix[5];
    if (type === MOVE || i === 0) subpaths.push([]);
    else if (Math.abs(x - lastX) > SLANT && Math.abs(y - lastY) > SLANT) return undefined;
    else {
      subpaths.at(-1)!.push(transformBox({ left: lastX, top: lastY, right: x, bottom: y }, IDENTITY));
    }
    lastX = x;
    lastY = y;
  }
  const fill = plainFill(pdfium, path);
  return subpaths.filter((edges) => edges.length > 0).map((edges) => {
    const box = enclose(edges);
    return { box, edges: Math.min(widthOf(box), heightOf(box)) <= THICKEST_RULE ? [box] : edges, fill };
  });
}
