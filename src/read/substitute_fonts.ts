import { latin1Text } from "../base/bytes.ts";
import { readAsset } from "../host/assets.ts";
import type { Pdfium } from "./pdfium.ts";

type AddFunction = (callback: (...args: number[]) => number | void, signature: string) => number;

/** By Windows character set, which is how PDFium asks. */
const FAMILY_BY_CHARSET: Record<number, string> = {
  128: "NotoSansJP",
  129: "NotoSansKR",
  134: "NotoSansSC",
  136: "NotoSansTC",
  178: "NotoSansArabic",
  222: "NotoSansThai",
};

/** PDFium's own stand-ins for these have Western letters only; ours have the same widths and more scripts. */
const FAMILY_BY_NAME: [RegExp, string][] = [
  [/^(Arial(?! ?Narrow)|Helvetica)/i, "Arimo"],
  [/^Times/i, "Tinos"],
  [/^Courier/i, "Cousine"],
];

const LONGEST_FACE_NAME = 64;

function assetFor(face: string, charset: number, bold: boolean, italic: boolean): string | undefined {
  if (charset in FAMILY_BY_CHARSET) return `${FAMILY_BY_CHARSET[charset]}-${bold ? "Bold" : "Regular"}`;
  const family = FAMILY_BY_NAME.find(([pattern]) => pattern.test(face))?.[1];
  const style = (bold || /Bold/i.test(face) ? "Bold" : "") + (italic || /Italic|Oblique/i.test(face) ? "Italic" : "");
  return family && `${family}-${style || "Regular"}`;
}

/** Offers the bundled fonts as the system's, for the fonts that a PDF names without embedding them. */
export function serveFonts(pdfium: Pdfium, addFunction: AddFunction): void {
  // A font's handle is its place in this list, from 1.
  const fonts: { asset: string; data: Uint8Array }[] = [];

  function mapFont(
    _self: number,
    weight: number,
    italic: number,
    charset: number,
    _pitch: number,
    face: number,
  ): number {
    const name = latin1Text(pdfium.heap(face, LONGEST_FACE_NAME)).split("\0")[0];
    const asset = assetFor(name, charset, weight >= 600, italic !== 0);
    if (!asset) return 0;
    return fonts.findIndex((font) => font.asset === asset) + 1 ||
      fonts.push({ asset, data: readAsset(`fonts/${asset}.ttf`) });
  }

  function getFontData(_self: number, handle: number, table: number, buffer: number, capacity: number): number {
    // Table 0 is the whole file; the only other one asked for marks a font collection.
    if (table !== 0) return 0;
    const { data } = fonts[handle - 1];
    if (capacity >= data.length) pdfium.heap(buffer, data.length).set(data);
    return data.length;
  }

  function getFaceName(_self: number, handle: number, buffer: number, capacity: number): number {
    const name = `${fonts[handle - 1].asset}\0`;
    if (capacity >= name.length) new TextEncoder().encodeInto(name, pdfium.heap(buffer, capacity));
    return name.length;
  }

  // FPDF_SYSFONTINFO in fpdf_sysfontinfo.h; PDFium skips the members that are null.
  const [version, release, enumFonts, getFont, getFontCharset, deleteFont] = [1, 0, 0, 0, 0, 0];
  const members = Uint32Array.of(
    version,
    release,
    enumFonts,
    addFunction(mapFont, "iiiiiiii"),
    getFont,
    addFunction(getFontData, "iiiiii"),
    addFunction(getFaceName, "iiiii"),
    getFontCharset,
    deleteFont,
  );
  pdfium.api.FPDF_SetSystemFontInfo(pdfium.copyIn(new Uint8Array(members.buffer)));
}
