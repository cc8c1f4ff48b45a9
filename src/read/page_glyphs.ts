import { enclose, heightOf, multiply, transformBox, widthOf } from "../model/box.ts";
import type { Glyph, GlyphStyle } from "../model/page_content.ts";
import { RAISED_DIGITS, RIGHT_TO_LEFT_MARK, UNSPACED_SCRIPT } from "../model/scripts.ts";
import { correctSizes, fontName, styleReader } from "./glyph_styles.ts";
import { inLogicalOrder } from "./ligatures.ts";
import { correctMacRoman } from "./mac_roman.ts";
import type { Page } from "./page.ts";
import type { Replacement } from "./page_objects.ts";
import { spreadText } from "./spread_text.ts";
import { texComposite, texSymbols } from "./tex_symbols.ts";

export interface PageGlyphs {
  glyphs: Glyph[];
  unmappedGlyphs: number;
  /** The text object of each glyph. */
  owners: number[];
}

/** What PDFium reports in place of a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
const [SPACE, ZERO, SOFT_HYPHEN] = [32, 48, 0xad];
/** In ems, between the ink of one glyph and the origin of the next. */
const NARROWEST_SPACE = 0.11;
/** A text render mode. */
const NO_PAINT = 3;

function isSpace(code: number): boolean {
  return code === SPACE || code === 9 || code === 0xa0 || code === 0x3000 || code === 0x202f ||
    (code >= 0x2000 && code <= 0x200a);
}

function isPrintable(code: number): boolean {
  return code > SPACE && (code < 0x7f || code > 0x9f) && code !== 0x200b && code !== 0xfeff && code !== 0xfffe &&
    code !== 0xffff && code <= 0x10ffff;
}

/** PDFium guesses at a space in the slack of justified Japanese, beside a vowel sign, and after an italic letter. */
function isLikelySpace(before: Glyph | undefined, after: Glyph): boolean {
  if (!before) return false;
  if (UNSPACED_SCRIPT.test(before.text) && UNSPACED_SCRIPT.test(after.text)) return false;
  const { size, angle } = before.style;
  if (RIGHT_TO_LEFT_MARK.test(before.text) || RIGHT_TO_LEFT_MARK.test(after.text)) return false;
  // The hook of an f can reach over a whole space.
  if (angle !== 0 || before.text.endsWith("f")) return true;
  return after.x - before.right > NARROWEST_SPACE * size || before.left - after.right > 1.5 * NARROWEST_SPACE * size;
}

