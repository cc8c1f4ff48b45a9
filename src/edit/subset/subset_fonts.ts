import { latin1Text } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { printable } from "../../base/printable.ts";
import {
  canDecode,
  decodeStream,
  decodeXmp,
  getDict,
  getName,
  getStream,
  type PDFDict,
  type PdfFile,
  type PDFRawStream,
  type PDFRef,
  put,
} from "../../pdf/mod.ts";
import type { Job } from "../job.ts";
import { wipe } from "../objects/reachable.ts";
import { cffProgram } from "./cff_program.ts";
import { copyOf, descendantOf, type FontUse, narrowedFont, programOf } from "./font_entries.ts";
import type { FontFile, FontProgram } from "./font_program.ts";
import { sfntProgram } from "./sfnt_program.ts";
import { barOf, glyphOfBar, showCodes, type Specimen } from "./show_codes.ts";
import { type1Program } from "./type1_program.ts";

const SUBSET_TAG = /^[A-Z]{6}\+/;

function nameOf(font: PDFDict): string | undefined {
  return getName(descendantOf(font) ?? font, "BaseFont")?.replace(SUBSET_TAG, "");
}

/** Producers mislabel programs, so the first bytes decide. */
function parse(stream: PDFRawStream, isComposite: boolean): FontProgram {
  const bytes = decodeStream(stream);
  if (["\0\x01\0\0", "OTTO", "true", "ttcf"].includes(latin1Text(bytes.subarray(0, 4)))) return sfntProgram(bytes);
  return bytes[0] === 1 ? cffProgram(bytes, { isComposite }) : type1Program(bytes);
}

function embed(file: PdfFile, original: PDFRawStream, { bytes, lengths }: FontFile): PDFRef {
  const stream = file.makeStream(original.dict, bytes);
  for (const part of [1, 2, 3]) put(stream.dict, `Length${part}`, lengths[part - 1]);
  return file.add(stream);
}

function isPdfA1(file: PdfFile): boolean {
  const packet = getStream(file.catalog, "Metadata");
  return !!packet && canDecode(packet) && /pdfaid:part\s*(?:>|=\s*["'])\s*1/.test(decodeXmp(decodeStream(packet)));
}

/** The glyphs of the kept codes. */
async function glyphsShown(job: Job, file: PdfFile, fonts: readonly FontUse[], bars: PDFRef): Promise<Set<number>> {
  const specimens = fonts.map(({ dict, kept }) => ({ dict: copyOf(file, dict, bars), codes: [...kept.keys()] }));
  const glyphs = (await showCodes(job, file, specimens)).flat().map(glyphOfBar);
  const texts = fonts.flatMap(({ kept }) => [...kept.values()]);
  const isLacking = glyphs.some((glyph, n) => !glyph && /[^\s\p{C}]/u.test(texts[n]));
  // Readers search a simple TrueType font in different ways, so another might find a glyph where PDFium finds none.
  if (isLacking && (!glyphs.some(Boolean) || fonts.some(({ dict }) => getName(dict, "Subtype") === "TrueType"))) {
    throw new RangeError("it is not clear which glyphs the remaining text needs");
  }
  return new Set(glyphs.filter((glyph) => glyph !== undefined));
}

/** Takes fonts that share a program, and changes them only if their remaining text then shows and reads as before. */
async function subset(job: Job, file: PdfFile, fonts: readonly FontUse[]): Promise<void> {
  const stream = programOf(fonts[0].dict);
  let smaller: Parameters<typeof narrowedFont>[2];
  if (stream) {
    const program = parse(stream, fonts.some(({ dict }) => descendantOf(dict)));
    const glyphs = await glyphsShown(job, file, fonts, embed(file, stream, program.withBars(barOf)));
    smaller = { program: embed(file, stream, program.withOnly(glyphs)), glyphs, needsLists: isPdfA1(file) };
  }
  const narrowed = fonts.map((font) => narrowedFont(file, font, smaller));
  const shownBy = async (dicts: PDFDict[]): Promise<string> => {
    const specimens = dicts.map((dict, n): Specimen => ({ dict, codes: [...fonts[n].kept.keys()] }));
    return JSON.stringify(await showCodes(job, file, specimens));
  };
  if (await shownBy(narrowed) !== await shownBy(fonts.map(({ dict }) => dict))) {
    throw new RangeError("the remaining text would change");
  }
  fonts.forEach(({ dict }, n) => {
    wipe(dict);
    for (const [key, value] of narrowed[n].entries()) dict.set(key, value);
  });
}

/** A form needs its whole fonts for what is typed later, and a whole font tells nothing. */
function wholeFormFonts(file: PdfFile): Set<unknown> {
  const fonts = getDict(getDict(getDict(file.catalog, "AcroForm"), "DR"), "Font");
  const all = fonts?.keys().map((key) => fonts.lookup(key)) ?? [];
  return new Set(all.filter((font) => !SUBSET_TAG.test(getName(font, "BaseFont") ?? "")));
}

/** Cuts each font that has lost characters down to those that it still shows. Takes all the fonts of the file. */
export async function subsetFonts(job: Job, file: PdfFile, uses: readonly FontUse[]): Promise<void> {
  const whole = wholeFormFonts(file);
  // Some producers embed one subset several times, and each copy has the glyphs of all.
  const touched = new Set(uses.filter(({ gone }) => gone.size > 0).map(({ dict }) => nameOf(dict) ?? dict));
  for (const fonts of Map.groupBy(uses, ({ dict }) => programOf(dict) ?? dict).values()) {
    if (!fonts.some(({ dict }) => touched.has(nameOf(dict) ?? dict))) continue;
    if (fonts.some(({ dict }) => whole.has(dict))) continue;
    try {
      await subset(job, file, fonts);
    } catch (error) {
      if (job.signal.aborted || !(error instanceof RangeError || error instanceof Failure)) throw error;
      const name = printable(nameOf(fonts[0].dict) ?? "without a name");
      job.warn(
        `the font ${name} could not be subset (${error.message}), so it still holds the letters of removed text; if that matters, share pictures of the pages`,
      );
    }
  }
}
