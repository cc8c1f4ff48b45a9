// Adobe's metrics of the standard fonts, cut down to WinAnsiEncoding: unpacking them whole is a tenth of a short run.
import { Encodings, Font, FontNames } from "@pdf-lib/standard-fonts";
import type { StandardMetrics } from "../src/fonts/standard_font.ts";

const { WinAnsi } = Encodings;

const FACES = [
  FontNames.Courier,
  FontNames.Helvetica,
  FontNames.HelveticaBold,
  FontNames.TimesRoman,
  FontNames.TimesRomanBold,
  FontNames.TimesRomanItalic,
  FontNames.TimesRomanBoldItalic,
];

/** Asset name, and its content. */
export function standardMetricsFiles(): [string, unknown][] {
  const codes = WinAnsi.supportedCodePoints.map((point) => [point, WinAnsi.encodeUnicodeCodePoint(point).code]);
  return [
    ["fonts/WinAnsi.json", codes],
    ...FACES.map((name): [string, unknown] => [`fonts/${name}.json`, metricsOf(Font.load(name))]),
  ];
}

function metricsOf(font: Font): StandardMetrics {
  const widths = new Array<number>(256).fill(0);
  const codes = new Map<string, number>();
  for (const point of WinAnsi.supportedCodePoints) {
    const { code, name } = WinAnsi.encodeUnicodeCodePoint(point);
    widths[code] = font.getWidthOfGlyph(name) ?? 0;
    // Words are measured apart from the spaces between them, so no pair may span the two.
    if (name !== "space" && name !== "hyphen") codes.set(name, code);
  }
  const pairs = font.KernPairs.filter(([left, right]) => codes.has(left) && codes.has(right));
  const { FontBBox, Ascender, Descender, CapHeight, StdVW } = font;
  return {
    descriptor: { FontBBox, Ascent: Ascender!, Descent: Descender!, CapHeight: CapHeight!, StemV: StdVW },
    widths,
    pairs: pairs.map(([left, right]) => codes.get(left)! << 8 | codes.get(right)!),
    kerns: pairs.map(([, , amount]) => amount),
  };
}
