import { Failure, quote } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import type { Glyph } from "../../model/page_content.ts";
import type { PageText } from "../../model/page_layout.ts";
import { matchesIn, type Matching, wordPattern } from "../replace/word_pattern.ts";

/** Words on a page, at `start` to `end` of its text. */
export interface Found {
  pageIndex: number;
  page: PageText;
  start: number;
  end: number;
}

export function glyphsOf({ page, start, end }: Omit<Found, "pageIndex">): Glyph[] {
  return [...new Set(page.glyphs.slice(start, end))].filter((glyph) => glyph !== undefined);
}

/** Those of each line that it touches. */
export function linesOf(found: Found): Glyph[][] {
  return [...found.page.text.slice(found.start, found.end).matchAll(/[^\n\t]+/g)]
    .map(({ index, 0: line }) =>
      glyphsOf({ ...found, start: found.start + index, end: found.start + index + line.length })
    )
    .filter((glyphs) => glyphs.length > 0);
}

export function findWords(
  indexes: readonly number[],
  texts: readonly PageText[],
  words: string,
  matching: Matching,
): Found[] {
  const pattern = wordPattern(words, matching);
  return texts.flatMap((page, at) =>
    matchesIn(page.text, pattern).map((range) => ({ ...range, page, pageIndex: indexes[at] }))
  );
}

/** Says how the words would have been found, if a looser search finds them. */
export function notFound(indexes: readonly number[], texts: readonly PageText[], words: string): Failure {
  const problem = `${quote(words)} was not found`;
  if (texts.every(({ text }) => !text.trim())) {
    return new Failure(`${problem}: there is no text to search`, "a scan has none; write on it by x and y");
  }
  const [near] = findWords(indexes, texts, words, { match_case: false, whole_words: false });
  if (!near) return new Failure(problem, "copy the words from extract_text or nextpdf text");
  const { page: { text }, start, end, pageIndex } = near;
  const seen = text.slice(0, start).match(/\S{0,30}$/)![0] + text.slice(start, end) +
    text.slice(end).match(/^\S{0,30}/)![0];
  return new Failure(
    problem,
    `page ${pageIndex + 1} has ${
      quote(seen)
    }: type it so, or set match_case or whole_words to false (--ignore-case, --in-words)`,
  );
}

/** All, or the one with this number, from 1. */
export function chosen<Match>(matches: Match[], words: string, occurrence: number | undefined): Match[] {
  if (occurrence === undefined) return matches;
  if (occurrence <= matches.length) return [matches[occurrence - 1]];
  throw new Failure(
    `there is no occurrence ${occurrence} of ${quote(words)}: it is there ${plural(matches.length, "time")}`,
  );
}
