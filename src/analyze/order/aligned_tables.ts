// Tables with no grid, found by the clear space that runs down between their columns.
import { type Box, enclose, middleX, middleY, widthOf } from "../../model/box.ts";
import { listMarkerOf } from "../list_marker.ts";
import { splitWhere } from "../split_where.ts";
import { quantile, shareOf } from "../statistics.ts";
import { fragmentsOf, isBold, isNumeric, type Row, textOfRow } from "./rows.ts";
import { type Cells, slotOf, splitUnruledRows } from "./table_cells.ts";

export interface AlignedTable {
  /** The rows that it takes up: `start` is the first, `end` the one after the last. */
  start: number;
  end: number;
  cells: Cells;
}

type Gap = [left: number, right: number];

// In ems.
const CELL_GAP = 0.95;
const NARROWEST_GUTTER = 0.5;
const WIDEST_ROW_GAP = 2.2;

function gapsOf(row: Row, ems: number): Gap[] {
  const parts = fragmentsOf(row, ems);
  return parts.slice(1).map((part, i) => [parts[i].right, part.left]);
}

/** What a further row leaves of the gutters, with any that it adds at the sides; nothing if it blocks one. */
function narrow(gutters: Gap[], row: Row, span: Box): Gap[] | undefined {
  const inner = gapsOf(row, NARROWEST_GUTTER);
  const clear: Gap[] = [[-Infinity, row.left], ...inner, [row.right, Infinity]];
  const remains = gutters.map(([left, right]) =>
    clear.map(([from, to]): Gap => [Math.max(left, from), Math.min(right, to)])
      .filter(([from, to]) => to - from >= NARROWEST_GUTTER * row.size)
  );
  if (remains.some((parts) => parts.length === 0)) return undefined;
  const outer = (gaps: Gap[]): Gap[] => gaps.filter(([from, to]) => to - from >= CELL_GAP * row.size);
  return [
    ...outer(inner.map(([from, to]) => [from, Math.min(to, span.left)])),
    ...remains.flat(),
    ...outer(inner.map(([from, to]) => [Math.max(from, span.right), to])),
  ];
}

function edgesOf(gutters: Gap[]): number[] {
  return [-Infinity, ...gutters.map(([left, right]) => (left + right) / 2), Infinity];
}

function cellsOf(rows: Row[], edges: number[]): Cells[number] {
  const cells: Cells[number] = edges.slice(1).map(() => []);
  for (const row of rows) for (const word of row.words) cells[slotOf(edges, middleX(word))].push(word);
  return cells;
}

function ruleBetween(above: Row, below: Row, rules: Box[], span: Box): boolean {
  return rules.some((rule) =>
    middleY(rule) > above.baseline && middleY(rule) < below.baseline - below.size / 2 &&
    Math.min(rule.right, span.right) - Math.max(rule.left, span.left) > 0.6 * widthOf(span)
  );
}

/** Groups lines into rows, since cells wrap. */
function groupLines(lines: Row[], edges: number[], rules: Box[]): Cells {
  const span = enclose(lines);
  const ruled = splitWhere(lines, (above, below) => ruleBetween(above, below, rules, span));
  if (ruled.length > 3) return splitUnruledRows(ruled.map((group) => cellsOf(group, edges)));
  const rowPitch = quantile(lines.slice(1).map((line, i) => line.baseline - lines[i].baseline), 0.9);
  const continues = (above: Row, line: Row): boolean => {
    const cells = cellsOf([line], edges), pitch = line.baseline - above.baseline;
    if (pitch > 1.6 * line.size || cells.some((words) => isNumeric(words.map((word) => word.text).join(" ")))) {
      return false;
    }
    const partial = cells.some((words) => words.length === 0);
    return (partial && pitch < 0.9 * rowPitch) || cells[0].length === 0;
  };
  return ruled.flatMap((group) => splitWhere(group, (above, line) => !continues(above, line)))
    .map((group) => cellsOf(group, edges));
}

function isConvincing(lines: Row[], edges: number[], rules: Box[]): boolean {
  const split = lines.map((line) => fragmentsOf(line, CELL_GAP)).filter((parts) => parts.length > 1);
  const isMarker = ([first, second]: Row[]): boolean =>
    listMarkerOf(`${textOfRow(first)} ${second.words[0].text}`)?.text.trim() === textOfRow(first);
  if (split.length < 2 || (edges.length === 3 && shareOf(split, isMarker) > 0.5)) return false;
  // Wide spaces in justified text line up by chance, but are never much wider than an em.
  const wide = shareOf(lines, (line) => fragmentsOf(line, 1.8).length > 1) * lines.length >= 2;
  const headed = (isBold(lines[0]) && !isBold(lines[1])) || ruleBetween(lines[0], lines[1], rules, enclose(lines));
  return headed || (split.length > 2 ? wide || split.length > 0.7 * lines.length : wide && lines.length < 5);
}

function tableFrom(rows: Row[], start: number, rules: Box[]): AlignedTable | undefined {
  let gutters = gapsOf(rows[start], CELL_GAP), span: Box = rows[start];
  let end = start + 1, kept = gutters;
  for (let at = end; gutters.length > 0 && at < rows.length; at++) {
    const row = rows[at], above = rows[at - 1], gap = (row.top - above.bottom) / row.size;
    const narrowed = gap < WIDEST_ROW_GAP && row.size < 1.3 * above.size && narrow(gutters, row, span);
    if (!narrowed) break;
    [gutters, span] = [narrowed, enclose([span, row])];
    const filled = cellsOf([row], edgesOf(gutters)).map((words) => words.length > 0);
    // A line with one cell ends a table only as the rest of a wrapped cell.
    const wrapped = at === end && gap < 0.6 &&
      (!filled[0] ||
        (rows[at + 1] && ruleBetween(row, rows[at + 1], rules, span) && !ruleBetween(above, row, rules, span)));
    if (wrapped || filled.filter(Boolean).length > 1) [end, kept] = [at + 1, gutters];
    else if (at - end > 8) break;
  }
  const lines = rows.slice(start, end), edges = edgesOf(kept);
  if (lines.length < 2 || !isConvincing(lines, edges, rules)) return undefined;
  const cells = groupLines(lines, edges, rules);
  return cells.length > 1 ? { start, end, cells } : undefined;
}

export function findAlignedTables(rows: Row[], rules: Box[]): AlignedTable[] {
  const tables: AlignedTable[] = [];
  for (let start = 0; start < rows.length; start++) {
    const table = tableFrom(rows, start, rules);
    if (!table) continue;
    tables.push(table);
    start = table.end - 1;
  }
  return tables;
}
