import { diffArrays } from "diff";
import { Failure } from "../../base/failure.ts";
import type { DocumentLine, DocumentLines } from "./document_lines.ts";
import { type LineChange, pairLines } from "./pair_lines.ts";

/** A stretch of both documents; `changes` is empty where they say the same. */
export interface Passage {
  before: DocumentLine[];
  after: DocumentLine[];
  changes: LineChange[];
}

/** The diff runs on the main thread, and its cost grows with the square of the number of lines that moved. */
const MOST_MOVES = 10_000;

function countMissing(keys: string[], from: string[]): number {
  const known = new Set(from);
  return keys.filter((key) => !known.has(key)).length;
}

function passagesOf(a: DocumentLine[], b: DocumentLine[], keysA: string[], keysB: string[]): Passage[] {
  const parts = diffArrays(keysA, keysB, {
    maxEditLength: MOST_MOVES + countMissing(keysA, keysB) + countMissing(keysB, keysA),
  });
  if (!parts) {
    throw new Failure(
      `more than ${MOST_MOVES} lines of the PDFs are in a different order`,
      "check that they are versions of one document",
    );
  }
  const passages: Passage[] = [];
  let atA = 0, atB = 0;
  for (let i = 0; i < parts.length; i++) {
    const differs = parts[i].added || parts[i].removed, [fromA, fromB] = [atA, atB];
    for (;; i++) {
      if (!parts[i].added) atA += parts[i].count;
      if (!parts[i].removed) atB += parts[i].count;
      if (!differs || !(parts[i + 1]?.added || parts[i + 1]?.removed)) break;
    }
    const before = a.slice(fromA, atA), after = b.slice(fromB, atB);
    passages.push({ before, after, changes: differs ? pairLines(before, after) : [] });
  }
  return passages;
}

/** The body of two documents; then their headers and footers, and their comments, which must not interrupt it. */
export function compareLines(a: DocumentLines, b: DocumentLines): Passage[][] {
  const running = new Set([...a.lines, ...b.lines].flatMap(({ margin }) => margin?.running ? margin.shape : []));
  const parts = [false, true].map((inMargin) => {
    const [linesA, linesB] = [a, b].map(({ lines }) =>
      lines.filter(({ margin }) => (!!margin && running.has(margin.shape)) === inMargin)
    );
    const keys = (lines: DocumentLine[], { pageCount }: DocumentLines): string[] => {
      const total = new RegExp(`(?<=\\d ?(?:/|\\p{L}{2,3}) ?)${pageCount}(?![\\d/])`, "u");
      return lines.map(({ text }) =>
        (inMargin ? text.replace(total, "#") : text).replace(/\s+/g, " ").trim().normalize()
      );
    };
    return passagesOf(linesA, linesB, keys(linesA, a), keys(linesB, b));
  });
  const [textsA, textsB] = [a, b].map(({ comments }) => comments.map(({ text }) => text));
  return [...parts, passagesOf(a.comments, b.comments, textsA, textsB)];
}
