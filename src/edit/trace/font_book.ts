import { latin1Bytes, toHex } from "../../base/bytes.ts";
import { getName, PDFDict, type PdfFile, type PDFObject } from "../../pdf/mod.ts";
import { type RawCharacter, type ReadCall, readPdf } from "../../read/mod.ts";
import type { Bounds } from "../content/geometry.ts";
import type { CodeFacts, Font } from "../content/text_state.ts";
import { codeSpaceOf, statedAdvances } from "./font_codes.ts";
import { ProbeFile } from "../objects/probe_file.ts";

interface Entry extends Font {
  dict: PDFDict;
  /** Every code that has been asked about. */
  known: Map<string, CodeFacts>;
  /** How often each was asked about before it was studied. */
  uses: Map<string, number>;
}

const HELVETICA = { Type: "Font", Subtype: "Type1", BaseFont: "Helvetica" };
const UNKNOWN: CodeFacts = { text: "", advance: 0, cell: [0, 0, 0, 0], ink: [0, 0, 0, 0] };

// Each code has a row of the probe, and then a marker, whose place gives the advance. The code is shown twice, spaced
// out, because PDFium passes over text of no width.
const SIZE = 100;
const SPACING = 2;
const ROW_PITCH = 2000;
const ROWS_PER_PAGE = 100;

function probeRows(font: Entry, codes: readonly string[]): string {
  const shift = (font.vertical ? 1000 : -1000) * SPACING;
  const rows = codes.map((code, row) => {
    const shown = `<${toHex(latin1Bytes(code))}>`;
    return `1 0 0 1 0 ${
      row * ROW_PITCH
    } Tm /Probe ${SIZE} Tf [${shown} ${shift} ${shown} ${shift}] TJ /Marker ${SIZE} Tf (x) Tj`;
  });
  return `BT ${rows.join("\n")} ET`;
}

interface Sighting {
  text: string;
  advance: number;
  ink?: Bounds;
}

function readRow(characters: RawCharacter[], row: number, vertical: boolean): Sighting {
  const base = row * ROW_PITCH;
  const along = ({ x, y }: RawCharacter): number => (vertical ? base - y : x) / SIZE;
  const sorted = characters.toSorted((a, b) => along(a) - along(b));
  const marker = sorted.pop();
  const distance = marker ? Math.round((along(marker) / 2 - SPACING) * 1000) / 1000 : 0;
  const advance = vertical ? -distance : distance;
  const own = sorted.filter((character) => along(character) === along(sorted[0]));
  const text = own.map((character) => character.text).join("");
  if (!text.trim()) return { text: " ", advance };
  const [left, bottom, right, top] = own[0].ink;
  return {
    text,
    advance,
    ink: right > left ? [left / SIZE, (bottom - base) / SIZE, right / SIZE, (top - base) / SIZE] : undefined,
  };
}

/** The height of the font's em in text space: 1, except that a Type 3 font picks its own scale. */
function emOf(font: Entry, sightings: Iterable<Sighting>): number {
  if (getName(font.dict, "Subtype") !== "Type3") return 1;
  let em = 0;
  for (const { ink, advance } of sightings) em = Math.max(em, advance, ink ? ink[3] - ink[1] : 0);
  return em || 1;
}

function learn(font: Entry, sightings: Map<string, Sighting>): void {
  const stated = statedAdvances(font.dict, font.vertical);
  const em = emOf(font, sightings.values());
  for (const [code, { text, ink, advance: seen }] of sightings) {
    // PDFium rounds widths to whole thousandths, so the dictionary comes first.
    const advance = stated(code) ?? seen;
    const cell: Bounds = font.vertical ? [-0.5, advance, 0.5, 0] : [0, -0.2 * em, advance, 0.8 * em];
    font.known.set(code, { text, advance, cell, ink: ink ?? cell });
  }
}

/**
 * The fonts of a file. Encodings, CMaps and font programs are left to PDFium: the book notes each code that it is
 * asked about, and `study` has PDFium read them all from a small file made for the purpose.
 */
export class FontBook {
  private readonly fonts = new Map<PDFDict, Entry>();
  /** Viewers show Helvetica where a font is missing. */
  private readonly fallback: PDFDict;

  constructor(private readonly file: PdfFile) {
    this.fallback = file.makeDict(HELVETICA);
  }

  font(object: PDFObject | undefined): Font {
    const dict = object instanceof PDFDict ? object : this.fallback;
    if (!this.fonts.has(dict)) {
      const { vertical, lengthAt } = codeSpaceOf(dict);
      const known = new Map<string, CodeFacts>(), uses = new Map<string, number>();
      const codes = (bytes: string): string[] => {
        const split: string[] = [];
        for (let at = 0; at < bytes.length;) split.push(bytes.slice(at, at += lengthAt(bytes, at)));
        return split;
      };
      const facts = (code: string): CodeFacts => {
        const found = known.get(code) ?? UNKNOWN;
        if (found !== UNKNOWN) return found;
        known.set(code, UNKNOWN);
        uses.set(code, (uses.get(code) ?? 0) + 1);
        return UNKNOWN;
      };
      this.fonts.set(dict, { dict, vertical, known, uses, codes, facts });
    }
    return this.fonts.get(dict)!;
  }

  all(): Font[] {
    return [...this.fonts.values()];
  }

  /** How often the survey met each code. */
  usesOf(font: Font): Map<string, number> {
    return new Map((font as Entry).uses);
  }

  dictOf(font: Font): PDFDict {
    return (font as Entry).dict;
  }

  /** The codes of a font that have been asked about, each with its text once it has been studied. */
  codesOf(font: PDFDict): Map<string, string> {
    return new Map(this.fonts.get(font)?.known.entries().map(([code, { text }]) => [code, text]));
  }

  async study(call: ReadCall): Promise<void> {
    const probe = new ProbeFile(this.file);
    const sheets = [...this.fonts.values()].filter(({ known }) => known.size > 0).map((font) => {
      const codes = [...font.known.keys()];
      const resources = { Font: { Probe: probe.file.add(probe.copy(font.dict)), Marker: HELVETICA } };
      const pages = [];
      for (let first = 0; first < codes.length; first += ROWS_PER_PAGE) {
        const rows = codes.slice(first, first + ROWS_PER_PAGE);
        pages.push({ rows, index: probe.addPage(SIZE, SIZE, resources, probeRows(font, rows)) });
      }
      return { font, pages };
    });
    if (sheets.length === 0) return;
    await readPdf(call, { bytes: probe.bytes() }, async (pdf) => {
      for (const { font, pages } of sheets) {
        const sightings = new Map<string, Sighting>();
        for (const { rows, index } of pages) {
          const byRow = Map.groupBy(await pdf.rawCharacters(index), ({ y }) => Math.round(y / ROW_PITCH));
          rows.forEach((code, row) => sightings.set(code, readRow(byRow.get(row) ?? [], row, font.vertical)));
        }
        learn(font, sightings);
      }
    });
  }
}
