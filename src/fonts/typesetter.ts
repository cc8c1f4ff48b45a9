import type { Typesetter } from "../model/font.ts";
import { BEYOND_WIN_ANSI, latinBreaks } from "./latin_breaks.ts";
import { standardFont } from "./standard_font.ts";

export interface TypesetterOptions {
  /** All the text that will be set. */
  texts(): Iterable<string>;
  /** Embed fonts even for plain Latin text. */
  embed: boolean;
  language?: string;
  fontPaths: string[];
}

/**
 * Plain Latin text is set in the standard fonts, with no wasm and no font file. One character beyond them moves all the
 * text to their embedded twins, so that a word is never half in one font and half in another.
 */
export async function openTypesetter(options: TypesetterOptions): Promise<Typesetter> {
  if (options.embed || !isPlainLatin(options.texts())) {
    return (await import("./unicode_typesetter.ts")).unicodeTypesetter(options);
  }
  return {
    analyse: (text) => ({
      rightToLeft: false,
      breaks: latinBreaks(text),
      pieces: (start, end, style) => [{ start, end, font: standardFont(style), level: 0 }],
    }),
    missing: new Set(),
    embeds: false,
  };
}

function isPlainLatin(texts: Iterable<string>): boolean {
  for (const text of texts) if (BEYOND_WIN_ANSI.test(text)) return false;
  return true;
}
