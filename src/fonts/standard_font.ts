import courier from "@pdf-lib/standard-fonts/es/Courier.compressed.json" with { type: "json" };
import helvetica from "@pdf-lib/standard-fonts/es/Helvetica.compressed.json" with { type: "json" };
import helveticaBold from "@pdf-lib/standard-fonts/es/Helvetica-Bold.compressed.json" with { type: "json" };
import timesBold from "@pdf-lib/standard-fonts/es/Times-Bold.compressed.json" with { type: "json" };
import timesBoldItalic from "@pdf-lib/standard-fonts/es/Times-BoldItalic.compressed.json" with { type: "json" };
import timesItalic from "@pdf-lib/standard-fonts/es/Times-Italic.compressed.json" with { type: "json" };
import times from "@pdf-lib/standard-fonts/es/Times-Roman.compressed.json" with { type: "json" };
import encodings from "@pdf-lib/standard-fonts/es/all-encodings.compressed.json" with { type: "json" };
import { fromBase64, latin1Text } from "../base/bytes.ts";
import { lazy } from "../base/lazy.ts";
import { inflate } from "../base/zlib.ts";
import type { Font, FontMetrics, Glyph, Shaped } from "../model/font.ts";

/** Adobe's metrics, as the package stores them. Its own loader would bring a JavaScript inflater with it. */
interface AdobeMetrics {
  FontBBox: number[];
  Ascender: number;
  Descender: number;
  CapHeight: number;
  StdVW: number;
  CharMetrics: { WX: number; N: string }[];
  KernPairs: [string, string, number][];
}

/** Regular, bold, italic and bold italic. A slanted face has the widths of its upright one. */
const FAMILIES: Record<string, [name: string, metrics: string][]> = {
  helvetica: [
    ["Helvetica", helvetica],
    ["Helvetica-Bold", helveticaBold],
    ["Helvetica-Oblique", helvetica],
    ["Helvetica-BoldOblique", helveticaBold],
  ],
  times: [
    ["Times-Roman", times],
    ["Times-Bold", timesBold],
    ["Times-Italic", timesItalic],
    ["Times-BoldItalic", timesBoldItalic],
  ],
  courier: [
    ["Courier", courier],
    ["Courier-Bold", courier],
    ["Courier-Oblique", courier],
    ["Courier-BoldOblique", courier],
  ],
};

/**
 * The embedded twins' own, so that lines stand in the same places whether or not fonts are embedded. They are in 2048ths
 * of an em, in the order of `FontMetrics`.
 */
const TWIN_METRICS: Record<string, number[]> = {
  helvetica: [1854, 434, 67, 1082, 1409, 217, 150],
  times: [1825, 443, 87, 940, 1341, 223, 100],
  courier: [1705, 615, 0, 1082, 1349, 477, 84],
};

const MIRRORED = "()<>[]{}«»‹›";
const NO_KERNING = new Int16Array(256 * 256);

function unpack<T>(packed: string): T {
  return JSON.parse(latin1Text(inflate(fromBase64(packed)!)));
}

/** WinAnsiEncoding: the code of each character, and of each glyph name. */
const winAnsi = lazy(() => {
  const table = Object.entries(unpack<{ win1252: Record<string, [number, string]> }>(encodings).win1252);
  const codes = new Uint8Array(0x2200);
  for (const [codePoint, [code]] of table) codes[Number(codePoint)] = code;
  return { codes, glyphs: table.map(([, glyph]) => glyph) };
});

/** By code; `kerning` by two codes, the left one in the high byte. */
interface Tables {
  adobe: AdobeMetrics;
  widths: Uint16Array;
  kerning: Int16Array;
}

function tablesOf(packed: string): Tables {
  const metrics = unpack<AdobeMetrics>(packed);
  const tables = { adobe: metrics, widths: new Uint16Array(256), kerning: new Int16Array(256 * 256) };
  const widths = new Map(metrics.CharMetrics.map(({ N, WX }) => [N, WX]));
  const codes = new Map<string, number>();
  for (const [code, name] of winAnsi().glyphs) {
    tables.widths[code] = widths.get(name) ?? 0;
    // Words are measured apart from the spaces between them, so no pair may span the two.
    if (name !== "space" && name !== "hyphen") codes.set(name, code);
  }
  metrics.KernPairs.forEach((pair) => {
    const left = codes.get(pair[0]);
    const right = left && codes.get(pair[1]);
    if (right) tables.kerning[left << 8 | right] = pair[2];
  });
  return tables;
}

const unpacked = new Map<string, Tables>();

/** A font that every viewer has, so that plain Latin text needs no font file. */
export class StandardFont implements Font {
  readonly name: string;
  readonly metrics: FontMetrics;
  readonly adobe: AdobeMetrics;
  /** By code. */
  readonly widths: Uint16Array;
  /** By character. */
  readonly codes: Uint8Array = winAnsi().codes;
  #kerning: Int16Array;

  constructor(family: string, readonly bold: boolean, readonly italic: boolean, kerns: boolean) {
    const [name, packed] = FAMILIES[family][Number(bold) + 2 * Number(italic)];
    if (!unpacked.has(packed)) unpacked.set(packed, tablesOf(packed));
    const { adobe, widths, kerning } = unpacked.get(packed)!;
    [this.name, this.adobe, this.widths, this.#kerning] = [name, adobe, widths, kerns ? kerning : NO_KERNING];
    const [ascent, descent, lineGap, xHeight, capHeight, underlinePosition, underlineThickness] = TWIN_METRICS[family]
      .map((units) => units / 2048);
    this.metrics = { ascent, descent, lineGap, xHeight, capHeight, underlinePosition, underlineThickness };
  }

  covers(codePoint: number): boolean {
    return this.codes[codePoint] > 0;
  }

  offers(): boolean {
    return false;
  }

  kerning(leftCode: number, rightCode: number): number {
    return this.#kerning[leftCode << 8 | rightCode];
  }

  shape(text: string, rightToLeft = false): Shaped {
    if (rightToLeft) return this.#backwards(text);
    let width = 0;
    for (let index = 0, previous = 0; index < text.length; index++) {
      const code = this.codes[text.charCodeAt(index)];
      width += this.widths[code] + this.kerning(previous, code);
      previous = code;
    }
    return { width };
  }

  #backwards(text: string): Shaped {
    const glyphs = [...text].reverse().map((char): Glyph => {
      const id = this.codes[(MIRRORED[MIRRORED.indexOf(char) ^ 1] ?? char).charCodeAt(0)];
      return { id, advance: this.widths[id], text: char };
    });
    return { width: glyphs.reduce((sum, glyph) => sum + glyph.advance, 0), glyphs };
  }
}

const loaded = new Map<string, StandardFont>();

/** `family` is helvetica, times or courier. */
export function standardFont(family: string, bold = false, italic = false, kerns = true): StandardFont {
  const key = [family, bold, italic, kerns].join();
  if (!loaded.has(key)) loaded.set(key, new StandardFont(family, bold, italic, kerns));
  return loaded.get(key)!;
}
