import type { PiiType } from "../../model/pii_types.ts";
import type { TextRange } from "../folded_text.ts";
import type { Scan } from "./labels.ts";
import { kindOfNumber } from "./number_kinds.ts";

/** Digits and the punctuation between them, up to the next space. A line may end after a hyphen. */
const PIECE = /\(?\+?\(?\d(?:(?:-\n{1,2}|\n-|[./(-]|\)-?)?\d){0,40}(?:\)(?=[ \n]\(?\d))?/g;
const MOST_PIECES = 7;
/** A form has a box for each digit. */
const MOST_BOXES = 12;
/** No number is longer, even with its punctuation. */
const LONGEST = 40;
/** What makes digits part of a code, a path or an amount. */
const JOINED_BEFORE = /(?:[a-z\d_#/=\p{Sc}]|[a-z\d]-|\d[.,:]|\p{Sc} )$/u;
const JOINED_AFTER = /^(?:[\d_%円]|(?!x\d|ext)[a-z]|-[a-z\d]|[.,:]\d{1,2}(?![\d-])| ?(?:€|usd|eur|jpy)(?![a-z]))/;
const LABEL_BEFORE = /(?:\b|_)(?:tel|fax|phone|mobile|ssn|ss|itin)[#=-]?$/;

function adjoins(
  text: string,
  before: TextRange | undefined,
  after: TextRange | undefined,
  by = /^(?: |\n| - |[ \n]?\/[ \n]?)$/,
): boolean {
  return !!before && !!after && after.start - before.end <= 3 && by.test(text.slice(before.end, after.start));
}

/** Leaves out a bracket that belongs to the sentence. */
function withoutStrayBrackets(text: string, { start, end }: TextRange): TextRange {
  const written = text.slice(start, end);
  if (written.startsWith("(") && !/^\([^(]*\)./s.test(written)) start++;
  return { start, end: written.endsWith(")") ? end - 1 : end };
}

function kindOf(
  { text, leadAt }: Scan,
  pieces: TextRange[],
  first: number,
  last: number,
  { start, end }: TextRange,
): PiiType | undefined {
  if (end - start < 7 || JOINED_AFTER.test(text.slice(end, end + 6))) return undefined;
  const { before, headings } = leadAt(start);
  if (/\d/.test(text[start]) && JOINED_BEFORE.test(before.slice(-2)) && !LABEL_BEFORE.test(before)) return undefined;
  // A lone row of a table is read as a line, but its cells still stand under different headings.
  const isFigure = (piece: TextRange): boolean =>
    /^\d+$/.test(text.slice(piece.start, piece.end)) &&
    headings.every((heading) => leadAt(piece.start).headings.includes(heading));
  const crowded = (adjoins(text, pieces[first - 1], pieces[first], /^ $/) && isFigure(pieces[first - 1])) ||
    (adjoins(text, pieces[last], pieces[last + 1], /^ $/) && isFigure(pieces[last + 1]));
  const spacedSlash = /\s\/|\/\s/.test(text.slice(start, end));
  const written = text.slice(start, end).replace(/-\n+|\n-| - /g, "-").replace(/\s?\/\s?/g, "/");
  // A line ends either at a space or, in a narrow cell, anywhere.
  const readings = new Set([written.replaceAll("\n", " "), written.replaceAll("\n", "")]);
  return [...readings].map((written) => kindOfNumber({ written, before, headings, crowded, spacedSlash })).find(
    Boolean,
  );
}

function blanked(text: string, ranges: readonly TextRange[]): string {
  let kept = "";
  for (const { start, end } of ranges) kept = (kept + text.slice(kept.length, start)).padEnd(end, "x");
  return kept + text.slice(kept.length);
}

/**
 * Phone, card and identity numbers, outside the ranges that are `taken`. Of the readings that start at one place, the
 * longest on one line wins.
 */
export function findNumbers(folded: Scan, taken: readonly TextRange[]): (TextRange & { type: PiiType })[] {
  // Japanese is often typed with the long-vowel mark for a hyphen.
  const text = blanked(folded.text, taken).replace(/(?<=\d)ー(?=\n?\d)/g, "-"), scan = { ...folded, text };
  const pieces = [...text.matchAll(PIECE)].map(({ index, 0: piece }) => ({ start: index, end: index + piece.length }));
  const found: (TextRange & { type: PiiType })[] = [];
  for (let first = 0; first < pieces.length; first++) {
    let best: typeof found[number] | undefined, bestLast = first, wrapped = false;
    const most = adjoins(text, pieces[first - 1], pieces[first], /^ $/) ? MOST_PIECES : MOST_BOXES;
    for (let last = first; last < first + most; last++) {
      const range = withoutStrayBrackets(text, { start: pieces[first].start, end: pieces[last].end });
      const type = kindOf(scan, pieces, first, last, range);
      if (type && !(wrapped && (type !== "credit_card" || adjoins(text, pieces[last], pieces[last + 1], /^ $/)))) {
        [best, bestLast] = [{ ...range, type }, last];
      }
      if (!adjoins(text, pieces[last], pieces[last + 1]) || range.end - range.start > LONGEST) break;
      wrapped ||= !!best && text[pieces[last].end] === "\n";
      // Three groups of a card number may pass for a My Number.
      if (wrapped && best?.type !== "national_id") break;
    }
    if (best) found.push(best);
    first = bestLast;
  }
  return found;
}
