import { Failure } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import { runsRightToLeft } from "../model/direction.ts";
import type { Analysis, Piece, Typesetter } from "../model/font.ts";
import { STANDARD_FAMILIES, type TextStyle } from "../model/style.ts";
import { bidiLevels } from "./bidi_levels.ts";
import { EAST_ASIAN, Fallback } from "./fallback.ts";
import { formsOfLanguage, formsOfText, KANA } from "./han_forms.ts";
import { BEYOND_WIN_ANSI, latinBreaks } from "./latin_breaks.ts";
import type { TypesetterOptions } from "./typesetter.ts";
import { unicodeBreaks } from "./unicode_breaks.ts";

/** What must come from one font: a flag, or a character with its marks, modifiers and joined emoji. */
const CLUSTER =
  /\p{RI}{2}|[^](?:\u200d\p{Extended_Pictographic}|[\p{M}\p{Emoji_Modifier}\u200c\u200d\u{e0020}-\u{e007f}])*/gu;
/** Latin fonts have these too, but among Han characters they are a full square wide. */
const SHARED_PUNCTUATION = /^[—―…‥‘’“”·※○●◎△□■→←×]$/;
/** Shaping takes time by the square of their number. No language needs more than 30 (UAX #15). */
const MOST_MARKS = 250;
const TOO_MANY_MARKS = new RegExp(`(?<!\\p{M})\\p{M}{${MOST_MARKS + 1}}`, "u");

/** Sets any script, in embedded fonts. */
export function unicodeTypesetter({ language, fontPaths, texts }: TypesetterOptions): Typesetter {
  const fallback = new Fallback(fontPaths);
  const documentForms = formsOfLanguage(language);
  const amongJapanese = lazy(() => {
    for (const text of texts()) if (KANA.test(text)) return true;
    return false;
  });

  function analyse(text: string, rightToLeft = runsRightToLeft(language) || undefined): Analysis {
    const isLatin = !BEYOND_WIN_ANSI.test(text);
    if (!isLatin && TOO_MANY_MARKS.test(text)) {
      throw new Failure(`a character has more than ${MOST_MARKS} combining marks`, "remove them");
    }
    const bidi = isLatin ? undefined : bidiLevels(text, rightToLeft);
    const isEastAsian = !isLatin && EAST_ASIAN.test(text);
    const forms = documentForms ?? (isEastAsian ? formsOfText(text, amongJapanese()) : "JP");

    function pieces(start: number, end: number, style: TextStyle): Piece[] {
      if (isLatin && STANDARD_FAMILIES.includes(style.family)) {
        return [{ start, end, font: fallback.fontFor("a", style, forms, false), level: 0 }];
      }
      const found: Piece[] = [];
      for (const { 0: cluster, index } of text.slice(start, end).matchAll(CLUSTER)) {
        const at = start + index;
        const wide = isEastAsian && forms !== "KR" && SHARED_PUNCTUATION.test(cluster) &&
          EAST_ASIAN.test(text.slice(Math.max(0, at - 2), at + 3));
        const level = bidi?.levels[at] ?? 0;
        const last = found.at(-1);
        // Readers put a right-to-left phrase in order only while its font stays the same.
        const staysInFont = level % 2 === 1 && last?.level === level && /^[ .:!]$/.test(cluster) &&
          /\p{sc=Arabic}/u.test(text[last.start]) && last.font.covers(cluster.charCodeAt(0));
        const font = staysInFont ? last.font : fallback.fontFor(cluster === "\t" ? " " : cluster, style, forms, wide);
        if (last?.font === font && last.level === level) last.end += cluster.length;
        else found.push({ start: at, end: at + cluster.length, font, level });
      }
      return found;
    }

    return {
      // A bare number has no direction of its own, and stands where its neighbours do.
      rightToLeft: bidi?.rightToLeft ?? (rightToLeft === true && !/\p{L}/u.test(text)),
      breaks: isLatin ? latinBreaks(text) : unicodeBreaks(text),
      pieces,
    };
  }

  return { analyse, missing: fallback.missing, embeds: true };
}
