import { holdsMiddleOf } from "../../model/box.ts";
import { readPdf } from "../../read/mod.ts";
import type { Job } from "../job.ts";
import { edgesOf, type PageEdges } from "./page_breaks.ts";
import type { Survivor } from "./redaction_pass.ts";
import type { Area, Finder } from "./targets.ts";

export interface ReadBack {
  survivors: Survivor[];
  /** The pages on which much of the text is in a font that does not say which characters it shows. */
  unreadable: number[];
  pageEdges: PageEdges[];
}

/** Reads an output with PDFium, as the reading tools would. The areas are by page index. */
export function readBack(job: Job, bytes: Uint8Array, finder: Finder, areas: Map<number, Area[]>): Promise<ReadBack> {
  return readPdf(job, { bytes, name: "the redacted PDF" }, async (pdf) => {
    const read: ReadBack = { survivors: [], unreadable: [], pageEdges: [] };
    for await (const page of pdf.pages()) {
      const pageIndex = page.index;
      const { text, matches } = finder.onPage(page);
      for (const match of matches) read.survivors.push({ ...match, pageIndex });
      for (const { box } of areas.get(pageIndex) ?? []) {
        const left = page.glyphs.filter((glyph) => !glyph.style.annotation && holdsMiddleOf(box, glyph));
        if (left.length === 0) continue;
        read.survivors.push({ pageIndex, target: "area", text: left.map((glyph) => glyph.text).join(""), boxes: left });
      }
      if (page.unmappedGlyphs > page.glyphs.length / 10) read.unreadable.push(pageIndex);
      read.pageEdges.push(edgesOf(text));
    }
    return read;
  });
}
