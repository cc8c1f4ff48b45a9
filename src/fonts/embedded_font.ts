import { Failure } from "../base/failure.ts";
import { readAsset } from "../host/assets.ts";
import { readFile } from "../host/files.ts";
import type { Font, Glyph, Shaped } from "../model/font.ts";
import { type RawGlyph, ShapingFont } from "./harfbuzz.ts";
import { bytesOf, facesIn, nameOf, type Tables } from "./sfnt.ts";
import { subset } from "./subset.ts";
import type { FaceFile } from "./user_fonts.ts";

const POSTSCRIPT_NAME = 6;
const RESTRICTED_LICENCE = 2;
const CACHED_WORDS = 20_000;

/** In thousandths of the font size. */
export interface FontDescription {
  box: number[];
  ascent: number;
  descent: number;
  capHeight: number;
}

/** A TrueType or OpenType font, shaped by HarfBuzz and subset on output. */
export class EmbeddedFont implements Font {
  readonly name: string;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly isCff: boolean;
  readonly description: FontDescription;
  #shaper: ShapingFont;
  #scale: number;
  #words = new Map<string, Shaped>();
  #glyphs = new Map<string, Glyph>();

  constructor(private readonly file: FaceFile) {
    const bytes = file.bundled ? readAsset(file.path) : readFile(file.path);
    const tables = tablesOf(bytes, file.index);
    const [head, hhea, os2] = ["head", "hhea", "OS/2"].map(tables);
    if (!head || !hhea || head.byteLength < 54 || hhea.byteLength < 36) throw this.#damaged();
    if (os2 && (os2.getUint16(8) & 0xf) === RESTRICTED_LICENCE) {
      throw new Failure(`the licence of ${file.path} forbids embedding it`, "use another font");
    }
    this.#shaper = new ShapingFont(bytes, file.index);
    this.#scale = 1000 / this.#shaper.unitsPerEm;
    const measure = (table: DataView, at: number): number => Math.round(table.getInt16(at) * this.#scale);
    this.name = (nameOf(tables, POSTSCRIPT_NAME) ?? file.family).replace(/[^\w-]/g, "") || "Font";
    this.bold = file.weight >= 600;
    this.italic = file.italic;
    this.isCff = tables("CFF ") !== undefined;
    // Viewers select and search by these, and a CJK or Arabic font's own would make each line overlap the next.
    const [ascent, descent] = [Math.min(measure(hhea, 4), 900), Math.max(measure(hhea, 6), -250)];
    const capHeight = os2 && os2.byteLength >= 90 ? measure(os2, 88) : ascent;
    this.description = { box: [36, 38, 40, 42].map((at) => measure(head, at)), ascent, descent, capHeight };
  }

  covers(codePoint: number): boolean {
    return this.#shaper.covers(codePoint);
  }

  /** The glyph's own advance, before kerning. */
  advance(glyph: number): number {
    return this.#shaper.advance(glyph) * this.#scale;
  }

  shape(text: string, rightToLeft: boolean): Shaped {
    const key = rightToLeft ? `\0${text}` : text;
    let shaped = this.#words.get(key);
    if (!shaped) {
      if (this.#words.size >= CACHED_WORDS) this.#words.clear();
      if (this.#glyphs.size >= CACHED_WORDS) this.#glyphs.clear();
      const glyphs = this.#withText(this.#shaper.shape(text, rightToLeft), text, rightToLeft);
      shaped = { width: glyphs.reduce((sum, glyph) => sum + glyph.advance, 0), glyphs };
      this.#words.set(key, shaped);
    }
    return shaped;
  }

  /** What a PDF embeds: a TrueType file, or the bare CFF table. */
  program(glyphs: Iterable<number>): Uint8Array {
    const file = subset(this.#shaper.bytes, this.file.index, glyphs);
    const outlines = file && tablesOf(file, 0)(this.isCff ? "CFF " : "glyf");
    if (!outlines) throw this.#damaged();
    return this.isCff ? bytesOf(outlines) : file;
  }

  /** Deals each cluster's characters out over its glyphs, so that even a reader that ignores /ActualText gets them all. */
  #withText(raw: RawGlyph[], text: string, rightToLeft: boolean): Glyph[] {
    const glyphs: Glyph[] = [];
    for (let first = 0, last = 1; first < raw.length; first = last++) {
      while (raw[last]?.cluster === raw[first].cluster) last++;
      const source = text.slice(raw[first].cluster, raw[rightToLeft ? first - 1 : last]?.cluster);
      const members = raw.slice(first, last);
      const shares = deal([...source], members, rightToLeft);
      for (const [at, { id, advance, dx, dy }] of members.entries()) {
        const scale = this.#scale;
        const glyph: Glyph = { id, advance: advance * scale, dx: dx * scale, dy: dy * scale, text: shares[at] };
        if (at === 0 && members.length > 1) {
          glyphs.push({ ...glyph, cluster: { glyphs: members.length, text: source } });
        } else glyphs.push(this.#shared(glyph));
      }
    }
    return glyphs;
  }

  /** A long table repeats the same few glyphs millions of times. */
  #shared(glyph: Glyph): Glyph {
    const key = `${glyph.id} ${glyph.advance} ${glyph.dx} ${glyph.dy} ${glyph.text}`;
    if (!this.#glyphs.has(key)) this.#glyphs.set(key, glyph);
    return this.#glyphs.get(key)!;
  }

  #damaged(): Failure {
    return new Failure(`the font ${this.file.path} is damaged`, "use another copy of it");
  }
}

/** One character a glyph in reading order, the last taking the rest. If they run short, zero-width glyphs go without. */
function deal(characters: string[], glyphs: RawGlyph[], rightToLeft: boolean): string[] {
  const order = glyphs.map((_, at) => rightToLeft ? glyphs.length - 1 - at : at);
  const spacing = order.filter((at) => glyphs[at].advance > 0);
  const takers = characters.length >= glyphs.length || spacing.length === 0 ? order : spacing;
  const shares = glyphs.map(() => "");
  characters.forEach((character, at) => shares[takers[Math.min(at, takers.length - 1)]] += character);
  return shares;
}

function tablesOf(bytes: Uint8Array, index: number): Tables {
  return facesIn((offset, length) => bytes.subarray(offset, offset + length))[index];
}

const loaded = new Map<FaceFile, EmbeddedFont>();

export function embeddedFont(file: FaceFile): EmbeddedFont {
  if (!loaded.has(file)) loaded.set(file, new EmbeddedFont(file));
  return loaded.get(file)!;
}
