import { UNSPACED_SCRIPT } from "../model/scripts.ts";
import { foldText, type TextRange } from "./folded_text.ts";

export interface TermMatch extends TextRange {
  term: string;
}

/** An accent, a voicing mark or a final Hangul consonant, any of which makes the last letter another one. */
const NOT_CONTINUED = "(?![\\u0300-\\u036f\\u3099\\u309a\\u11a8-\\u11ff])";
const LINE_END = "(?:-?\\n+)?";
/** A term this long is not met by chance in the words on either side of a line end. */
const DISTINCTIVE_LENGTH = 12;

function patternFor(term: string): RegExp | undefined {
  const pieces = [...foldText(term).text.trim().matchAll(/(\s*)(\S)/gu)];
  const source = pieces.map(([, space, char], i) => {
    const literal = char.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
    if (i === 0) return literal;
    if (UNSPACED_SCRIPT.test(char) || UNSPACED_SCRIPT.test(pieces[i - 1][2])) {
      return (space ? "\\s*" : "[ \\n]*") + literal;
    }
    return (space ? "\\s+" : LINE_END) + literal;
  }).join("");
  return source ? new RegExp(source + NOT_CONTINUED, "gu") : undefined;
}

/** "Anna" is not in "an" at the end of one line and "national" on the next. */
function isAccidental(text: string, start: number, found: string, term: string): boolean {
  if (term.length >= DISTINCTIVE_LENGTH || /\s/.test(term.trim()) || !/[a-zà-ӿ]\n+[a-zà-ӿ]/.test(found)) return false;
  return /\p{L}/u.test((text[start - 1] ?? "") + (text[start + found.length] ?? ""));
}

/** Finds terms in order of place, ignoring case and width, also across line ends and hyphenation. */
export function termFinder(terms: readonly string[]): (text: string) => TermMatch[] {
  const patterns = terms.map((term) => ({ term, pattern: patternFor(term) }));
  return (source) => {
    const { text, original } = foldText(source);
    return patterns.flatMap(({ term, pattern }) =>
      !pattern ? [] : [...text.matchAll(pattern)]
        .filter(({ index, 0: found }) => !isAccidental(text, index, found, term))
        .map(({ index, 0: found }) => ({ ...original(index, index + found.length), term }))
    ).sort((a, b) => a.start - b.start || b.end - a.end);
  };
}
