// Redaction of what pictures spell. The places that OCR finds go as areas, and the result is recognised again.
import { type Box, enclose } from "../../model/box.ts";
import type { Glyph, GlyphStyle } from "../../model/page_content.ts";
import { LOW_CONFIDENCE } from "../../model/recognition.ts";
import { type Ocr, withRecognition } from "../../ocr/mod.ts";
import { type PdfInput, readPdf } from "../../read/mod.ts";
import type { Job } from "../job.ts";
import { redactPdf, refusal } from "./redact_pdf.ts";
import { driftIn } from "./scans.ts";
import type { Area, Finder, Redaction, Sighting, Targets } from "./targets.ts";
import { lookalikeWarnings, pageList } from "./warnings.ts";

const MOST_ROUNDS = 3;
/** In ems. */
const MARGIN = 0.12;

/** OCR knows where a word is, not where its letters are, so a part of a word takes some of the rest along. */
function withReach(first: number, last: number, glyphs: readonly Glyph[]): Glyph[] {
  let [start, end] = [first, last + 1];
  while (!glyphs[start].afterSpace) start--;
  while (glyphs[end] && !glyphs[end].afterSpace) end++;
  const reach = driftIn(end - start, glyphs[first].text);
  return glyphs.slice(Math.max(start, first - reach), Math.min(end, last + 1 + reach));
}

/** One a line. */
function boxesOver(sighting: Sighting, lines: WeakMap<GlyphStyle, Glyph[]>): Box[] {
  const read = sighting.glyphs.filter(({ style }) => style.recognized);
  // Putting glyphs in order may copy them, but keeps their style, which each recognised line has of its own.
  return [...Map.groupBy(read, ({ style }) => style)].map(([style, line]) => {
    const glyphs = lines.get(style)!;
    const indexes = [...glyphs.keys()].filter((i) => line.some(({ x, y }) => x === glyphs[i].x && y === glyphs[i].y));
    const { left, top, right, bottom } = enclose(withReach(indexes[0], indexes.at(-1)!, glyphs));
    const margin = MARGIN * style.size;
    return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
  });
}

interface Search {
  areas: Required<Area>[];
  /** Of the pages that were recognised, by index. */
  pages: Map<number, { text: string; confidence?: number }>;
}

/** Reads a scan even if it has a layer of recognised text, which may lack the very words that are to go. */
function searchScans(job: Job, ocr: Ocr, input: PdfInput, finder: Finder, only?: ReadonlySet<number>): Promise<Search> {
  return readPdf(job, input, async (reader) => {
    const search = finder.onPages({ learns: true }), found: Search = { areas: [], pages: new Map() };
    const lines = new WeakMap<GlyphStyle, Glyph[]>();
    const scans = ocr(reader, { again: true, only: ({ index }) => only?.has(index) ?? true });
    for await (const { page, recognition } of scans.pages()) {
      const bare = { ...page, glyphs: page.glyphs.filter(({ style }) => !style.recognized && !style.hidden) };
      const read = recognition ? withRecognition(bare, recognition) : bare, { text, sightings } = search(read);
      if (recognition) found.pages.set(page.index, { text, confidence: recognition.confidence });
      for (const [style, line] of Map.groupBy(read.glyphs, ({ style }) => style)) lines.set(style, line);
      for (const sighting of sightings) {
        const { pageIndex, target, text } = sighting;
        for (const box of boxesOver(sighting, lines)) found.areas.push({ pageIndex, target, text, box });
      }
    }
    return found;
  });
}

/** As `redactPdf`. Gives no PDF in which OCR still reads a target. */
export async function redactScans(
  job: Job,
  ocr: Ocr,
  input: PdfInput,
  targets: Targets,
): Promise<{ bytes: Uint8Array; redactions: Redaction[] }> {
  const { areas, pages } = await searchScans(job, ocr, input, targets.finder), recognized = new Set(pages.keys());
  const unsure = [...pages.keys()].filter((index) => (pages.get(index)!.confidence ?? Infinity) < LOW_CONFIDENCE);
  if (unsure.length > 0) {
    job.warn(`OCR read ${pageList(unsure)} with low confidence, and may well have missed a target`);
  }
  for (let round = 1;; round++) {
    // Each round starts from the input, so only the last one's warnings count.
    const warnings: string[] = [], quiet = { ...job, warn: (warning: string) => void warnings.push(warning) };
    const result = await redactPdf(quiet, input, { ...targets, areas: [...targets.areas, ...areas], recognized });
    const changed = new Set(result.redactions.flatMap(({ pageIndex }) => pageIndex ?? []));
    const left = await searchScans(
      job,
      ocr,
      { bytes: result.bytes, name: "the redacted PDF", password: input.password },
      targets.finder,
      changed,
    );
    if (left.areas.length === 0) {
      const lookalikes = targets.finder.lookalikes(result.redactions);
      for (const [pageIndex, { text }] of new Map([...pages, ...left.pages])) lookalikes.note(text, pageIndex);
      for (const warning of new Set([...warnings, ...lookalikeWarnings(lookalikes.all())])) job.warn(warning);
      return result;
    }
    if (round === MOST_ROUNDS) throw refusal(left.areas[0]);
    areas.push(...left.areas);
  }
}
