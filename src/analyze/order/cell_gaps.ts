import { middleX } from "../../model/box.ts";
import { splitWhere } from "../split_where.ts";
import { median } from "../statistics.ts";
import { fragmentsOf, type Row } from "./rows.ts";
import { type Cells, slotOf } from "./table_cells.ts";

type Gap = [left: number, right: number];

/** An upright strip of a table, and how many lines have text in it. */
interface Strip {
  left: number;
  right: number;
  crossings: number;
}

// In ems.
export const CELL_GAP = 0.75;
const NARROWEST_GUTTER = 0.5;

/** The share of a table's lines, such as titles, notes and totals, that may run across a gutter. */
const MOST_SPANNING = 0.2;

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

/** From the left; a strip ends wherever text starts or ends. */
function stripsOf(lines: Row[]): Strip[] {
  const steps = lines.flatMap((line) => fragmentsOf(line, narrowestCellGap(line)))
    .flatMap(({ left, right }) => [{ x: left, step: 1 }, { x: right, step: -1 }]).sort((a, b) => a.x - b.x);
  let crossings = 0;
  return steps.slice(1).map(({ x }, i) => ({ left: steps[i].x, right: x, crossings: crossings += steps[i].step }));
}

/** The edges of the columns that the lines with several cells agree on. */
export function edgesOf(lines: Row[]): number[] {
  const split = lines.filter((line) => fragmentsOf(line, CELL_GAP).length > 1);
  const wide = split.flatMap((line) => gapsOf(line, CELL_GAP)), em = median(split.map((line) => line.size));
  // A head may span columns.
  const strips = stripsOf(split.slice(split.length > 3 ? 1 : 0));
  const isOpen = ({ crossings }: Strip): boolean => crossings <= MOST_SPANNING * split.length;
  const isWide = (first: Strip, last = first): boolean => last.right - first.left >= NARROWEST_GUTTER * em;
  const gutters = splitWhere(strips, (a, b) => isOpen(a) !== isOpen(b))
    .filter((run) => isOpen(run[0]) && isWide(run[0], run.at(-1)))
    .flatMap((run) => {
      // Several clear strips have columns with few entries between them.
      const clear = run.filter((strip) => strip.crossings === 0 && isWide(strip));
      return clear.length > 0 ? clear : run.reduce((best, strip) => strip.crossings < best.crossings ? strip : best);
    })
    .filter((strip) => {
      const agreeing = wide.filter(([left, right]) => left < strip.right && right > strip.left).length;
      return agreeing > (strip.crossings === 0 && isWide(strip) ? 1 : Math.max(3, 3 * strip.crossings));
    });
  return [-Infinity, ...gutters.map(({ left, right }) => (left + right) / 2), Infinity];
}

export function cellsOf(rows: Row[], edges: number[]): Cells[number] {
  const cells: Cells[number] = edges.slice(1).map(() => []);
  for (const { left, words } of rows.flatMap((row) => fragmentsOf(row, narrowestCellGap(row)))) {
    const column = slotOf(edges, words.length > 1 ? left + words[0].size : middleX(words[0]));
    cells[column] = cells[column].concat(words);
  }
  return cells;
}
