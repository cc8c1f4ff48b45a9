import { DocumentLines } from "../../../analyze/compare/document_lines.ts";
import { type Drawn, linesDrawnOn } from "../../../analyze/compare/pictures.ts";
import { findFigures } from "../../../analyze/figures.ts";
import { sha256 } from "../../../base/bytes.ts";
import type { Context } from "../../../executor/tool.ts";
import type { PdfReader } from "../../../read/mod.ts";
import { TextGaps } from "../text_gaps.ts";

/** One of the two documents. */
export interface Version extends Drawn {
  name: string;
  lines: DocumentLines;
}

async function fingerprintOf(reader: PdfReader, index: number): Promise<string> {
  const { data } = await reader.render(index, { dpi: 72, longestSide: 1000, format: "rgba" });
  return (await sha256(data)).slice(0, 12);
}

export async function readVersion(reader: PdfReader, name: string, context: Context): Promise<Version> {
  const version: Version = { name, lines: new DocumentLines(), pictures: [], pages: [] }, gaps = new TextGaps();
  for await (const page of reader.pages()) {
    version.lines.add(page);
    version.pages.push(linesDrawnOn(page));
    if (["scan", "illegible"].includes(gaps.note(page) ?? "")) {
      version.lines.addPicture(page, await fingerprintOf(reader, page.index));
      continue;
    }
    const boxes = findFigures(page), likenesses = boxes.length > 0 ? await reader.likenesses(page.index, boxes) : [];
    boxes.forEach((box, i) => version.pictures.push({ pageIndex: page.index, box, likeness: likenesses[i] }));
  }
  gaps.warn(context, "what differs there cannot be said", name);
  return version;
}
