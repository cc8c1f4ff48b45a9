// A font for text that is never painted. Any character is a box of one of a few widths, so it suits every script.
import { concatBytes, dataView, latin1Bytes } from "../../base/bytes.ts";
import { assembleFont } from "../../fonts/sfnt.ts";
import { advanceOf, ADVANCES, ASCENT, DESCENT } from "../../model/recognition.ts";
import { type PdfFile, PDFRef } from "../../pdf/mod.ts";
import { toUnicode } from "../../write/to_unicode.ts";

const NAME = "RecognizedText";
const EM = 1000;
const [TOP, BOTTOM] = [ASCENT * EM, -DESCENT * EM];
/** By glyph; the first is the one that every font has for a missing character. */
const WIDTHS = [ADVANCES.usual, ...Object.values(ADVANCES)].map((advance) => Math.round(advance * EM));
const SYMBOLIC = 4;

function words(...values: number[]): Uint8Array {
  const bytes = new Uint8Array(2 * values.length);
  values.forEach((value, i) => dataView(bytes).setUint16(2 * i, value));
  return bytes;
}

/** One contour of four points on the curve. Viewers take a character's extent from it, and pass over an empty one. */
function boxGlyph(width: number): Uint8Array {
  return words(1, 0, BOTTOM, width, TOP, 3, 0, 0x0101, 0x0101, 0, 0, width, 0, BOTTOM, TOP - BOTTOM, 0, BOTTOM - TOP);
}

/** The tables that ISO 32000-2, 9.9 asks of a TrueType font in a CIDFont. */
function program(): Uint8Array {
  const glyphs = WIDTHS.map(boxGlyph), zeros = (count: number): number[] => Array(count).fill(0);
  return assembleFont({
    head: words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, EM, ...zeros(8), 0, BOTTOM, EM, TOP, 0, 8, 2, 0, 0),
    hhea: words(1, 0, TOP, BOTTOM, 0, EM, 0, 0, EM, 1, ...zeros(7), WIDTHS.length),
    maxp: words(1, 0, WIDTHS.length, 4, 1, 0, 0, 1, ...zeros(8)),
    hmtx: words(...WIDTHS.flatMap((width) => [width, 0])),
    loca: words(...[...glyphs, undefined].map((_, i) => i * glyphs[0].length / 2)),
    glyf: concatBytes(glyphs),
  });
}

function hex(code: number): string {
  return code.toString(16).padStart(4, "0");
}

export class LayerFont {
  readonly ref: PDFRef;
  readonly #codes = new Map<string, number>();

  constructor(private readonly file: PdfFile) {
    this.ref = PDFRef.of(file.reserve());
  }

  /** A string to show. */
  encode(characters: readonly string[]): string {
    for (const each of characters) if (!this.#codes.has(each)) this.#codes.set(each, this.#codes.size + 1);
    return `<${characters.map((each) => hex(this.#codes.get(each)!)).join("")}>`;
  }

  finish(): void {
    const { file } = this, font = program();
    const widths = [...this.#codes.keys()].map((character) => Math.round(advanceOf(character) * EM));
    const descriptor = {
      Type: "FontDescriptor",
      FontName: NAME,
      Flags: SYMBOLIC,
      FontBBox: [0, BOTTOM, EM, TOP],
      ItalicAngle: 0,
      Ascent: TOP,
      Descent: BOTTOM,
      CapHeight: TOP,
      StemV: 80,
      FontFile2: file.add(file.makeStream({ Length1: font.length }, font)),
    };
    const glyphs = {
      Type: "Font",
      Subtype: "CIDFontType2",
      BaseFont: NAME,
      CIDSystemInfo: file.parse("<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"),
      FontDescriptor: file.add(descriptor),
      W: [1, widths],
      CIDToGIDMap: file.add(file.makeStream({}, words(0, ...widths.map((width) => WIDTHS.lastIndexOf(width))))),
    };
    const meanings = toUnicode([...this.#codes].map(([character, code]) => [hex(code), character]));
    file.set(this.ref, {
      Type: "Font",
      Subtype: "Type0",
      BaseFont: NAME,
      Encoding: "Identity-H",
      DescendantFonts: [file.add(glyphs)],
      ToUnicode: file.add(file.makeStream({}, latin1Bytes(meanings))),
    });
  }
}
