import type { FoldedText, TextRange } from "./folded_text.ts";
import { followSteps, type Spelled } from "./terms/follow_steps.ts";
import { foldSpelling, LOOSE_ACCENT, VOWEL_SIGN } from "./terms/spelling.ts";
import { spellingsOf, type Step } from "./terms/steps.ts";

export interface TermMatch extends TextRange {
  term: string;
  /** The range without the line numbers and quote marks that stand within it. */
  parts: TextRange[];
}

/** The first words or syllables of a term, where the text does not go on with the rest. */
export interface TermStart extends TextRange {
  term: string;
}

export type TermFinder = (text: string, onStart?: (start: TermStart) => void) => TermMatch[];

/** A voicing mark or a final Hangul consonant, either of which makes the last letter another one. */
const CONTINUES_LETTER = /[\u3099\u309a\u11a8-\u11ff]/;
/** So many characters are not met by chance within other words, however loosely they are spelled. */
const DISTINCTIVE_LENGTH = 10;
/** From this length, a word with other accents may also have another ending. */
const STEM_LENGTH = 6;

/** Whether a word ends at an offset, as one does in "camelCase" too. */
function isWordEdge(source: string, at: number): boolean {
  const [before, after] = [source.slice(Math.max(0, at - 1), at), source.slice(at, at + 1)];
  if (/\d\d/.test(before + after)) return false;
  return !/[\p{Lu}\p{Ll}\p{M}]/u.test(before) || !/[\p{Lu}\p{Ll}]/u.test(after) || /\p{Ll}\p{Lu}/u.test(before + after);
}

/** "Anna" is not in "an" at the end of one line and "national" on the next, nor "Léa" in "please". */
function isAccidental(source: string, folded: FoldedText, range: TextRange, found: Spelled, length: number): boolean {
  const { liberties, otherAccents } = found, { start, end } = range;
  if (length >= DISTINCTIVE_LENGTH || (liberties.length === 0 && !otherAccents)) return false;
  const ends = isWordEdge(source, end) || (source[end] === "s" && isWordEdge(source, end + 1));
  if (!isWordEdge(source, start) || !(ends || (liberties.length === 0 && length >= STEM_LENGTH))) return true;
  // Words run together in addresses and file names; elsewhere "the rapist" is not "therapist".
  const inAddress = /[@/_]/.test(source[start - 1] ?? "") || /^(?:[@/_\d]|\.\w)/.test(source.slice(end, end + 2));
  return !inAddress &&
    liberties.some(({ kind, end }) => kind === "missing" && !isWordEdge(source, folded.original(end, end + 1).start));
}

/** With the accents at either end that folding set apart. */
function widened(source: string, { start, end }: TextRange): TextRange {
  if (LOOSE_ACCENT.test(source[start - 1] ?? "")) start--;
  while (VOWEL_SIGN.test(source[end] ?? "")) end++;
  if (LOOSE_ACCENT.test(source[end] ?? "") && !/\p{L}/u.test(source[end + 1] ?? "")) end++;
  return { start, end };
}

function partsOf(folded: FoldedText, { start, end }: TextRange, { liberties }: Spelled): TextRange[] {
  const parts = [{ start, end }];
  for (const margin of liberties.toReversed().filter(({ kind }) => kind === "margin")) {
    const skipped = folded.original(margin.start + (folded.text[margin.start] === "-" ? 1 : 0), margin.end);
    parts.at(-1)!.end = skipped.start;
    parts.push({ start: skipped.end, end });
  }
  return parts;
}

function* matchesOf(
  term: string,
  steps: Step[],
  source: string,
  folded: FoldedText,
  lastStart: number,
  onStart?: (start: TermStart) => void,
): Generator<TermMatch> {
  const { text, original } = folded, pauses: number[] = [];
  const onPause = onStart && ((end: number): void => void pauses.push(end));
  for (let at = 0; (at = text.indexOf(steps[0].char, at)) >= 0 && at <= lastStart; at++) {
    pauses.length = 0;
    const found = followSteps(steps, text, at, onPause);
    if (!found) {
      for (const end of pauses) {
        const range = original(at, end);
        if (isWordEdge(source, range.start)) onStart!({ ...range, term });
      }
      continue;
    }
    const exact = original(at, found.end);
    if (CONTINUES_LETTER.test(text[found.end] ?? "") || isAccidental(source, folded, exact, found, steps.length)) {
      continue;
    }
    const range = widened(source, exact);
    // What follows a cell in the text may be another cell's, while the term goes on in the line below.
    for (const { index } of onStart ? source.slice(range.start, range.end).matchAll(/\s*\t/g) : []) {
      onStart!({ start: range.start, end: range.start + index, term });
    }
    yield { ...range, term, parts: partsOf(folded, range, found) };
    at = found.end - 1;
  }
}

/** Finds terms in a text, in order of place. docs/searching.md lists the differences that are passed over. */
export function termFinder(terms: readonly string[], { atStartOnly = false } = {}): TermFinder {
  const spellings = terms.flatMap((term) => spellingsOf(term).map((steps, way) => ({ term, steps, isPlain: !way })));
  return (source, onStart) => {
    if (spellings.length === 0) return [];
    const folded = foldSpelling(source), hasSpacedLetters = /\S[ \t]+\S\p{M}*[ \t]+\S\p{M}*\s/u.test(folded.text);
    const matches: TermMatch[] = [];
    for (const { term, steps, isPlain } of spellings) {
      if (!isPlain && !hasSpacedLetters) continue;
      const found = matchesOf(term, steps, source, folded, atStartOnly ? 1 : Infinity, isPlain ? onStart : undefined);
      for (const match of found) matches.push(match);
    }
    return matches.sort((a, b) => a.start - b.start || b.end - a.end);
  };
}
