import { middleX } from "../../model/box.ts";
import { median } from "../statistics.ts";
import { fragmentsOf, type Row } from "./rows.ts";
import { type Cells, slotOf } from "./table_cells.ts";

type Gap = [left: number, right: number];

// In ems.
export const CELL_GAP = 0.75;
const NARROWEST_GUTTER = 0.5;

export function gapsOf(row: Row, ems: number): Gap[] {
  const parts = fragmentsOf(row, ems);
  return parts.slice(1).map((part, i) => [parts[i].right, part.left]);
}

/** A justified line has wide spaces throughout, and those part no cells. */
export function narrowestCellGap({ words, size }: Row): number {
  const space = median(words.slice(1).map((word, i) => word.left - words[i].right)) / size;
  return words.length > 4 && space < CELL_GAP
    ? Math.max(NARROWEST_GUTTER, Math.min(CELL_GAP, 1.25 * space))
    : NARROWEST_GUTTER;
}

export function clearOf(row: Row): Gap[] {
  return [[-Infinity, row.left], ...gapsOf(row, narrowestCellGap(row)), [row.right, Infinity]];
}

/** The overlaps of two ordered lists of gaps that are still wide enough. */
export function intersect(a: Gap[], b: Gap[], em: number): Gap[] {
  const overlaps: Gap[] = [];
  for (let i = 0, j = 0; i < a.length && j < b.length; a[i][1] < b[j][1] ? i++ : j++) {
    const left = Math.max(a[i][0], b[j][0]), right = Math.min(a[i][1], b[j][1]);
    if (right - left >= NARROWEST_GUTTER * em) overlaps.push([left, right]);
  }
  return overlaps;
}

/** The edges of the columns that the lines with several cells agree on. */
export function edgesOf(lines: Row[]): number[] {
  const split = lines.filter((line) => fragmentsOf(line, CELL_GAP).length > 1);
  const wide = split.flatMap((line) => gapsOf(line, CELL_GAP));
  let clear: Gap[] = [[-Infinity, Infinity]];
  // A head may span columns.
  for (const line of split.slice(split.length > 3 ? 1 : 0)) clear = intersect(clear, clearOf(line), line.size);
  const gutters = clear.filter(([left, right]) => wide.filter((gap) => gap[0] <= left && gap[1] >= right).length > 1);
  return [-Infinity, ...gutters.map(([left, right]) => (left + right) / 2), Infinity];
}

export function cellsOf(rows: Row[], edges: number[]): Cells[number] {
  const cells: Cells[number] = edges.slice(1).map(() => []);
  for (const { left, words } of rows.flatMap((row) => fragmentsOf(row, narrowestCellGap(row)))) {
    const column = slotOf(edges, words.length > 1 ? left + words[0].size : middleX(words[0]));
    cells[column] = cells[column].concat(words);
  }
  return cells;
}
