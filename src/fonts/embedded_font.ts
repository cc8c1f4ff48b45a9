import { Failure } from "../base/failure.ts";
import type { Font, FontMetrics, Glyph, Shaped } from "../model/font.ts";
import type { Path } from "../model/frame.ts";
import { type Composite, glyphCount, withComposites } from "./composites.ts";
import type { FontFile } from "./font_file.ts";
import { type RawGlyph, ShapingFont, type Variations } from "./harfbuzz.ts";
import { bytesOf, tablesOf } from "./sfnt.ts";
import { subset } from "./subset.ts";

const MOST_GLYPHS = 0xffff;
const CACHED_WORDS = 20_000;

/** In thousandths of the font size. */
export interface FontDescription {
  box: number[];
  ascent: number;
  descent: number;
  capHeight: number;
}

/** A TrueType or OpenType font at one point of its axes, shaped by HarfBuzz and subset on output. */
export class EmbeddedFont implements Font {
  readonly name: string;
  readonly metrics: FontMetrics;
  readonly description: FontDescription;
  #shaper: ShapingFont;
  #scale: number;
  #words = new Map<string, Shaped>();
  #glyphs = new Map<string, Glyph>();

  constructor(
    readonly file: FontFile,
    private readonly variations: Variations,
    readonly bold: boolean,
    readonly italic: boolean,
  ) {
    const shaper = this.#shaper = new ShapingFont(file.face, variations);
    this.#scale = 1000 / file.face.unitsPerEm;
    // Adobe's Technical Note 5902 names an instance after its axes.
    this.name = [file.name, ...variations.map(([tag, value]) => Math.round(value) + tag.replace(/\W/g, ""))]
      .join("_").slice(0, 120);
    const { ascent, descent, capHeight } = this.metrics = {
      ascent: shaper.metric("hasc"),
      descent: -shaper.metric("hdsc"),
      lineGap: Math.max(0, shaper.metric("hlgp")),
      xHeight: shaper.metric("xhgt"),
      capHeight: shaper.metric("cpht"),
      underlinePosition: -shaper.metric("undo"),
      underlineThickness: shaper.metric("unds"),
    };
    this.description = {
      box: file.box.map((edge) => Math.round(edge * this.#scale)),
      // Viewers select and search by these, and a CJK or Arabic font's own would make each line overlap the next.
      ascent: Math.min(Math.round(1000 * ascent), 900),
      descent: Math.max(Math.round(-1000 * descent), -250),
      capHeight: Math.round(1000 * capHeight),
    };
  }

  offers(feature: string): boolean {
    return this.file.features.has(feature);
  }

  covers(codePoint: number): boolean {
    return this.#shaper.covers(codePoint);
  }

  outline(glyph: number): Path {
    return this.#shaper.outline(glyph).map(([verb, ...values]) =>
      [verb, ...values.map((value) => value * this.#scale)] as Path[0]
    );
  }

  /** The glyph's own advance, before kerning. */
  advance(glyph: number): number {
    return this.#shaper.advance(glyph) * this.#scale;
  }

  shape(text: string, rightToLeft: boolean, features = ""): Shaped {
    const key = rightToLeft || features ? `${features}\0${+rightToLeft}${text}` : text;
    let shaped = this.#words.get(key);
    if (!shaped) {
      if (this.#words.size >= CACHED_WORDS) this.#words.clear();
      if (this.#glyphs.size >= CACHED_WORDS) this.#glyphs.clear();
      const glyphs = this.#clusters(this.#shaper.shape(text, rightToLeft, features), text, rightToLeft);
      shaped = { width: glyphs.reduce((sum, glyph) => sum + glyph.advance, 0), glyphs };
      this.#words.set(key, shaped);
    }
    return shaped;
  }

  /** What a PDF embeds, a TrueType file or the bare CFF table, and each glyph's id in it. */
  subset(glyphs: Glyph[]): { program: Uint8Array; ids: number[] } {
    try {
      return this.#subset(glyphs);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new Failure(`the font ${this.file.path} is damaged`, "use another copy of it");
    }
  }

  #subset(glyphs: Glyph[]): { program: Uint8Array; ids: number[] } {
    const needed = glyphs.flatMap(({ id, parts }) => parts?.map((part) => part.id) ?? id);
    const file = subset(this.file.face.bytes, this.variations, needed);
    const outlines = file && tablesOf(file)(this.file.isCff ? "CFF " : "glyf");
    if (!outlines) throw new RangeError("it has no outlines");
    if (this.file.isCff) return { program: bytesOf(outlines), ids: needed };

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
}
