// PDFium reads a symbolic TrueType font that has only a Macintosh cmap as Mac OS Roman, even where its /Encoding says
// WinAnsi, and does not tell that it did. "Durée" then comes out as "DurÈe".
import { dataView, latin1Text } from "../base/bytes.ts";
import { lazy } from "../base/lazy.ts";
import type { Glyph } from "../model/page_content.ts";
import type { Pdfium } from "./pdfium.ts";

const MACINTOSH = 1;
/** ISO 32000-2, table 121. */
const SYMBOLIC = 4;

const asWindows = lazy(() => {
  const codes = Uint8Array.from({ length: 128 }, (_, i) => 128 + i);
  const [mac, windows] = ["macintosh", "windows-1252"].map((encoding) => [...new TextDecoder(encoding).decode(codes)]);
  return new Map(mac.map((character, i) => [character, windows[i]]));
});

function hasOnlyMacCmap(program: Uint8Array): boolean {
  const view = dataView(program), fits = (end: number): boolean => end <= program.length;
  for (let i = 0, at = 12; fits(at + 16) && i < view.getUint16(4); i++, at += 16) {
    const table = view.getUint32(at + 8);
    if (latin1Text(program.subarray(at, at + 4)) !== "cmap" || !fits(table + 6)) continue;
    return view.getUint16(table + 2) === 1 && view.getUint16(table + 4) === MACINTOSH;
  }
  return false;
}

/** How many characters follow a small letter in a word, where nothing like them belongs. */
function oddities(glyphs: readonly Glyph[], textOf: (glyph: Glyph) => string): number {
  const text = glyphs.map((glyph) => glyph.afterSpace ? ` ${textOf(glyph)}` : textOf(glyph)).join("");
  return text.match(/(?<=[a-z])[^ -~\p{Ll}’–—…·](?=[a-z]|\p{P}| |$)/gu)?.filter((odd) => !/[”»®™©°]/.test(odd))
    .length ?? 0;
}

/** Corrects the glyphs of such fonts, where that makes words of them. `owners` has the text object of each glyph. */
export function correctMacRoman(pdfium: Pdfium, glyphs: readonly Glyph[], owners: readonly number[]): void {
  const { api } = pdfium, fontOf = (i: number): number => api.FPDFTextObj_GetFont(owners[i]);
  const fonts = new Set<number>();
  for (let i = 1; i < glyphs.length; i++) {
    const { text, afterSpace } = glyphs[i];
    if (text.charCodeAt(0) > 0x7e && !afterSpace && /[a-z]/.test(glyphs[i - 1].text) && asWindows().has(text)) {
      fonts.add(fontOf(i));
    }
  }
  const corrected = ({ text }: Glyph): string => asWindows().get(text) ?? text;
  for (const font of fonts) {
    if (!(api.FPDFFont_GetFlags(font) & SYMBOLIC)) continue;
    if (!hasOnlyMacCmap(pdfium.bytes(pdfium.sized((...into) => api.FPDFFont_GetFontData(font, ...into))))) continue;
    const own = glyphs.filter((_, i) => fontOf(i) === font);
    if (oddities(own, corrected) >= oddities(own, ({ text }) => text)) continue;
    for (const glyph of own) glyph.text = corrected(glyph);
  }
}
