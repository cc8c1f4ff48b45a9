import { SQUARE_SCRIPT } from "../../model/scripts.ts";
import { isOrdinary } from "./ordinary_words.ts";
import { skeletonOf } from "./spelling.ts";

/** A word of a term that is written as a name is. */
export interface NameWord {
  term: string;
  key: string;
  /** Whether it points to the term on its own, as "Quiffenden" does and "Project" or "Li" does not. */
  distinctive: boolean;
  /** The term's other such words, if the term is as short as a person's name. */
  fellows: string[];
  isLast: boolean;
}

export const WORD = /[\p{L}\p{M}\p{N}]+/gu;

const LONGEST_NAME = { words: 4, squareCharacters: 6 };
const SHORTEST_DISTINCTIVE = 3;

export function isLowerCase(word: string): boolean {
  return /^\p{Ll}/u.test(word);
}

/** People type terms in lower case, so the `spellings` in which the document had the term count too. */
export function nameWordsOf(term: string, spellings: readonly string[]): NameWord[] {
  const written = Map.groupBy(new Set(spellings).values().flatMap((text) => text.match(WORD) ?? []), skeletonOf);
  // The letters of a code such as INV-2026-0041 are no name.
  const words = term.replace(/\S*\p{N}\S*/gu, "").match(WORD) ?? [];
  const keys = words.filter((word) => {
    const cases = written.get(skeletonOf(word)) ?? [];
    const isName = !isLowerCase(word) || 2 * cases.filter(isLowerCase).length <= cases.length;
    return isName && word.length > 1 && !SQUARE_SCRIPT.test(word);
  }).map(skeletonOf);
  return keys.map((key, at) => ({
    term,
    key,
    distinctive: key.length >= SHORTEST_DISTINCTIVE && !isOrdinary(key),
    fellows: words.length <= LONGEST_NAME.words ? keys.filter((other) => other !== key) : [],
    isLast: at === keys.length - 1,
  }));
}

/** The family and given names in a Chinese, Japanese or Korean term, which running text does not set apart. */
export function squareNamesOf(term: string): string[] {
  if (!SQUARE_SCRIPT.test(term)) return [];
  const spaced = term.normalize("NFKC").match(WORD) ?? [];
  const words = spaced.length === 1 && term.length <= LONGEST_NAME.squareCharacters
    ? Array.from(new Intl.Segmenter("ja", { granularity: "word" }).segment(spaced[0]), ({ segment }) => segment)
    : spaced;
  if (words.length === 1 || words.length > LONGEST_NAME.words) return [];
  return words.filter((word) => word.length > 1 && SQUARE_SCRIPT.test(word) && !/^\p{sc=Hiragana}+$/u.test(word))
    .filter((word) => !isOrdinary(word));
}
