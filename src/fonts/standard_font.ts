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
import type { Font, Shaped } from "../model/font.ts";
import type { TextStyle } from "../model/style.ts";

/** Adobe's metrics, as the package stores them. Its own loader would bring a JavaScript inflater with it. */
interface Metrics {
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
  metrics: Metrics;
  widths: Uint16Array;
  kerning: Int16Array;
}

function tablesOf(packed: string): Tables {
  const metrics = unpack<Metrics>(packed);
  const tables = { metrics, widths: new Uint16Array(256), kerning: new Int16Array(256 * 256) };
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
  readonly metrics: Metrics;
  /** By code. */
  readonly widths: Uint16Array;
  /** By character. */
  readonly codes: Uint8Array = winAnsi().codes;
  #kerning: Int16Array;

  constructor(readonly name: string, readonly bold: boolean, readonly italic: boolean, packed: string) {
    if (!unpacked.has(packed)) unpacked.set(packed, tablesOf(packed));
    ({ metrics: this.metrics, widths: this.widths, kerning: this.#kerning } = unpacked.get(packed)!);
  }

  covers(codePoint: number): boolean {
    return this.codes[codePoint] > 0;
  }

  kerning(leftCode: number, rightCode: number): number {
    return this.#kerning[leftCode << 8 | rightCode];
  }

  shape(text: string): Shaped {
    let width = 0;
    for (let index = 0, previous = 0; index < text.length; index++) {
      const code = this.codes[text.charCodeAt(index)];
      width += this.widths[code] + this.kerning(previous, code);
      previous = code;
    }
    return { width };
  }
}

const loaded = new Map<string, StandardFont>();

/** `style.family` is helvetica, times or courier. */
export function standardFont({ family, bold = false, italic = false }: TextStyle): StandardFont {
  const [name, metrics] = FAMILIES[family][Number(bold) + 2 * Number(italic)];
  if (!loaded.has(name)) loaded.set(name, new StandardFont(name, bold, italic, metrics));
  return loaded.get(name)!;
}
