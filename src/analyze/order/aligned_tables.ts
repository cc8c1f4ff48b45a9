// Tables with no grid, found by the clear space that runs down between their columns.
import { type Box, enclose, middleY, widthOf } from "../../model/box.ts";
import { listMarkerOf } from "../list_marker.ts";
import { splitWhere } from "../split_where.ts";
import { quantile, shareOf } from "../statistics.ts";
import { CELL_GAP, cellsOf, clearOf, edgesOf, gapsOf, intersect, narrowestCellGap } from "./cell_gaps.ts";
import { buildRows, fragmentsOf, isBold, isNumeric, type Row, textOfRow } from "./rows.ts";
import { areFigures, type Cells, splitUnruledRows } from "./table_cells.ts";

/** A table, or blocks of text that only look like one, from row `start` up to but not including `end`. */
export type Aligned = { start: number; end: number } & ({ cells: Cells } | { stacks: Row[][] });

// In ems.
const WIDEST_ROW_GAP = 2.2;
const WIDEST_LINE_GAP = 0.8;

const MOST_WRAPPED_LINES = 8;

function ruleBetween(above: Row, below: Row, rules: Box[], span: Box): boolean {
  return rules.some((rule) =>
    middleY(rule) > above.baseline && middleY(rule) < below.baseline - below.size / 2 &&
    Math.min(rule.right, span.right) - Math.max(rule.left, span.left) > 0.6 * widthOf(span)
  );
}

