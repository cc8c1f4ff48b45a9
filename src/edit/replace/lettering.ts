// The glyphs for new text: the page's own where its font has them all, and otherwise those of a close font.
import { Failure, quote } from "../../base/failure.ts";
import { findFamily } from "../../fonts/families.ts";
import type { TextItem } from "../../model/frame.ts";
import { RIGHT_TO_LEFT } from "../../model/scripts.ts";
import { getDict, getName, getNumber, type PDFDict } from "../../pdf/mod.ts";
import type { Font } from "../content/text_state.ts";
import type { Editor } from "../operations/editor.ts";
import { setText, textItemsOf } from "../operations/set_text.ts";
import { descendantOf, programOf } from "../subset/font_entries.ts";
import type { Glyph } from "../trace/drawing.ts";
import type { FontBook } from "../trace/font_book.ts";
import { emOf } from "../trace/glyph_text.ts";
import type { Change } from "./changes.ts";

/** Lengths are in the text space of the first glyph that is replaced, at font size 1, and run with the writing. */
export interface Lettering {
  pieces: (({ code: string } | { item: TextItem; em: number }) & { at: number })[];
  width: number;
}

const SUBSET_TAG = /^[A-Z]{6}\+/;
/** Letters that change their shape or their place by their neighbours, which a font's codes do not tell. */
const NEEDS_SHAPING = /[\p{M}\u0600-\u109f\u1780-\u17ff]/u;
const USUAL_SPACE = 0.28;
/** So many codes with one and the same outline show the font's glyph for what it lacks. */
const MISSING_GLYPH_CODES = 8;
const FLAGS = { serif: 2, italic: 64, forceBold: 1 << 18 };

function nameOf(font: PDFDict): string {
  return getName(descendantOf(font) ?? font, "BaseFont") ?? getName(getDict(font, "FontDescriptor"), "FontName") ?? "";
}

/** The nearest of our own families, by the font's name and flags. */
function lookOf(font: PDFDict, fontPaths: string[]): { font: string; bold: boolean; italic: boolean } {
  const descriptor = getDict(descendantOf(font) ?? font, "FontDescriptor"), flags = getNumber(descriptor, "Flags") ?? 0;
  const name = nameOf(font).replace(SUBSET_TAG, "");
  const isSans = /sans|arial|helvet|calibri|verdana|tahoma|segoe|gothic|grotes|aptos|roboto|^(CM|SF)SS/i.test(name);
  const isSerif =
    /times|serif|roman|georgia|garamond|cambria|minion|palat|book|century|melior|tinos|libertin|^(CM|SF)[A-Z]+\d|NimbusRom/i;
  const kind = /cour|mono|consol|^(CM|SF)TT/i.test(name)
    ? "courier"
    : !isSans && (isSerif.test(name) || flags & FLAGS.serif)
    ? "times"
    : "helvetica";
  return {
    font: findFamily(name.replace(/[-,].*|(PS)?MT$/, ""), fontPaths) ?? kind,
    bold: /bold|black|heavy|-medi(ital)?$|^(CM|SF)BX/i.test(name) || !!(flags & FLAGS.forceBold) ||
      (getNumber(descriptor, "FontWeight") ?? 0) >= 600,
    italic: /ital|oblique|^(CM|SF)(TI|MI|SL)/i.test(name) || !!(flags & FLAGS.italic),
  };
}

export class Letterer {
  /** For each character of a font, the code that is most used for it. */
  private readonly repertoires = new Map<Font, Map<string, string>>();
  private readonly uses = new Map<Font, Map<string, number>>();
  /** The names of the fonts that had to be stood in for, with the characters that they lack. */
  readonly lacking = new Map<string, Set<string>>();

  constructor(private readonly editor: Editor, private readonly book: FontBook) {}

  /** Comes between the survey and the study. A font that is not a subset has more glyphs than the document shows. */
  prepare(): void {
    for (const font of this.book.all()) {
      const dict = this.book.dictOf(font);
      this.uses.set(font, this.book.usesOf(font));
      const isWhole = !SUBSET_TAG.test(nameOf(dict)) && !/Type[03]/.test(getName(dict, "Subtype") ?? "");
      for (let code = 32; isWhole && code < 256; code++) font.facts(String.fromCharCode(code));
    }
  }

  private repertoireOf(font: Font): Map<string, string> {
    if (this.repertoires.has(font)) return this.repertoires.get(font)!;
    const dict = this.book.dictOf(font), uses = this.uses.get(font) ?? new Map<string, number>();
    const studied = [...this.book.codesOf(dict).keys()],
      outlineOf = (code: string): string => font.facts(code).ink.map((edge) => edge.toFixed(3)).join();
    const byOutline = Map.groupBy(studied, outlineOf);
    const hasGlyph = (code: string): boolean => {
      const { ink, cell, advance } = font.facts(code);
      return advance > 0 && ink !== cell &&
        (!programOf(dict) || byOutline.get(outlineOf(code))!.length < MISSING_GLYPH_CODES);
    };
    const codes = studied.filter((code) => uses.has(code) || hasGlyph(code)).sort((a, b) =>
      (uses.get(a) ?? 0) - (uses.get(b) ?? 0) || (a < b ? 1 : -1)
    );
    this.repertoires.set(font, new Map(codes.map((code) => [font.facts(code).text, code])));
    return this.repertoires.get(font)!;
  }

  /** `space` is the width of those on the line, if it has any, and `tracking` what it puts between letters. */
  async letter({ glyphs, text }: Change, spacing: { space?: number; tracking: number }): Promise<Lettering> {
    const [anchor] = glyphs, { font } = anchor.style, repertoire = this.repertoireOf(font), em = emOf(anchor);
    const lacks = [...text].filter((char) => char !== " " && !repertoire.has(char));
    const isMixed = RIGHT_TO_LEFT.test(text) && /[\p{N}\p{sc=Latin}()[\]]/u.test(text);
    if (lacks.length > 0 || isMixed || NEEDS_SHAPING.test(text)) return await this.substitute(anchor, text, lacks);
    const pieces: Lettering["pieces"] = [];
    let at = 0;
    for (const char of RIGHT_TO_LEFT.test(text) ? [...text].reverse() : text) {
      const code = repertoire.get(char), advance = code && Math.abs(font.facts(code).advance);
      if (code) pieces.push({ code, at });
      at += char === " " ? spacing.space ?? (advance || USUAL_SPACE * em) : advance as number + spacing.tracking;
    }
    return { pieces, width: Math.max(0, at - spacing.tracking) };
  }

  private async substitute(anchor: Glyph, text: string, lacks: string[]): Promise<Lettering> {
    const { editor } = this, dict = this.book.dictOf(anchor.style.font);
    const name = nameOf(dict).replace(SUBSET_TAG, "") || "without a name";
    if (anchor.vertical) {
      throw new Failure(
        `the font ${name} lacks ${quote(lacks.join("") || text)}, and no other can stand in for it in vertical text`,
      );
    }
    const look = { ...lookOf(dict, editor.means.fontPaths), size: 1000 }, em = emOf(anchor);
    const typesetter = await editor.typesetter([text], [look.font], editor.embedsFonts || !!programOf(dict));
    const { items, width } = setText(text, look, typesetter), scale = em / look.size;
    const texts = textItemsOf(items);
    // A PDF made with one of our own fonts gets more of the same.
    if (texts.some(({ font }) => font.name !== name)) {
      this.lacking.set(name, new Set([...this.lacking.get(name) ?? [], ...lacks]));
    }
    return { pieces: texts.map((item) => ({ item, em, at: item.x * scale })), width: width * scale };
  }
}
