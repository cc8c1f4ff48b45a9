import { Failure } from "../base/failure.ts";
import type { Matrix } from "../model/box.ts";
import type { Document } from "./document.ts";
import type { Pdfium } from "./pdfium.ts";

export interface Page {
  pdfium: Pdfium;
  handle: number;
  /** In points, as shown: cropped and rotated. */
  width: number;
  height: number;
  /** From user space to points from the top left of the page as shown. */
  toShown: Matrix;
}

function shownMatrix(pdfium: Pdfium, handle: number, unit: number): Matrix {
  pdfium.api.FPDF_GetPageBoundingBox(handle, pdfium.out);
  const { left, top, right, bottom } = pdfium.outRect();
  const byQuarterTurns: Matrix[] = [
    [1, 0, 0, -1, -left, top],
    [0, 1, 1, 0, -bottom, -left],
    [-1, 0, 0, 1, right, -bottom],
    [0, -1, -1, 0, top, right],
  ];
  // A page that lacks its /Type is shown all the same, but its rotation is given as -1.
  return byQuarterTurns[Math.max(0, pdfium.api.FPDFPage_GetRotation(handle))].map((entry) => entry * unit);
}

export function withPage<T>(
  document: Pick<Document, "pdfium" | "handle"> & Partial<Pick<Document, "userUnits">>,
  index: number,
  use: (page: Page) => T,
): T {
  const { pdfium } = document, { api } = pdfium;
  const handle = api.FPDF_LoadPage(document.handle, index);
  if (!handle) {
    throw new Failure(`page ${index + 1} of the PDF is missing or damaged`, "ask for other pages, or get a fresh copy");
  }
  try {
    const unit = document.userUnits?.[index] ?? 1;
    const width = unit * api.FPDF_GetPageWidthF(handle), height = unit * api.FPDF_GetPageHeightF(handle);
    return use({ pdfium, handle, width, height, toShown: shownMatrix(pdfium, handle, unit) });
  } finally {
    api.FPDF_ClosePage(handle);
  }
}
