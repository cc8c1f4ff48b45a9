import { round } from "../base/units.ts";
import { heightOf, type Matrix, widthOf } from "../model/box.ts";
import type { Glyph, GlyphStyle } from "../model/page_content.ts";
import type { Pdfium } from "./pdfium.ts";

type Face = Pick<GlyphStyle, "bold" | "monospaced">;

// Many fonts tell their weight and pitch by name alone; TeX's do it in abbreviations.
const BOLD_NAME = /bold|black|heavy|demi|-medi(?!um)|^(\w{6}\+)?(cm|sf|ec)(ss)?(bx|sx|b\d)|[-_]W[6-9]|-Bd/i;
const MONOSPACED_NAME = /mono(?!type)|courier|cousine|consol|menlo|typewriter|code|^(\w{6}\+)?(cm|sf|ec)tt/i;
// ISO 32000-2, table 121.
const FORCE_BOLD = 1 << 18;
// Text render mode 2 strokes the outline as well, which is how producers embolden a font that has no bold.
const FILL_AND_STROKE = 2;

/** In ems. */
const USUAL_ADVANCE = 0.5;

export function fontName(pdfium: Pdfium, font: number): string {
  return pdfium.narrowText((...into) => pdfium.api.FPDFFont_GetBaseFontName(font, ...into));
}

/** Gives the style of a text object; equal styles are the same object. */
export function styleReader(pdfium: Pdfium, annotation: boolean): (object: number, matrix: Matrix) => GlyphStyle {
  const { api } = pdfium;
  const faces = new Map<number, Face>();
  const styles = new Map<number, GlyphStyle>();

  function faceOf(font: number): Face {
    if (!faces.has(font)) {
      const name = fontName(pdfium, font);
      const bold = BOLD_NAME.test(name) || (api.FPDFFont_GetFlags(font) & FORCE_BOLD) !== 0;
      faces.set(font, { bold, monospaced: MONOSPACED_NAME.test(name) && !/unicode/i.test(name) });
    }
    return faces.get(font)!;
  }

  return (object, { 0: a, 1: b, 2: c, 3: d }) => {
    api.FPDFTextObj_GetFontSize(object, pdfium.out);
    const nominal = pdfium.outFloat(0), sign = nominal < 0 ? -1 : 1;
    const size = Math.max(0.1, round(Math.abs(nominal * (a * d - b * c)) / Math.hypot(a, b), 1) || 0);
    const angle = (Math.round(Math.atan2(sign * b, sign * a) * 180 / Math.PI) + 360) % 360 || 0;
    const { monospaced, bold: boldFace } = faceOf(api.FPDFTextObj_GetFont(object));
    const bold = boldFace || api.FPDFTextObj_GetTextRenderMode(object) === FILL_AND_STROKE;
    const key = (Math.round(size * 10) * 360 + angle) * 4 + (bold ? 2 : 0) + (monospaced ? 1 : 0);
    if (!styles.has(key)) styles.set(key, { size, angle, bold, monospaced, annotation });
    return styles.get(key)!;
  };
}

/** A Type 3 font may have any scale, such as one unit a pixel. Where the stated size is far off, the glyphs tell it. */
export function correctSizes(glyphs: readonly Glyph[]): void {
  const oversized = glyphs.filter((glyph) => Math.min(widthOf(glyph), heightOf(glyph)) > 2 * glyph.style.size);
  for (const [style, alike] of Map.groupBy(oversized, (glyph) => glyph.style)) {
    if (alike.length < glyphs.filter((glyph) => glyph.style === style).length / 2) continue;
    const advance = style.angle % 180 === 0 ? widthOf : heightOf;
    style.size = round(alike.reduce((sum, glyph) => sum + advance(glyph), 0) / alike.length / USUAL_ADVANCE, 1);
  }
}
