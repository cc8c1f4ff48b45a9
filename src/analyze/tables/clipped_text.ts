// A spreadsheet draws all of a text that is too long for its cell, and clips it. The rest lies over the next cells.
import type { Word } from "../order/words.ts";
import { splitWhere } from "../split_where.ts";

// In ems.
const WIDEST_SPACE = 0.5;
const SHORTEST_CELL = 2;

function onOneLine(a: Word, b: Word): boolean {
  return Math.abs(a.baseline - b.baseline) < 0.2 * a.size && Math.abs(a.size - b.size) < 0.2 * a.size;
}

/** Takes words in the order of drawing. */
function phrasesOf(words: readonly Word[]): Word[][] {
  return splitWhere(words, (a, b) => {
    const gap = (b.left - a.right) / a.size;
    return !onOneLine(a, b) || gap < -0.1 || gap > WIDEST_SPACE;
  });
}

/** Narrows a phrase over which the next one starts, so that it ends before that. Its glyphs stay where they are. */
export function withoutOverlaps(words: readonly Word[]): Word[] {
  return phrasesOf(words).flatMap((phrase, i, all) => {
    const { left, size } = phrase[0], last = phrase.at(-1)!, next = all[i + 1]?.[0];
    const overrun = next && onOneLine(last, next) && next.left < last.right - WIDEST_SPACE * size &&
      next.left > left + SHORTEST_CELL * size && [last, next].every(({ text }) => /^[\0-\u052f]*[\p{L}\d]/u.test(text));
    if (!overrun || phrase.some(({ text }) => text === next.text || text >= "\u0590")) return phrase;
    const narrow = (x: number): number => left + (x - left) * (next.left - size - left) / (last.right - left);
    return phrase.map((word) => ({ ...word, left: narrow(word.left), right: narrow(word.right) }));
  });
}

/** For each word of a phrase that a rule cuts through, the phrase's first word. */
export function overflowStarts(words: readonly Word[], rules: readonly number[]): Map<Word, Word> {
  const isCut = ({ left, right, size }: Word): boolean =>
    rules.some((x) => left + size / 2 < x && x < right - size / 2);
  return new Map(
    phrasesOf(words.toSorted((a, b) => a.order - b.order))
      .flatMap((phrase) => phrase.length > 1 && phrase.some(isCut) ? phrase.map((word) => [word, phrase[0]]) : []),
  );
}
