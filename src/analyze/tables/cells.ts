import { enclose } from "../../model/box.ts";
import type { TableBlock } from "../../model/page_layout.ts";
import { toLines } from "../order/paragraphs.ts";
import { buildRows, isNumeric, type Row, textOfRow } from "../order/rows.ts";
import type { Word } from "../order/words.ts";

/** Words, and the columns that they take up. */
export interface Entry {
  words: Word[];
  column: number;
  lastColumn: number;
}

export interface Cell extends Entry {
  row: number;
  lastRow: number;
}

/** What stands in a column of figures where there is none. */
const NO_FIGURE = /^(?:[\p{Pd}−.…:*†‡#]{1,3}|n[./]?a\.?)$/iu;

export const CAPTION =
  /^(?:tab(?:le|leau|elle|ella|la|el|\.)|exhibit|fig(?:ure|\.)|chart|表) ?[A-Z]{0,3}[-.]? ?[\dIVX]/i;

/** Which of the intervals between ascending edges holds a position; the outer ones take what lies beyond. */
export function slotOf(edges: readonly number[], position: number): number {
  let low = 0, high = edges.length - 2;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (edges[middle] <= position) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function textOf({ words }: Pick<Entry, "words">): string {
  return words.map((word) => word.text).join(" ");
}

export function isFigure(text: string): boolean {
  return isNumeric(text) || NO_FIGURE.test(text);
}

/** Figures, among which a word such as "none" may stand. */
export function areFigures(lines: Row[]): boolean {
  const others = lines.filter((line) => !isNumeric(textOfRow(line)));
  return others.length <= lines.length / 3 && others.every((line) => line.words.length === 1);
}

/** Joins the entries that share a column. From the left. */
export function joinEntries(entries: readonly Entry[]): Entry[] {
  const joined: Entry[] = [];
  for (const entry of entries.toSorted((a, b) => a.column - b.column)) {
    const last = joined.at(-1);
    if (!last || last.lastColumn < entry.column) joined.push({ ...entry });
    else {
      last.words = last.words.concat(entry.words);
      last.lastColumn = Math.max(last.lastColumn, entry.lastColumn);
    }
  }
  return joined;
}

/** New numbers for rows or columns, as few as keep apart the ranges that are apart. */
function renumber(ranges: [first: number, last: number][]): number[] {
  const starts = new Set(ranges.map(([first]) => first)), ends = new Set(ranges.map(([, last]) => last));
  const numbers: number[] = [];
  for (let at = 0, number = 0, ended = false; ends.size > 0; at++) {
    if (ended && starts.has(at)) [number, ended] = [number + 1, false];
    numbers.push(number);
    if (ends.delete(at)) ended = true;
  }
  return numbers;
}

/** Leaves out the cells that are empty, and the rows and columns that nothing needs. */
export function compact(all: readonly Cell[]): Cell[] {
  const cells = all.filter(({ words }) => words.length > 0);
  const rows = renumber(cells.map((cell) => [cell.row, cell.lastRow]));
  const columns = renumber(cells.map((cell) => [cell.column, cell.lastColumn]));
  return cells.map(({ words, row, lastRow, column, lastColumn }) => (
    { words, row: rows[row], lastRow: rows[lastRow], column: columns[column], lastColumn: columns[lastColumn] }
  ));
}

export function extentOf(cells: readonly Cell[]): { rows: number; columns: number } {
  return {
    rows: cells.reduce((most, cell) => Math.max(most, cell.lastRow + 1), 0),
    columns: cells.reduce((most, cell) => Math.max(most, cell.lastColumn + 1), 0),
  };
}

/** The share of the places that compact cells fill. */
export function densityOf(cells: readonly Cell[]): number {
  const { rows, columns } = extentOf(cells);
  const area = (cell: Cell): number => (cell.lastRow - cell.row + 1) * (cell.lastColumn - cell.column + 1);
  return cells.reduce((sum, cell) => sum + area(cell), 0) / (rows * columns || 1);
}

/** Takes compact cells. */
export function toTable(cells: readonly Cell[], rightToLeft: boolean): TableBlock {
  const extent = extentOf(cells), spans: TableBlock["spans"] = [];
  const places = Array.from({ length: extent.rows }, () => Array.from({ length: extent.columns }, (): Word[] => []));
  for (const { words, row, lastRow, column: first, lastColumn } of cells) {
    const column = rightToLeft ? extent.columns - 1 - lastColumn : first;
    const [row_span, column_span] = [lastRow - row + 1, lastColumn - first + 1];
    places[row][column] = places[row][column].concat(words);
    if (row_span * column_span > 1) spans.push({ row, column, row_span, column_span });
  }
  const rows = places.map((row) => row.map((words) => toLines(buildRows(words), rightToLeft)));
  spans.sort((a, b) => a.row - b.row || a.column - b.column);
  return { kind: "table", box: enclose(rows.flat(2).map((line) => line.box)), rows, spans };
}
