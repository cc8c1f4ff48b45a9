import { get, getStream, type PDFObject, type PDFRawStream } from "../../pdf/mod.ts";
import { IDENTITY, multiply } from "../content/geometry.ts";
import { naming, type OpenFile, type Pacer } from "../job.ts";
import { appearancePlacement, matrixOf } from "../objects/annotations.ts";
import type { Drawing } from "../trace/drawing.ts";
import { FontBook } from "../trace/font_book.ts";
import { Sheets } from "../trace/sheets.ts";
import { Tags } from "../trace/tags.ts";
import { traceContent } from "../trace/trace_content.ts";

/** The largest that a picture is shown, along its own sides. */
export interface Shown {
  inchesWide: number;
  inchesHigh: number;
  /** It is another's transparency, whose edges JPEG would blur. */
  isMask: boolean;
}

/** Every picture that is drawn, and its soft mask; of equal ones, the first. */
export async function shownPictures(
  source: OpenFile,
  twins: ReadonlyMap<PDFObject, PDFObject>,
  pacer: Pacer,
): Promise<Map<PDFRawStream, Shown>> {
  const { file, pages } = source, sheets = new Sheets(source), found = new Map<PDFRawStream, Shown>();
  const means = { fonts: new FontBook(file), tags: new Tags(file), survey: true };
  function note(drawn: PDFRawStream, inchesWide: number, inchesHigh: number, isMask: boolean): void {
    const stream = twins.get(drawn) as PDFRawStream | undefined ?? drawn;
    const known = found.get(stream) ?? { inchesWide, inchesHigh, isMask };
    found.set(stream, {
      inchesWide: Math.max(known.inchesWide, inchesWide),
      inchesHigh: Math.max(known.inchesHigh, inchesHigh),
      isMask: known.isMask || isMask,
    });
  }
  function visit({ pictures, children }: Drawing, inchesPerUnit: number): void {
    for (const { stream, matrix: [a, b, c, d] } of pictures) {
      const mask = getStream(stream, "SMask");
      // Colours that were blended with a matte must keep the size of their mask (ISO 32000-2, 11.6.5.2).
      if (!stream || get(mask, "Matte")) continue;
      const [wide, high] = [Math.hypot(a, b) * inchesPerUnit, Math.hypot(c, d) * inchesPerUnit];
      note(stream, wide, high, false);
      if (mask) note(mask, wide, high, true);
    }
    children.forEach((child) => visit(child, inchesPerUnit));
  }
  for (const sheet of sheets) {
    await pacer.pause();
    const { kind, pageIndex = 0, annotation, owner } = sheet;
    const { root } = naming(`page ${pageIndex + 1}`, () => traceContent(sheet, means));
    sheets.note(root);
    const [a, b, c, d] = annotation
      ? multiply(matrixOf(owner), appearancePlacement(annotation, owner as PDFRawStream) ?? IDENTITY)
      : IDENTITY;
    // How large a glyph is drawn is not known here, so its pictures keep their resolution.
    const scale = kind === "glyph" || kind === "loose" ? Infinity : Math.max(Math.hypot(a, b), Math.hypot(c, d));
    visit(root, scale * pages[pageIndex].userUnit / 72);
  }
  return found;
}
