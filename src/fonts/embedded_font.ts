import { Failure } from "../base/failure.ts";
import { readAsset } from "../host/assets.ts";
import { readFile } from "../host/files.ts";
import type { Font, Glyph, Shaped } from "../model/font.ts";
import { type Composite, glyphCount, withComposites } from "./composites.ts";
import { type RawGlyph, ShapingFont } from "./harfbuzz.ts";
import { bytesOf, nameOf, tablesOf } from "./sfnt.ts";
import { subset } from "./subset.ts";
import type { FaceFile } from "./user_fonts.ts";

const POSTSCRIPT_NAME = 6;
const RESTRICTED_LICENCE = 2;
const MOST_GLYPHS = 0xffff;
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
  readonly glyphCount: number;
  readonly description: FontDescription;
  #shaper: ShapingFont;
  #scale: number;
  #words = new Map<string, Shaped>();
  #glyphs = new Map<string, Glyph>();

  constructor(private readonly file: FaceFile) {
    const bytes = file.bundled ? readAsset(file.path) : readFile(file.path);
    const tables = tablesOf(bytes, file.index);
    const [head, hhea, maxp, os2] = ["head", "hhea", "maxp", "OS/2"].map(tables);
    if (!head || !hhea || !maxp || head.byteLength < 54 || hhea.byteLength < 36 || maxp.byteLength < 6) {
      throw this.#damaged();
    }
    if (os2 && (os2.getUint16(8) & 0xf) === RESTRICTED_LICENCE) {
      throw new Failure(`the licence of ${file.path} forbids embedding it`, "use another font");
    }
    this.#shaper = new ShapingFont(bytes, file.index);
    this.#scale = 1000 / this.#shaper.unitsPerEm;
    const measure = (table: DataView, at: number): number => Math.round(table.getInt16(at) * this.#scale);
    this.name = (nameOf(tables, POSTSCRIPT_NAME) ?? file.family).replace(/[^\w-]/g, "") || "Font";
    this.bold = file.weight >= 600;
    this.italic = file.italic;
    this.glyphCount = maxp.getUint16(4);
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
      const glyphs = this.#clusters(this.#shaper.shape(text, rightToLeft), text, rightToLeft);
      shaped = { width: glyphs.reduce((sum, glyph) => sum + glyph.advance, 0), glyphs };
      this.#words.set(key, shaped);
    }
    return shaped;
  }

  /** What a PDF embeds, a TrueType file or the bare CFF table, and each glyph's id in it. */
  subset(glyphs: Glyph[]): { program: Uint8Array; ids: number[] } {
    const needed = glyphs.flatMap(({ id, parts }) => parts?.map((part) => part.id) ?? id);
    const file = subset(this.#shaper.bytes, this.file.index, needed);
    const outlines = file && tablesOf(file)(this.isCff ? "CFF " : "glyf");
    if (!outlines) throw this.#damaged();
    if (this.isCff) return { program: bytesOf(outlines), ids: needed };

    const units = (thousandths: number): number => Math.round(thousandths / this.#scale);
    const composites: Composite[] = [];
    const first = glyphCount(file);
    const ids = glyphs.map(({ id, advance, parts }) =>
      parts
        ? first - 1 +
          composites.push({
            advance: units(advance),
            parts: parts.map(({ id, x, y }) => ({ id, x: units(x), y: units(y) })),
          })
        : id
    );
    if (first + composites.length > MOST_GLYPHS) {
      throw new Failure(`the text needs more glyphs than ${this.name} can hold`);
    }
    return { program: composites.length ? withComposites(file, composites) : file, ids };
  }

  /** One glyph a cluster, so that each stands for exactly the characters that were typed. */
  #clusters(raw: RawGlyph[], text: string, rightToLeft: boolean): Glyph[] {
    const glyphs: Glyph[] = [];
    for (let first = 0, end = 1; first < raw.length; first = end++) {
      while (raw[end]?.cluster === raw[first].cluster) end++;
      let advance = 0;
      const parts = raw.slice(first, end).map((part) => {
        const placed = { id: part.id, x: advance + part.dx * this.#scale, y: part.dy * this.#scale };
        advance += part.advance * this.#scale;
        return placed;
      });
      const { id, x, y } = parts[0];
      const glyph = { id, advance, text: text.slice(raw[first].cluster, raw[rightToLeft ? first - 1 : end]?.cluster) };
      const isSimple = parts.length === 1 && x === 0 && y === 0 && advance > 0;
      glyphs.push(this.#shared(isSimple ? glyph : { ...glyph, advance: Math.max(0, advance), parts }));
    }
    return glyphs;
  }

  /** A long table repeats the same few glyphs millions of times. */
  #shared(glyph: Glyph): Glyph {
    const key = `${glyph.id} ${glyph.advance} ${glyph.parts ? JSON.stringify(glyph.parts) : ""} ${glyph.text}`;
    if (!this.#glyphs.has(key)) this.#glyphs.set(key, glyph);
    return this.#glyphs.get(key)!;
  }

  #damaged(): Failure {
    return new Failure(`the font ${this.file.path} is damaged`, "use another copy of it");
  }
}

const loaded = new Map<FaceFile, EmbeddedFont>();

export function embeddedFont(file: FaceFile): EmbeddedFont {
  if (!loaded.has(file)) loaded.set(file, new EmbeddedFont(file));
  return loaded.get(file)!;
}
