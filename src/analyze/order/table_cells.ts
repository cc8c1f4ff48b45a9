import { enclose } from "../../model/box.ts";
import type { TableBlock } from "../../model/page_layout.ts";
import { toLines } from "./paragraphs.ts";
import { buildRows, isNumeric, type Row, textOfRow } from "./rows.ts";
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

/** The lines that each start a row, when the space between two rules holds several rows. */
function rowStarts(columns: Row[][], sparselyRuled: boolean): Row[] | undefined {
  const stacks = columns.filter((lines) => lines.length > 1).sort((a, b) => b.length - a.length);
  const matched = (lines: Row[]): boolean =>
    stacks.some((other) =>
      other !== lines &&
      lines.every((line) => other.some((peer) => Math.abs(peer.baseline - line.baseline) < line.size / 4))
    );
  const figures = stacks.find((lines) => lines.every((line) => isNumeric(textOfRow(line))));
  // One figure that wraps, beside a text that does, is still one row.
  const single = columns.some((lines) => lines.length === 1);
  if (figures && (!single || figures.length > 2) && matched(figures)) return figures;
  const even = stacks.length > 1 && !single && stacks[0].length > 2 && stacks[0].length === stacks.at(-1)!.length;
  return sparselyRuled && even && matched(stacks[0]) ? stacks[0] : undefined;
}

/** Many tables rule their columns, or every few rows, but not each row. */
export function splitUnruledRows(cells: Cells): Cells {
  return cells.flatMap((row) => {
    const starts = rowStarts(row.map(buildRows), cells.length === 2);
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
