/**
 * A Type 1 or CFF glyph may be a letter and an accent, which it names by their codes in StandardEncoding. These are the
 * names and CFF string ids for such codes.
 */
const ACCENTS: Record<number, [name: string, id: number]> = {
  193: ["grave", 124],
  194: ["acute", 125],
  195: ["circumflex", 126],
  196: ["tilde", 127],
  197: ["macron", 128],
  198: ["breve", 129],
  199: ["dotaccent", 130],
  200: ["dieresis", 131],
  202: ["ring", 132],
  203: ["cedilla", 133],
  205: ["hungarumlaut", 134],
  206: ["ogonek", 135],
  207: ["caron", 136],
  225: ["AE", 138],
  233: ["Oslash", 141],
  241: ["ae", 144],
  245: ["dotlessi", 145],
  249: ["oslash", 147],
};

export function accentedPart(code: number): { name: string; id: number } {
  const letter = String.fromCharCode(code);
  if (/[A-Za-z]/.test(letter)) return { name: letter, id: code - 31 };
  if (!ACCENTS[code]) throw new RangeError("a glyph is built of others that are no letter and accent");
  const [name, id] = ACCENTS[code];
  return { name, id };
}
