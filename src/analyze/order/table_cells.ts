import { enclose } from "../../model/box.ts";
import type { TableBlock } from "../../model/page_layout.ts";
import { toLines } from "./paragraphs.ts";
import { buildRows, isBold, isNumeric, type Row, textOfRow } from "./rows.ts";
import type { Word } from "./words.ts";

/** Rows of cells of words. */
export type Cells = Word[][][];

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

/** Figures, among which a word such as "n/a" may stand. */
export function areFigures(lines: Row[]): boolean {
  const others = lines.filter((line) => !isNumeric(textOfRow(line)));
  return others.length <= lines.length / 3 && others.every((line) => line.words.length === 1);
}

/** The lines at which the drawing goes back across the table. A wrapped cell is drawn whole before the next. */
function drawnRowStarts(columns: Row[][]): Row[] {
  const lines = buildRows(columns.flat().flatMap((line) => line.words));
  const cellStarts = new Set(columns.flat().map((line) => line.words[0]));
  const filled = (line: Row): number => line.words.filter((word) => cellStarts.has(word)).length;
  const orders = lines.map((line) => line.words.map((word) => word.order).sort((a, b) => a - b));
  return lines.filter((line, i) => i === 0 || (orders[i][0] > orders[i - 1].at(-1)! && filled(line) > 1));
}

/** The lines that each start a row, when the space between two rules holds several rows. */
function rowStarts(columns: Row[][], sparselyRuled: boolean): Row[] | undefined {
  const stacks = columns.filter((lines) => lines.length > 1).sort((a, b) => b.length - a.length);
  const matched = (lines: Row[]): boolean =>
    stacks.some((other) =>
      other !== lines &&
      lines.every((line) => other.some((peer) => Math.abs(peer.baseline - line.baseline) < line.size / 4))
    );
  const figures = stacks.find(areFigures);
  // One figure that wraps, beside a text that does, is still one row.
  const single = columns.some((lines) => lines.length === 1);
  if (figures && (!single || figures.length > 2) && matched(figures)) {
    const [title, next] = columns[0];
    return next && title.bottom < figures[0].top && isBold(title) && !isBold(next) ? [title, ...figures] : figures;
  }
  if (!sparselyRuled || stacks.length < 2 || stacks[0].length < 3) return undefined;
  const drawn = drawnRowStarts(columns);
  if (drawn.length > 2) return drawn;
  return !single && stacks[0].length === stacks.at(-1)!.length && matched(stacks[0]) ? stacks[0] : undefined;
}

/** Many tables rule their columns, or every few rows, but not each row. */
export function splitUnruledRows(cells: Cells): Cells {
  const bands = cells.map((row) => row.map(buildRows));
  // One body, with perhaps a head and a foot.
  const sparselyRuled = cells.length <= 3 && bands.filter((row) => row.some((lines) => lines.length > 2)).length === 1;
  return cells.flatMap((row, i) => {
    const starts = rowStarts(bands[i], sparselyRuled || cells.length === 2);
    if (!starts) return [row];
    const edges = [...starts.map((line) => line.top), Infinity];
    const rows: Cells = starts.map(() => row.map(() => []));
    row.forEach((words, column) => words.forEach((word) => rows[slotOf(edges, word.baseline)][column].push(word)));
    return rows;
  });
}

/** Leaves out the rows and columns that are empty. */
export function toTable(cells: Cells, rightToLeft: boolean): TableBlock {
  const used = [...cells[0].keys()].filter((column) => cells.some((row) => row[column].length > 0));
  if (rightToLeft) used.reverse();
  const rows = cells.filter((row) => row.some((words) => words.length > 0))
    .map((row) => used.map((column) => toLines(buildRows(row[column]), rightToLeft)));
  return { kind: "table", box: enclose(rows.flat(2).map((line) => line.box)), rows };
}
