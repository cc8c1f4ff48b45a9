import { Failure } from "../../base/failure.ts";
import { mmToPoints, pointsToMm, round } from "../../base/units.ts";
import { getNumber, type Page, type PdfFile, type Rectangle, walkPages } from "../../pdf/mod.ts";

/** Where a visible signature goes: millimetres from the top left of the page as it is shown. */
export interface Placement {
  /** From 1; the last page if left out. */
  page?: number;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
}

const DEFAULT_SIZE = { width: 70, height: 20 };
const MARGIN = 10;

/** Reads the page tree no further than that page. */
export function findPage(file: PdfFile, number?: number): Page {
  let count = 0;
  let last: Page | undefined;
  for (const page of walkPages(file)) {
    if (++count === number) return page;
    last = page;
  }
  if (!last) throw new Failure("the PDF has no pages");
  if (number !== undefined) throw new Failure(`there is no page ${number}`, `choose a page from 1 to ${count}`);
  return last;
}

/** The placement in the page's own coordinates. With no `x` or `y` it keeps to the right or the bottom margin. */
export function rectangleOn(page: Page, placement: Placement): Rectangle {
  const [left, bottom, right, top] = page.cropBox;
  const unit = getNumber(page.dict, "UserUnit") || 1;
  const sides = [right - left, top - bottom].map((side) => pointsToMm(side * unit));
  const [pageWidth, pageHeight] = page.rotate % 180 === 0 ? sides : sides.toReversed();
  const { width = DEFAULT_SIZE.width, height = DEFAULT_SIZE.height } = placement;
  const { x = Math.max(0, pageWidth - MARGIN - width), y = Math.max(0, pageHeight - MARGIN - height) } = placement;
  if (x < 0 || y < 0 || x + width > pageWidth + 0.1 || y + height > pageHeight + 0.1) {
    throw new Failure(
      `a signature of ${width} by ${height} mm at x ${round(x, 1)}, y ${round(y, 1)} leaves the page`,
      `the page is ${round(pageWidth, 1)} by ${round(pageHeight, 1)} mm`,
    );
  }
  const [x1, x2, y1, y2] = [x, x + width, y, y + height].map((mm) => mmToPoints(mm) / unit);
  const byRotation = [
    [left + x1, top - y2, left + x2, top - y1],
    [left + y1, bottom + x1, left + y2, bottom + x2],
    [right - x2, bottom + y1, right - x1, bottom + y2],
    [right - y2, top - x2, right - y1, top - x1],
  ];
  return byRotation[page.rotate / 90].map((edge) => round(edge, 3)) as Rectangle;
}
