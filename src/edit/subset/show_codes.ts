// Which glyph a code shows depends on encodings, CMaps and the font's own tables. PDFium is asked, with a font in which
// each glyph is a bar whose size spells its number.
import { latin1Bytes, toHex } from "../../base/bytes.ts";
import type { PDFDict, PdfFile } from "../../pdf/mod.ts";
import { type RawCharacter, type ReadCall, readPdf } from "../../read/mod.ts";
import { ProbeFile } from "../objects/probe_file.ts";
import type { Bar } from "./font_program.ts";

/** What PDFium reads where one code is shown. */
export type Shown = RawCharacter[];

export interface Specimen {
  dict: PDFDict;
  codes: readonly string[];
}

const [SIZE, ROW_PITCH, ROWS_PER_PAGE] = [100, 2000, 100];
const MARKER = { Type: "Font", Subtype: "Type1", BaseFont: "Helvetica" };
const [BAR_STEP, BAR_TOP] = [8, 24];

export function barOf(glyph: number): Bar {
  return { right: BAR_STEP * ((glyph & 0xff) + 1), bottom: -BAR_STEP * ((glyph >> 8) + 1), top: BAR_TOP };
}

/** Undefined if no bar is shown. */
export function glyphOfBar(shown: Shown): number | undefined {
  for (const { ink, x, y } of shown) {
    const [left, bottom, right, top] = ink.map((edge, side) => Math.round((edge - (side % 2 ? y : x)) * 1000 / SIZE));
    if (left === 0 && top === BAR_TOP) {
      return (Math.round(-bottom / BAR_STEP) - 1) * 256 + Math.round(right / BAR_STEP) - 1;
    }
  }
}

/** PDFium passes over a lone space and text of no width, so the code stands twice, between markers that show its advance. */
function rowOf(code: string, row: number): string {
  const marker = `/Marker ${SIZE} Tf (x) Tj`, shown = `<${toHex(latin1Bytes(code))}>`;
  return `1 0 0 1 0 ${row * ROW_PITCH} Tm ${marker} /Probe ${SIZE} Tf [${shown} -2000 ${shown} -2000] TJ ${marker}`;
}

/** For each specimen, what each of its codes shows. */
export async function showCodes(call: ReadCall, file: PdfFile, specimens: readonly Specimen[]): Promise<Shown[][]> {
  const probe = new ProbeFile(file);
  const pages = specimens.flatMap(({ dict, codes }, specimen) => {
    const resources = { Font: { Probe: probe.file.add(probe.copy(dict)), Marker: MARKER } };
    return Array.from({ length: Math.ceil(codes.length / ROWS_PER_PAGE) }, (_, page) => {
      const rows = codes.slice(page * ROWS_PER_PAGE, (page + 1) * ROWS_PER_PAGE).map(rowOf);
      return { specimen, rows, index: probe.addPage(SIZE, SIZE, resources, `BT ${rows.join("\n")} ET`) };
    });
  });
  const shown = specimens.map((): Shown[] => []);
  if (pages.length === 0) return shown;
  await readPdf(call, { bytes: probe.bytes() }, async (pdf) => {
    for (const { specimen, rows, index } of pages) {
      const byRow = Map.groupBy(await pdf.rawCharacters(index), ({ y }) => Math.round(y / ROW_PITCH));
      for (const row of rows.keys()) shown[specimen].push(byRow.get(row) ?? []);
    }
  });
  return shown;
}
