import type { Analysis, FontFace, FontStyle, Piece, Typesetter } from "../model/font.ts";
import { STANDARD_FAMILIES } from "../model/style.ts";
import { bidiLevels } from "./bidi_levels.ts";
import { findFamily } from "./families.ts";
import { fontLists } from "./font_list.ts";
import { BEYOND_WIN_ANSI, latinBreaks } from "./latin_breaks.ts";
import { pieceOf, withSmallCaps } from "./pieces.ts";
import { STANDARD_LIBRARY } from "./standard_library.ts";

export interface TypesetterOptions {
  /** All the text that will be set. */
  texts(): Iterable<string>;
  /** Embed fonts even for plain Latin text. */
  embed: boolean;
  language?: string;
  fontPaths: string[];
  /** Every name in the `font-family` lists that will be used. */
  families?: Iterable<string>;
  faces?: FontFace[];
  warn?(message: string): void;
}

/**
 * Plain Latin text is set in the standard fonts, with no wasm and no font file. One character beyond them, or one other
 * installed family, moves all the text to their embedded twins, so that a word is never half in one font and half in
 * another. A family from `@font-face` is embedded, and leaves the rest as it is.
 */
export async function openTypesetter(options: TypesetterOptions): Promise<Typesetter> {
  const { faces = [], families = [], fontPaths } = options;
  const declared = new Set(faces.map(({ family }) => family.toLowerCase()));
  const { own, others = [] } = Object.groupBy(
    new Set(families),
    (name) => declared.has(name.toLowerCase()) ? "own" : "others",
  );
  const isLatin = isPlainLatin(options.texts());
  const embed = options.embed || !isLatin ||
    others.some((name) => !STANDARD_FAMILIES.includes(findFamily(name, fontPaths) ?? "times"));
  if (!embed && !own) return latinTypesetter(options);
  // The tables of UAX #14 take longer to load than a page takes to set.
  const breaksOf = isLatin ? latinBreaks : (await import("./unicode_breaks.ts")).unicodeBreaks;
  return (await import("./unicode_typesetter.ts")).unicodeTypesetter({ ...options, embed }, breaksOf);
}

function isPlainLatin(texts: Iterable<string>): boolean {
  for (const text of texts) if (BEYOND_WIN_ANSI.test(text)) return false;
  return true;
}

function latinTypesetter({ fontPaths, warn }: TypesetterOptions): Typesetter {
  const listOf = fontLists(STANDARD_LIBRARY, fontPaths, warn);
  const missing = new Set<string>();

  function analyse(text: string, rightToLeft?: boolean, fixed = false): Analysis {
    if (BEYOND_WIN_ANSI.test(text)) { for (const char of text) if (BEYOND_WIN_ANSI.test(char)) missing.add(char); }
    const bidi = bidiLevels(text, rightToLeft, fixed);

    function pieces(start: number, end: number, style: FontStyle): Piece[] {
      const { primary } = listOf(style);
      if (!bidi) return withSmallCaps([pieceOf(start, end, primary, 0, style)], text, style);
      const found: Piece[] = [];
      for (let at = start; at < end; at++) {
        if (found.at(-1)?.level === bidi.levels[at]) found.at(-1)!.end++;
        else found.push(pieceOf(at, at + 1, primary, bidi.levels[at], style));
      }
      return withSmallCaps(found, text, style);
    }

    return { rightToLeft: bidi?.rightToLeft ?? false, breaks: latinBreaks(text), pieces };
  }

  return { analyse, primaryFont: (style) => listOf(style).primary.font()!, missing, embeds: false };
}
