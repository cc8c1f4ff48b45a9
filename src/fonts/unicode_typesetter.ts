import { Failure } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import { runsRightToLeft } from "../model/direction.ts";
import type { Analysis, FontStyle, Piece, Typesetter } from "../model/font.ts";
import { STANDARD_FAMILIES } from "../model/style.ts";
import { bidiLevels } from "./bidi_levels.ts";
import { embeddedLibrary } from "./embedded_library.ts";
import { EAST_ASIAN, Fallback } from "./fallback.ts";
import { fontLists, type Library } from "./font_list.ts";
import { formsOfLanguage, formsOfText, KANA } from "./han_forms.ts";
import { BEYOND_WIN_ANSI, latinBreaks } from "./latin_breaks.ts";
import { pieceOf, withSmallCaps } from "./pieces.ts";
import { STANDARD_LIBRARY } from "./standard_library.ts";
import type { TypesetterOptions } from "./typesetter.ts";

/** What must come from one font: a flag, or a character with its marks, modifiers and joined emoji. */
const CLUSTER =
  /\p{RI}{2}|[^](?:\u200d\p{Extended_Pictographic}|[\p{M}\p{Emoji_Modifier}\u200c\u200d\u{e0020}-\u{e007f}])*/gu;
/** Latin fonts have these too, but among Han characters they are a full square wide. */
const SHARED_PUNCTUATION = /^[—―…‥‘’“”·※○●◎△□■→←×]$/;
/** Never drawn, so they need no font of their own. */
const UNDRAWN = /^[\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufffc]$/;
/** Shaping takes time by the square of their number. No language needs more than 30 (UAX #15). */
const MOST_MARKS = 250;
const TOO_MANY_MARKS = new RegExp(`(?<!\\p{M})\\p{M}{${MOST_MARKS + 1}}`, "u");

/**
 * Sets any script, in embedded fonts. Without `embed`, the standard families stay the standard fonts. `breaksOf` is for
 * text that is not plain Latin.
 */
export function unicodeTypesetter(options: TypesetterOptions, breaksOf: typeof latinBreaks): Typesetter {
  const { language, fontPaths, texts, embed, warn } = options;
  const embedded = embeddedLibrary(options);
  const library: Library = embed ? embedded : {
    declared: embedded.declared,
    installed: (family, style) =>
      (STANDARD_FAMILIES.includes(family) ? STANDARD_LIBRARY : embedded).installed(family, style),
  };
  const listOf = fontLists(library, fontPaths, warn);
  const fallback = new Fallback(embedded, fontPaths);
  const documentForms = formsOfLanguage(language);
  const amongJapanese = lazy(() => {
    for (const text of texts()) if (KANA.test(text)) return true;
    return false;
  });

  function analyse(text: string, rightToLeft = runsRightToLeft(language) || undefined, fixed = false): Analysis {
    const isLatin = !BEYOND_WIN_ANSI.test(text);
    if (!isLatin && TOO_MANY_MARKS.test(text)) {
      throw new Failure(`a character has more than ${MOST_MARKS} combining marks`, "remove them");
    }
    const bidi = bidiLevels(text, rightToLeft, fixed);
    const isEastAsian = !isLatin && EAST_ASIAN.test(text);
    const textForms = documentForms ?? (isEastAsian ? formsOfText(text, amongJapanese()) : "JP");

    function pieces(start: number, end: number, style: FontStyle): Piece[] {
      const list = listOf(style);
      if (isLatin && !bidi && (list.candidates[0].isStandard || fallback.needsNone(text, start, end, list))) {
        return withSmallCaps([pieceOf(start, end, list.primary, 0, style)], text, style);
      }
      const forms = (isEastAsian && style.language !== language && formsOfLanguage(style.language)) || textForms;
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
        const face = UNDRAWN.test(cluster)
          ? undefined
          : fallback.faceFor(cluster === "\t" ? " " : cluster, list, forms, wide);
        if (last?.level === level && (staysInFont || !face || face.font() === last.font)) last.end += cluster.length;
        else found.push(pieceOf(at, at + cluster.length, face ?? list.primary, level, style));
      }
      return withSmallCaps(found, text, style);
    }

    return {
      // A bare number has no direction of its own, and stands where its neighbours do.
      rightToLeft: bidi?.rightToLeft ?? (rightToLeft === true && !/\p{L}/u.test(text)),
      breaks: isLatin ? latinBreaks(text) : breaksOf(text),
      pieces,
    };
  }

  return { analyse, primaryFont: (style) => listOf(style).primary.font()!, missing: fallback.missing, embeds: embed };
}
