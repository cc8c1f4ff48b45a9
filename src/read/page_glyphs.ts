import { type Matrix, multiply, transformBox } from "../model/box.ts";
import type { Glyph, GlyphStyle } from "../model/page_content.ts";
import { UNSPACED_SCRIPT } from "../model/scripts.ts";
import { styleReader } from "./glyph_styles.ts";
import { inLogicalOrder } from "./ligatures.ts";
import type { Page } from "./page.ts";
import type { Replacement } from "./page_objects.ts";
import { spreadText } from "./spread_text.ts";

export interface PageGlyphs {
  glyphs: Glyph[];
  unmappedGlyphs: number;
}

/** What PDFium reports in place of a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];

function isSpace(code: number): boolean {
  return code === 32 || code === 9 || code === 0xa0 || code === 0x3000 || code === 0x202f ||
    (code >= 0x2000 && code <= 0x200a);
}

function isPrintable(code: number): boolean {
  return code > 32 && (code < 0x7f || code > 0x9f) && code !== 0x200b && code !== 0xfeff && code !== 0xfffe &&
    code !== 0xffff && code <= 0x10ffff;
}

export function readGlyphs(page: Page, replacements: Map<number, Replacement>, annotation = false): PageGlyphs {
  const { pdfium, toShown } = page, { api, out } = pdfium;
  const { FPDFText_GetUnicode, FPDFText_GetTextObject, FPDFText_GetLooseCharBox, FPDFText_GetCharOrigin } = api;
  const [a, b, c, d, e, f] = toShown;
  const styleOf = styleReader(pdfium, annotation);
  const pending = new Set(replacements.values());
  const glyphs: Glyph[] = [];
  const ligatures = new Set<Glyph>();
  let unmappedGlyphs = 0, afterSpace = false, lastObject = 0;
  let style: GlyphStyle | undefined;

  // PDFium drops emoji from /ActualText, and places the rest by the first text object alone.
  function replace(replacement: Replacement): void {
    const { text, box, object, matrix } = replacement;
    const spread = spreadText(text, box, { x: matrix[4], y: matrix[5] }, styleOf(object, matrix));
    if (spread.length > 0) spread[0].afterSpace ||= afterSpace;
    spread.forEach((glyph) => glyphs.push(glyph));
    afterSpace = /\s$/.test(text);
  }

  const textPage = api.FPDFText_LoadPage(page.handle);
  for (let i = 0, count = api.FPDFText_CountChars(textPage); i < count; i++) {
    const code = FPDFText_GetUnicode(textPage, i);
    if (code === LINE_FEED || code === CARRIAGE_RETURN) continue;
    const object = FPDFText_GetTextObject(textPage, i);
    const replacement = replacements.get(object);
    if (replacement && !(code === 32 && api.FPDFText_IsGenerated(textPage, i))) {
      if (pending.delete(replacement)) replace(replacement);
      continue;
    }
    if (isSpace(code)) {
      // PDFium takes the slack in a justified line of Japanese for spaces.
      afterSpace ||= !(UNSPACED_SCRIPT.test(glyphs.at(-1)?.text ?? "") && api.FPDFText_IsGenerated(textPage, i));
      continue;
    }
    const hyphen = code === LINE_END_HYPHEN && api.FPDFText_IsHyphen(textPage, i) === 1;
    if (api.FPDFText_HasUnicodeMapError(textPage, i) === 1) unmappedGlyphs++;
    if (!object || !(hyphen || isPrintable(code))) continue;
    const text = hyphen || code === 0xad ? "-" : String.fromCodePoint(code);

    FPDFText_GetLooseCharBox(textPage, i, out);
    FPDFText_GetCharOrigin(textPage, i, out + 16, out + 24);
    const { view } = pdfium;
    const u = view.getFloat64(out + 16, true), v = view.getFloat64(out + 24, true);
    const x = a * u + c * v + e, y = b * u + d * v + f;
    const { left, top, right, bottom } = transformBox({
      left: view.getFloat32(out, true),
      top: view.getFloat32(out + 4, true),
      right: view.getFloat32(out + 8, true),
      bottom: view.getFloat32(out + 12, true),
    }, toShown);
    if (!Number.isFinite(left + top + right + bottom + x + y)) continue;

    const last = glyphs.at(-1);
    if (object === lastObject && last?.x === x && last.y === y && last.left === left && last.right === right) {
      last.text += text;
      ligatures.add(last);
      continue;
    }
    if (object !== lastObject) {
      api.FPDFText_GetMatrix(textPage, i, out);
      style = styleOf(object, multiply(pdfium.outFloats(6) as unknown as Matrix, toShown));
      lastObject = object;
    }
    glyphs.push({ text, left, top, right, bottom, x, y, afterSpace, style: style! });
    afterSpace = false;
  }
  api.FPDFText_ClosePage(textPage);
  for (const glyph of ligatures) glyph.text = inLogicalOrder(glyph.text);
  pending.forEach(replace);
  return { glyphs, unmappedGlyphs };
}
