import * as z from "zod";
import { UNSPACED_SCRIPT } from "../../model/scripts.ts";

export const matching = {
  match_case: z.boolean().optional(),
  whole_words: z.boolean().optional(),
  occurrence: z.int().min(1).optional(),
};

/** Both hold unless they are false. */
export interface Matching {
  match_case?: boolean;
  whole_words?: boolean;
}

const LETTER = `(?!${UNSPACED_SCRIPT.source})[\\p{L}\\p{N}]`;
/** Where a word is divided at the end of a line. */
const DIVISION = "(?:-\\n)?";

/** Without the differences that a typist cannot make: ligatures, presentation forms, typographic quotes and dashes. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[\xad‐-—−]/g, "-");
}

/** Matches the words in folded text, also across the end of a line. "3 May" is not in "13 May", nor "5" in "5.20". */
export function wordPattern(words: string, { match_case = true, whole_words = true }: Matching): RegExp {
  const chars = [...fold(words).trim().replace(/\s+/g, " ")];
  const isLetter = (char = ""): boolean => new RegExp(LETTER, "u").test(char);
  const body = chars.map((char, at) => {
    if (char === " ") return "(?: +\\n?|\\n) *";
    const joint = char === "-" || UNSPACED_SCRIPT.test(char) ? "\\n?" : /\p{L}/u.test(char) ? DIVISION : "";
    return `\\u{${char.codePointAt(0)!.toString(16)}}${at + 1 < chars.length ? joint : ""}`;
  }).join("");
  const [first, last] = [chars[0], chars.findLast((char) => !/\p{M}/u.test(char))];
  const before = whole_words && isLetter(first)
    ? `(?<!${LETTER}\\p{M}*${/\d/.test(first) ? "|\\d[.,]" : "|\\p{Ll}-\\n(?=\\p{Ll})"})`
    : "";
  const after = whole_words && isLetter(last) ? `(?!${LETTER}${/\d/.test(last!) ? "|[.,]\\d" : "|-\\n\\p{Ll}"})` : "";
  return new RegExp(`${before}${body}(?!\\p{M})${after}`, match_case ? "gu" : "giu");
}

/** Where a pattern matches in text that has not been folded. */
export function matchesIn(text: string, pattern: RegExp): { start: number; end: number }[] {
  const origins: number[] = [];
  const folded = text.replace(/[^]/gu, (char, offset) => {
    const parts = char < "\x80" ? char : fold(char);
    for (let unit = 0; unit < parts.length; unit++) origins.push(offset);
    return parts;
  });
  return [...folded.matchAll(pattern)].map(({ index, 0: match }) => {
    const last = origins[index + match.length - 1];
    return { start: origins[index], end: last + String.fromCodePoint(text.codePointAt(last)!).length };
  });
}