/** Groups lines into rows, since cells wrap. */
function groupLines(lines: Row[], edges: number[], rules: Box[]): Cells {
  const span = enclose(lines);
  const isSubheading = (line: Row, next: Row): boolean =>
    isBold(line) && !isBold(next) && fragmentsOf(line, CELL_GAP).length === 1;
  const ruled = splitWhere(lines, (above, below) => ruleBetween(above, below, rules, span));
  if (ruled.length > 3) {
    const groups = ruled.flatMap((group, i) =>
      splitWhere(group, (above, below) => i > 0 && isSubheading(above, below))
    );
    return splitUnruledRows(groups.map((group) => cellsOf(group, edges)));
  }
  const rowPitch = quantile(lines.slice(1).map((line, i) => line.baseline - lines[i].baseline), 0.9);
  const continues = (above: Row, line: Row): boolean => {
    const cells = cellsOf([line], edges), pitch = line.baseline - above.baseline;
    if (
      line.top - above.bottom > WIDEST_LINE_GAP * line.size ||
      cells.some((words) => isNumeric(words.map((word) => word.text).join(" ")))
    ) {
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

/** A line of titles under a gap wider than any so far heads a table of its own. */
function headsAnother(row: Row, gap: number, above: { widestGap: number; mostCells: number }): boolean {
  if (gap < Math.max(WIDEST_LINE_GAP, 1.5 * above.widestGap)) return false;
  const cells = fragmentsOf(row, CELL_GAP);
  return cells.length > (isBold(row) ? 1 : above.mostCells) && !cells.some((cell) => /\p{Nd}/u.test(textOfRow(cell)));
}

/** The row after the last that keeps the first one's gaps clear. */
function endOfTable(rows: Row[], start: number, rules: Box[]): number {
  // A wide gutter may be left in several pieces, of which one is enough.
  let gutters = gapsOf(rows[start], CELL_GAP).map((gap) => [gap]), end = start + 1;
  const seen = { widestGap: 0, mostCells: gutters.length + 1 };
  for (let at = end; gutters.length > 0 && at < rows.length && at - end <= MOST_WRAPPED_LINES; at++) {
    const row = rows[at], above = rows[at - 1], gap = (row.top - above.bottom) / row.size;
    const clear = clearOf(row);
    gutters = gutters.map((pieces) => intersect(pieces, clear, row.size));
    if (gap > WIDEST_ROW_GAP || row.size > 1.3 * above.size || gutters.some((pieces) => pieces.length === 0)) break;
    const cellCount = fragmentsOf(row, CELL_GAP).length;
    const isHeading = cellCount === 1 && row.size >= 1.14 * Math.max(above.size, rows[start].size);
    if (isHeading || (at - start > 1 && headsAnother(row, gap, seen))) break;
    seen.widestGap = Math.max(seen.widestGap, gap);
    seen.mostCells = Math.max(seen.mostCells, cellCount);
    const pastFirstColumn = row.right > gutters[0][0][1], span = enclose([rows[start], row]);
    // A line with one cell ends a table only as the rest of a wrapped cell.
    const below = rows[at + 1] ?? { ...row, baseline: row.baseline + 2 * row.size };
    const wrapped = gap < WIDEST_LINE_GAP && !ruleBetween(rows[end - 1], row, rules, span) &&
      ((at === end && row.left > gutters[0][0][0]) || (end - start > 1 && ruleBetween(row, below, rules, span)));
    if (wrapped || (pastFirstColumn && fragmentsOf(row, narrowestCellGap(row)).length > 1)) end = at + 1;
  }
  return end;
}

function cellsOfTable(lines: Row[], rules: Box[]): Cells | undefined {
  const edges = lines.length > 1 ? edgesOf(lines) : [];
  if (edges.length < 3 || !isConvincing(lines, edges, rules)) return undefined;
  const cells = groupLines(lines, edges, rules);
  // The labels of a diagram line up here and there.
  const filled = shareOf(cells.flat(), (words) => words.length > 0);
  return cells.length > 1 && filled > (cells.length < 5 ? 0.67 : 0.4) ? cells : undefined;
}

/** Blocks such as addresses, each drawn whole before the next, that stand side by side and are of unlike lengths. */
function stacksOf(lines: Row[], rules: Box[]): Row[][] | undefined {
  const span = enclose(lines);
  if (lines.length < 3 || lines.some((line, i) => i > 0 && ruleBetween(lines[i - 1], line, rules, span))) return;
  const columns = cellsOf(lines, edgesOf(lines)).filter((words) => words.length > 0)
    .sort((a, b) => a[0].order - b[0].order);
  const orders = columns.map((words) => words.map((word) => word.order).sort((a, b) => a - b));
  const oneByOne = orders.every((column, i) => i === 0 || column[0] > orders[i - 1].at(-1)!);
  const stacks = columns.map(buildRows);
  const uneven = stacks.some((stack) => stack.length !== stacks[0].length);
  return oneByOne && uneven && !stacks.some(areFigures) ? stacks : undefined;
}

/** The row after the last line of the longest stack, which has nothing beside it. */
function endOfStacks(rows: Row[], end: number): number {
  const follows = (row: Row, above: Row): boolean =>
    row.top - above.bottom < WIDEST_LINE_GAP * row.size && fragmentsOf(row, CELL_GAP).length === 1;
  let at = end;
  while (at < Math.min(rows.length, end + MOST_WRAPPED_LINES) && follows(rows[at], rows[at - 1])) at++;
  return at;
}

function alignedAt(rows: Row[], start: number, end: number, rules: Box[]): Aligned | undefined {
  const cells = cellsOfTable(rows.slice(start, end), rules);
  if (!cells) return undefined;
  const further = endOfStacks(rows, end), stacks = stacksOf(rows.slice(start, further), rules);
  return stacks ? { start, end: further, stacks } : { start, end, cells };
}

function isMonospaced(row: Row): boolean {
  return row.words.every((word) => word.glyphs[0].style.monospaced);
}

export function findAlignedTables(rows: Row[], rules: Box[]): Aligned[] {
  const tables: Aligned[] = [];
  // Amid other text, monospaced lines are code, whose comments often line up.
  const typewritten = rows.every(isMonospaced);
  let offset = 0;
  for (const stretch of splitWhere(rows, (above, row) => isMonospaced(above) !== isMonospaced(row))) {
    for (let start = 0; start < stretch.length && (typewritten || !isMonospaced(stretch[0]));) {
      const end = endOfTable(stretch, start, rules), found = alignedAt(stretch, start, end, rules);
      if (found) tables.push({ ...found, start: offset + start, end: offset + found.end });
      // Trying a long run again from each of its rows would cost the square of its length.
      start = found?.end ?? start + Math.ceil((end - start) / 4);
    }
    offset += stretch.length;
  }
  return tables;
}