export function readGlyphs(page: Page, replacements: Map<number, Replacement>, annotation = false): PageGlyphs {
  const { pdfium, toShown } = page, { api, out } = pdfium;
  const { FPDFText_GetUnicode, FPDFText_GetTextObject, FPDFText_GetLooseCharBox, FPDFText_GetCharOrigin } = api;
  const [a, b, c, d, e, f] = toShown;
  const styleOf = styleReader(pdfium, annotation);
  const pending = new Set(replacements.values());
  const glyphs: Glyph[] = [], owners: number[] = [];
  const ligatures = new Set<Glyph>();
  let unmappedGlyphs = 0, lastObject = 0, invisible = false;
  let space: "drawn" | "guessed" | undefined;
  let style: GlyphStyle | undefined;

  function followsSpace(glyph: Glyph): boolean {
    return space === "drawn" || (space === "guessed" && isLikelySpace(glyphs.at(-1), glyph));
  }

  /** PDFium forgets which right-to-left spaces it made up, but those have no width. */
  function isGuessed(index: number): boolean {
    if (api.FPDFText_IsGenerated(textPage, index)) return true;
    FPDFText_GetLooseCharBox(textPage, index, out);
    return pdfium.outFloat(0) === pdfium.outFloat(2) &&
      FPDFText_GetUnicode(textPage, index) === SPACE;
  }

  /** Empty for a glyph that stands for no text. */
  function textOf(index: number, code: number, object: number): string {
    if (code === SOFT_HYPHEN || (code === LINE_END_HYPHEN && api.FPDFText_IsHyphen(textPage, index) === 1)) return "-";
    // What PDFium cannot map it reports by its code, which only in a one-byte font may well be right.
    if (api.FPDFText_HasUnicodeMapError(textPage, index) === 1) {
      const symbol = texSymbols(fontName(pdfium, api.FPDFTextObj_GetFont(object)))?.get(code);
      if (symbol) return symbol;
      unmappedGlyphs++;
      if (code > 0xff) return "";
    }
    return isSpace(code) ? " " : isPrintable(code) ? String.fromCodePoint(code) : "";
  }

  /** A font's own superior figures have the size and baseline of the text around them: only their ink is higher. */
  function isSuperior(index: number, baseline: number): boolean {
    api.FPDFText_GetCharBox(textPage, index, out, out + 8, out + 16, out + 24);
    const bottom = pdfium.view.getFloat64(out + 16, true), top = pdfium.view.getFloat64(out + 24, true);
    return top > bottom && bottom - baseline > 0.4 * (top - bottom);
  }

  /** After a soft hyphen at a line end, PDFium passes over the hyphen that is drawn there. */
  function showHyphen(index: number): void {
    const last = glyphs.at(-1);
    if (last && !last.text.endsWith("-") && api.FPDFText_IsHyphen(textPage, index) === 1) last.text += "-";
  }

  /** Tesseract fits a word and the space after it into equal cells, so the space's cell shows the last letter. */
  function takeInSpace(last: Glyph, index: number): void {
    FPDFText_GetLooseCharBox(textPage, index, out);
    const cell = transformBox(pdfium.outRect(), toShown),
      along = Math.round(last.style.angle / 90) % 2 === 0 ? widthOf : heightOf;
    if (Math.abs(along(cell) - along(last)) < 0.1 * along(last)) Object.assign(last, enclose([last, cell]));
  }

  // PDFium drops emoji from /ActualText, and places the rest by the first text object alone.
  function replace(replacement: Replacement): void {
    const { box, object, matrix } = replacement;
    const text = replacement.text === "\xad" ? "-" : replacement.text.replaceAll("\xad", "");
    const spread = spreadText(text, box, { x: matrix[4], y: matrix[5] }, styleOf(object, matrix));
    if (spread.length > 0) spread[0].afterSpace ||= followsSpace(spread[0]);
    for (const glyph of spread) {
      glyphs.push(glyph);
      owners.push(object);
    }
    space = /\s$/.test(text) ? "drawn" : undefined;
  }

  function readCharacter(i: number): void {
    const code = FPDFText_GetUnicode(textPage, i);
    if (code <= SPACE && code !== LINE_END_HYPHEN && isGuessed(i)) {
      space ??= "guessed";
      return;
    }
    const object = FPDFText_GetTextObject(textPage, i);
    const replacement = replacements.get(object);
    if (replacement) {
      if (pending.delete(replacement)) replace(replacement);
      if (replacement.text.endsWith("\xad")) showHyphen(i);
      return;
    }
    const text = textOf(i, code, object);
    if (text === " " && invisible && object === lastObject && !space) takeInSpace(glyphs.at(-1)!, i);
    if (text === " ") space = "drawn";
    if (text === " " || text === "" || !object) return;

    FPDFText_GetLooseCharBox(textPage, i, out);
    FPDFText_GetCharOrigin(textPage, i, out + 16, out + 24);
    const { view } = pdfium;
    const u = view.getFloat64(out + 16, true), v = view.getFloat64(out + 24, true);
    const x = a * u + c * v + e, y = b * u + d * v + f;
    const { left, top, right, bottom } = transformBox(pdfium.outRect(), toShown);
    if (!Number.isFinite(left + top + right + bottom + x + y)) return;

    const last = glyphs.at(-1);
    if (object === lastObject && last?.x === x && last.y === y && last.left === left && last.right === right) {
      // A soft hyphen that shares a letter's glyph is not shown.
      if (code !== SOFT_HYPHEN) last.text += text;
      ligatures.add(last);
      return;
    }
    const composite = last && texComposite(last.text, text);
    if (composite) {
      Object.assign(last, { text: composite, right });
      space = undefined;
      return;
    }
    if (object !== lastObject) {
      api.FPDFText_GetMatrix(textPage, i, out);
      style = styleOf(object, multiply(pdfium.outMatrix(), toShown));
      lastObject = object;
      invisible = api.FPDFTextObj_GetTextRenderMode(object) === NO_PAINT;
    }
    const glyph = { text, left, top, right, bottom, x, y, afterSpace: false, style: style! };
    if (code >= ZERO && code < ZERO + 10 && d < 0 && style!.angle === 0 && isSuperior(i, v)) {
      glyph.text = RAISED_DIGITS[code - ZERO];
    }
    glyph.afterSpace = followsSpace(glyph);
    glyphs.push(glyph);
    owners.push(object);
    space = undefined;
  }

  const textPage = api.FPDFText_LoadPage(page.handle);
  for (let i = 0, count = api.FPDFText_CountChars(textPage); i < count; i++) readCharacter(i);
  api.FPDFText_ClosePage(textPage);
  for (const glyph of ligatures) glyph.text = inLogicalOrder(glyph.text);
  pending.forEach(replace);
  correctSizes(glyphs);
  correctMacRoman(pdfium, glyphs, owners);
  return { glyphs, unmappedGlyphs, owners };
}
