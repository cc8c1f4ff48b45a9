import { Failure, quote } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import type { PageText } from "../model/page_layout.ts";
import { termFinder, type TermStart } from "./find_terms.ts";
import type { TextRange } from "./folded_text.ts";
import {
  endsStretch,
  isAtEdge,
  isBeside,
  isOfSize,
  startsLaterColumn,
  type Stretch,
  stretchesAfter,
  stretchesOf,
  topsOf,
} from "./terms/stretches.ts";

/** What one page holds of a match. */
export interface Place {
  pageIndex: number;
  page: PageText;
  parts: TextRange[];
}

export interface TermHit {
  term: string;
  /** Several, where a page break parts it. */
  places: Place[];
}

interface Piece extends TextRange {
  pageIndex: number;
  page: PageText;
}

/** The start of a term, which ends with a stretch and may go on elsewhere. */
interface Head {
  term: string;
  pieces: Piece[];
  stretch: Stretch;
}

/** Room for the margins within the rest of a term. */
const SLACK = 200;
/** Recognised text differs in size from line to line by up to this share. */
const SIZE_TOLERANCE = 0.25;
/** Text may go on after this many pages of figures. */
const MOST_PAGES_SKIPPED = 2;
/** In a table whose cells all start a term, the ways to read on multiply with each of its words. */
const MOST_TRIES = 100_000;

function textOf(pieces: readonly Piece[]): string {
  return pieces.map(({ page, start, end }) => page.text.slice(start, end)).join("\n");
}

/** Where some ranges of the pieces' text are on their pages. */
function placesOf(pieces: readonly Piece[], ranges: readonly TextRange[]): Place[] {
  let offset = 0;
  const parts = pieces.flatMap((piece) => {
    const shift = piece.start - offset;
    offset += piece.end - piece.start + 1;
    return ranges.map(({ start, end }) => (
      { ...piece, start: Math.max(piece.start, start + shift), end: Math.min(piece.end, end + shift) }
    )).filter(({ start, end }) => start < end);
  });
  return [...Map.groupBy(parts, ({ pageIndex }) => pageIndex)].map(([pageIndex, own]) => (
    { pageIndex, page: own[0].page, parts: own.map(({ start, end }) => ({ start, end })) }
  ));
}

/** The same for hits on the same characters, however those are divided into parts. */
function keyOf({ term, places }: TermHit): string {
  const words = places.flatMap(({ pageIndex, page, parts }) =>
    parts.flatMap(({ start, end }) =>
      [...page.text.slice(start, end).matchAll(/[^\s-]+/g)].map(({ index }) => `${pageIndex}:${start + index}`)
    )
  );
  return `${words} ${term}`;
}

/**
 * Finds terms on pages that are given in order, also where a term goes on in its cell's next line, the next column or
 * the next page. Each call gives the matches that end on its page.
 */
export function pageSearch(terms: readonly string[]): (pageIndex: number, page: PageText) => TermHit[] {
  const find = termFinder(terms);
  const finders = new Map(terms.map((term) => [term, lazy(() => termFinder([term], { atStartOnly: true }))]));
  let waiting: Head[] = [];

  return (pageIndex, page) => {
    const starts: TermStart[] = [];
    const hits: TermHit[] = find(page.text, (start) => endsStretch(page, start.end) && starts.push(start))
      .map(({ term, parts }) => ({ term, places: [{ pageIndex, page, parts }] }));
    if (starts.length + waiting.length === 0) return hits;

    const all = stretchesOf(page), byEnd = new Map(all.map((stretch) => [stretch.end, stretch]));
    const tops = lazy(() => topsOf(all));
    const heads: Head[] = [], tried = new Set(hits.map(keyOf));
    let tries = 0;

    function addHead(term: string, earlier: readonly Piece[], start: number, end: number): void {
      const stretch = byEnd.get(end), pieces = [...earlier, { pageIndex, page, start, end }];
      // Two ways to one stretch both count, or what only the second passes through would stay.
      const key = `${pieces[0].pageIndex} ${pieces[0].start} ${earlier.at(-1)?.start} ${end} ${term}`;
      if (stretch && !tried.has(key)) heads.push({ term, pieces, stretch });
      tried.add(key);
    }

    /** Reads on from a head at each of the stretches. Where several would finish the term, any may be the right one. */
    function follow(head: Head, tails: readonly Stretch[]): void {
      const { term } = head, read = textOf(head.pieces).length + 1;
      if ((tries += tails.length) > MOST_TRIES) {
        throw new Failure(
          `the term ${quote(term)} could start in too many places on page ${pageIndex + 1} to follow them all`,
          "give a more distinctive term",
        );
      }
      for (const { start } of tails.filter((tail) => isOfSize(head.stretch, tail, SIZE_TOLERANCE))) {
        const pieces = [...head.pieces, { pageIndex, page, start, end: start + 2 * term.length + SLACK }];
        const [match] = finders.get(term)!()(textOf(pieces), (longer) => {
          if (longer.start === 0 && longer.end > read) addHead(term, head.pieces, start, start + longer.end - read);
        });
        if (match?.start !== 0 || match.end <= read) continue;
        const places = placesOf(pieces, match.parts);
        // A line number and the text after it may be two stretches that lead to one match.
        const key = keyOf({ term, places });
        if (!tried.has(key)) hits.push({ term, places });
        tried.add(key);
      }
    }

    waiting = waiting.filter((head) => {
      const { stretch, pieces } = head;
      follow(head, tops().filter((top) => !isBeside(stretch, top, all)));
      return pageIndex - pieces.at(-1)!.pageIndex <= MOST_PAGES_SKIPPED &&
        !all.some((other) => isOfSize(stretch, other, 0.04));
    });
    for (const { term, start, end } of starts) addHead(term, [], start, end);
    // Following a head may add a longer one.
    for (const head of heads) {
      const { stretch } = head;
      follow(head, stretchesAfter(stretch, all));
      if (!isAtEdge(stretch, all, 1)) continue;
      follow(head, tops().filter((top) => startsLaterColumn(top, stretch)));
      waiting.push(head);
    }
    const order = ({ places: [first] }: TermHit): number => first.pageIndex < pageIndex ? -1 : first.parts[0].start;
    return hits.sort((a, b) => order(a) - order(b));
  };
}
