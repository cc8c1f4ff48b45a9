import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { type Cell, type Row, type Table, textsOf } from "../model/blocks.ts";
import type { Align } from "../model/style.ts";

/** HTML's own limit on a column span; no page could show more. */
const MOST_COLUMNS = 1000;

/** A cell with its place. Spans are cut to what the table has. */
export interface Slot {
  cell: Cell;
  column: number;
  columns: number;
  rows: number;
}

const EMPTY: Cell = { content: "" };

/**
 * The cells that start in each row of a section, placed as a browser places them. With `width`, what a ragged row
 * leaves open is filled with empty cells.
 */
export function* gridOf(rows: Row[], width = 0): Generator<Slot[]> {
  /** For each column, the first row that no cell from above reaches. */
  const freeFrom: number[] = [];
  for (const [row, cells] of rows.entries()) {
    const slots: Slot[] = [];
    let column = 0;
    const add = (cell: Cell): void => {
      const down = Math.min(cell.rowSpan ?? 1, rows.length - row);
      let columns = 0;
      // A span stops at a cell from above, where a browser would let the two overlap.
      while (columns < (cell.columnSpan ?? 1) && !(freeFrom[column + columns] > row)) {
        freeFrom[column + columns++] = row + down;
      }
      slots.push({ cell, column, columns, rows: down });
      column += columns;
      if (column > MOST_COLUMNS) throw new Failure(`a table row has more than ${MOST_COLUMNS} columns`);
    };
    for (const cell of cells) {
      while (freeFrom[column] > row) column++;
      add(typeof cell === "string" ? { content: cell } : cell);
    }
    while (column < width) freeFrom[column] > row ? column++ : add(EMPTY);
    yield slots;
  }
}

export function textOfCell({ content }: Cell): string {
  return typeof content === "string" ? content : [...textsOf(content)].join("");
}

export function sectionsOf({ head, body, foot }: Table): Row[][] {
  return [head, body, foot];
}

export function checkRowCount(rows: number): void {
  if (rows > LIMITS.tableRows) {
    throw new Failure(
      `the table has more than the limit of ${LIMITS.tableRows} rows`,
      "split it into several documents",
    );
  }
}

const NUMBER =
  /^[-+−(~<>≤≥±▲△ ]*(?:\p{Sc}|[A-Z]{1,2}\$|(?:EUR|USD|GBP|CHF|JPY|CAD|AUD|SEK|INR|CNY) ?)? ?[-−]?(?:0|[1-9１-９]\p{Nd}*|(?=\.\d))(?:[,.'’ \xa0\u202f]\p{Nd}{2,3})*(?:[.,]\p{Nd}+)?[ \xa0\u202f]?(?:[%‰×円元원]|\p{Sc}|[A-Z]{3}|[kKMGT]?B|[kKM]|bn|m?s|[kmc]?[gm]|h|pp|pt)?\)?$/u;
const DOTTED_DATE = /^\d{1,4}\.\d\d?\.\d{1,4}$/;
const NO_VALUE = /^(?:[-–—]*|n\/?a)$/i;
const SAMPLED_ROWS = 2000;

/** Columns of numbers are set to the right, header and all. A code with a leading zero, or a date, is no number. */
export function columnAligns(table: Table, count: number): (Align | undefined)[] {
  const votes = Array.from({ length: count }, () => ({ numbers: 0, words: 0 }));
  for (const slots of gridOf(table.body.slice(0, SAMPLED_ROWS))) {
    for (const { cell, column, columns } of slots) {
      const text = textOfCell(cell).trim();
      if (columns > 1 || cell.header || NO_VALUE.test(text)) continue;
      votes[column][text.length < 40 && NUMBER.test(text) && !DOTTED_DATE.test(text) ? "numbers" : "words"]++;
    }
  }
  return votes.map(({ numbers, words }, column) =>
    table.columnAligns?.[table.columnAligns.length === 1 ? 0 : column] ?? (numbers > words ? "right" : undefined)
  );
}
