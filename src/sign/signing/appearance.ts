import { latin1Bytes } from "../../base/bytes.ts";
import { getDict, getNumber, getRectangle, type ObjectSink, type PDFDict, type PdfFile, put } from "../../pdf/mod.ts";
import { hasArea } from "../signature_fields.ts";

/** Draws a signature's picture in a box of points whose origin is its lower left; both results are PDF syntax. */
export type DrawSignature = (
  sink: ObjectSink,
  box: { width: number; height: number },
) => Promise<{ content: string; resources: string }>;

/** Counter-clockwise by quarter turns, as /MK /R counts. */
const TURNS = [[1, 0, 0, 1], [0, 1, -1, 0], [-1, 0, 0, -1], [0, -1, 1, 0]];

/** An invisible widget gets an empty appearance, which PDF/A-1 asks even of it. */
export async function setAppearance(file: PdfFile, widget: PDFDict, draw?: DrawSignature): Promise<void> {
  const [left, bottom, right, top] = getRectangle(widget, "Rect") ?? [0, 0, 0, 0];
  const turns = Math.trunc((getNumber(getDict(widget, "MK"), "R") ?? 0) / 90) & 3;
  // An appearance is scaled to fill its rectangle, so it is drawn in true points whatever the page's unit.
  const unit = getNumber(getDict(widget, "P"), "UserUnit") || 1;
  const sides = [right - left, top - bottom].map((side) => side * unit);
  const [width, height] = turns % 2 === 0 ? sides : sides.toReversed();
  const { content, resources } = draw && hasArea(widget)
    ? await draw(file, { width, height })
    : { content: "", resources: "<<>>" };
  const form = {
    Type: "XObject",
    Subtype: "Form",
    BBox: [0, 0, width, height],
    Matrix: turns === 0 ? undefined : [...TURNS[turns], 0, 0],
    Resources: file.parse(resources),
  };
  put(widget, "AP", { N: file.add(file.makeStream(form, latin1Bytes(content))) });
}
