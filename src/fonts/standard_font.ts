import { lazy } from "../base/lazy.ts";
import { readTextAsset } from "../host/assets.ts";
import type { Font, FontMetrics, Glyph, Shaped } from "../model/font.ts";

/** What scripts/standard_metrics.ts stores of a face. */
export interface StandardMetrics {
  descriptor: { FontBBox: number[]; Ascent: number; Descent: number; CapHeight: number; StemV: number };
  /** By code. */
  widths: number[];
  /** The pairs that are kerned, each two codes with the left one in the high byte; `kerns` says by how much. */
  pairs: number[];
  kerns: number[];
}

/** Regular, bold, italic and bold italic. */
const FAMILIES: Record<string, string[]> = {
  helvetica: ["Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique"],
  times: ["Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"],
  courier: ["Courier", "Courier-Bold", "Courier-Oblique", "Courier-BoldOblique"],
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

/** WinAnsiEncoding: the code of each character. */
const winAnsi = lazy(() => {
  const codes = new Uint8Array(0x2200);
  for (const [codePoint, code] of JSON.parse(readTextAsset("fonts/WinAnsi.json"))) codes[codePoint] = code;
  return codes;
});

interface Tables {
  descriptor: StandardMetrics["descriptor"];
  widths: Uint16Array;
  /** By pair. */
  kerning: Int16Array;
}

const read = new Map<string, Tables>();

function tablesOf(name: string): Tables {
  // A slanted face has the widths of its upright one, and every Courier has the same.
  const face = name.replace(/(?<=^Courier).+|-?Oblique$/, "");
  if (!read.has(face)) {
    const { descriptor, widths, pairs, kerns }: StandardMetrics = JSON.parse(readTextAsset(`fonts/${face}.json`));
    const kerning = new Int16Array(256 * 256);
    for (let at = 0; at < pairs.length; at++) kerning[pairs[at]] = kerns[at];
    read.set(face, { descriptor, widths: new Uint16Array(widths), kerning });
  }
  return read.get(face)!;
}

/** A font that every viewer has, so that plain Latin text needs no font file. */
export class StandardFont implements Font {
  readonly name: string;
  readonly metrics: FontMetrics;
  readonly descriptor: StandardMetrics["descriptor"];
  /** By code. */
  readonly widths: Uint16Array;
  /** By character. */
  readonly codes: Uint8Array = winAnsi();
  #kerning: Int16Array;

  constructor(family: string, readonly bold: boolean, readonly italic: boolean, kerns: boolean) {
    this.name = FAMILIES[family][Number(bold) + 2 * Number(italic)];
    const { descriptor, widths, kerning } = tablesOf(this.name);
    [this.descriptor, this.widths, this.#kerning] = [descriptor, widths, kerns ? kerning : NO_KERNING];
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
