// Redaction annotations (ISO 32000-2, 12.5.6.23): they mark content for removal, and remove nothing themselves.
import { Failure } from "../../base/failure.ts";
import { getNumbers, getRectangle, getText, type PDFDict } from "../../pdf/mod.ts";
import { type Bounds, boundsOf } from "../content/geometry.ts";
import type { Job, OpenFile } from "../job.ts";
import { annotationsOf, removeAnnotations, subtypeOf } from "../objects/annotations.ts";
import { shownBox } from "../content/page_space.ts";
import { type Area, MARK } from "./targets.ts";
import { pageList } from "./warnings.ts";

function boundsMarked(mark: PDFDict, pageIndex: number): Bounds[] {
  const points = getNumbers(mark, "QuadPoints") ?? [];
  if (points.length > 0 && points.length % 8 === 0) {
    return Array.from(
      { length: points.length / 8 },
      (_, quad) => boundsOf([0, 2, 4, 6].map((at) => [points[8 * quad + at], points[8 * quad + at + 1]])),
    );
  }
  const rectangle = getRectangle(mark, "Rect");
  if (rectangle) return [rectangle];
  throw new Failure(
    `a redaction mark on page ${pageIndex + 1} does not say what it covers`,
    "delete it or draw it again in the program that made it",
  );
}

/** Takes the marks out of the file, and gives what they marked. */
export function takePendingMarks(job: Job, { file, pages }: OpenFile): Area[] {
  const marks = pages.flatMap((page, pageIndex) =>
    annotationsOf(page).filter((annotation) => subtypeOf(annotation) === "Redact").map((dict) => ({ dict, pageIndex }))
  );
  const areas = marks.flatMap(({ dict, pageIndex }) =>
    boundsMarked(dict, pageIndex).map((bounds) => ({
      pageIndex,
      box: shownBox(pages[pageIndex], bounds),
      target: MARK,
    }))
  );
  const labelled = new Set(marks.filter(({ dict }) => getText(dict, "OverlayText")).map(({ pageIndex }) => pageIndex));
  if (labelled.size > 0) {
    job.warn(`the redaction marks on ${pageList([...labelled])} became plain black boxes, without their overlay text`);
  }
  removeAnnotations(file, pages, marks.map(({ dict }) => dict));
  return areas;
}
