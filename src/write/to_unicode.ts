import { utf16Hex } from "../pdf/syntax.ts";

/** PDF/A and PDF/UA want a value for every code, and forbid U+0000, U+FEFF and U+FFFE. */
const NO_TEXT = "\u200b";
const MAPPINGS_PER_SECTION = 100;

/** A /ToUnicode CMap for two-byte codes, each given in hex with its text. */
export function toUnicode(mappings: [hex: string, text: string][]): string {
  const lines = mappings.map(([hex, text]) =>
    `<${hex}> <${utf16Hex(text.replace(/[\0\ufeff\ufffe]/g, NO_TEXT) || NO_TEXT)}>`
  );
  const sections: string[] = [];
  for (let at = 0; at < lines.length; at += MAPPINGS_PER_SECTION) {
    const some = lines.slice(at, at + MAPPINGS_PER_SECTION);
    sections.push(`${some.length} beginbfchar`, ...some, "endbfchar");
  }
  return [
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
    "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
    "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
    "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ...sections,
    "endcmap CMapName currentdict /CMap defineresource pop end end",
  ].join("\n");
}
