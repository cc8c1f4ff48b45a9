import { type Box, holdsMiddleOf, invert, type Matrix, multiply, transformBox } from "../../model/box.ts";
import { buildRows, fragmentsOf, type Row, textOfRow } from "../order/rows.ts";
import type { Word } from "../order/words.ts";

/** The words of a page that run one way, and the turn that makes them level. */
export interface Layer {
  turn: Matrix;
  words: Word[];
}

function asOneWord(line: Row, matrix: Matrix): Word {
  const box = transformBox(line, matrix);
  const glyphs = line.words.flatMap((word, i) =>
    i === 0 ? word.glyphs : [{ ...word.glyphs[0], text: " " }, ...word.glyphs]
  );
  return { ...line.words[0], ...box, glyphs, text: textOfRow(line), baseline: box.bottom };
}

/** Each line of `other` that lies in a grid, as one word on the grid's own layer; and the words that are left. */
export function turnedInto(grid: Box, turn: Matrix, other: Layer): { lines: Word[]; rest: Word[] } {
  const matrix = multiply(invert(other.turn), turn);
  // A watermark across the table is no part of it.
  const square = matrix[0] * matrix[1] === 0;
  const { inside = [], rest = [] } = Object.groupBy(
    other.words,
    (word) => square && holdsMiddleOf(grid, transformBox(word, matrix)) ? "inside" : "rest",
  );
  return {
    lines: buildRows(inside).flatMap((row) => fragmentsOf(row, 0.75)).map((line) => asOneWord(line, matrix)),
    rest,
  };
}
