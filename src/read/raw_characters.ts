import type { Document } from "./document.ts";
import { withPage } from "./page.ts";

/** A character just as PDFium reports it, in PDF user space. */
export interface RawCharacter {
  text: string;
  x: number;
  y: number;
  /** The tight box around its ink: left, bottom, right, top. */
  ink: [number, number, number, number];
}

export function rawCharacters(document: Document, index: number): RawCharacter[] {
  return withPage(document, index, ({ pdfium, handle }) => {
    const { api, out } = pdfium;
    const textPage = api.FPDFText_LoadPage(handle);
    const characters: RawCharacter[] = [];
    for (let i = 0, count = api.FPDFText_CountChars(textPage); i < count; i++) {
      if (api.FPDFText_IsGenerated(textPage, i)) continue;
      const code = api.FPDFText_IsHyphen(textPage, i) ? 0x2d : api.FPDFText_GetUnicode(textPage, i) >>> 0;
      api.FPDFText_GetCharOrigin(textPage, i, out, out + 8);
      api.FPDFText_GetCharBox(textPage, i, out + 16, out + 32, out + 24, out + 40);
      const [x, y, left, bottom, right, top] = [0, 1, 2, 3, 4, 5].map((n) => pdfium.view.getFloat64(out + 8 * n, true));
      characters.push({
        text: String.fromCodePoint(code > 0x10ffff ? 0xfffd : code),
        x,
        y,
        ink: [left, bottom, right, top],
      });
    }
    api.FPDFText_ClosePage(textPage);
    return characters;
  });
}
