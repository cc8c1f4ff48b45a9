import { holdsMiddleOf } from "../../model/box.ts";
import { readPdf } from "../../read/mod.ts";
import type { Job } from "../job.ts";
import { AREA, type Area, type Finder, type Sighting } from "./targets.ts";

export interface ReadBack {
  sightings: Sighting[];
  /** The pages on which much of the text is in a font that does not say which characters it shows. */
  unreadable: number[];
}

interface Options {
  /** By page index. */
  areas?: Map<number, Area[]>;
  /** Is told each page's text. */
  witness?: (text: string, pageIndex: number) => void;
  learns?: boolean;
}

/** Reads a PDF with PDFium, as the reading tools would. */
export function readBack(
  job: Job,
  bytes: Uint8Array,
  finder: Finder,
  { areas, witness, learns = false }: Options,
): Promise<ReadBack> {
  return readPdf(job, { bytes, name: "the redacted PDF" }, async (pdf) => {
    const read: ReadBack = { sightings: [], unreadable: [] }, search = finder.onPages({ learns });
    for await (const page of pdf.pages()) {
      const pageIndex = page.index;
      const { text, sightings } = search(page);
      for (const sighting of sightings) read.sightings.push(sighting);
      for (const { box } of areas?.get(pageIndex) ?? []) {
        const glyphs = page.glyphs.filter((glyph) => !glyph.style.annotation && holdsMiddleOf(box, glyph));
        const left = glyphs.map((glyph) => glyph.text).join("");
        if (left) read.sightings.push({ pageIndex, target: AREA, text: left, glyphs, boxes: [box] });
      }
      if (page.unmappedGlyphs > page.glyphs.length / 10) read.unreadable.push(pageIndex);
      witness?.(text, pageIndex);
    }
    return read;
  });
}
