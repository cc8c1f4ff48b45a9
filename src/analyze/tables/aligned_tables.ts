// Tables with no grid, found by the clear space that runs down between their columns.
import { type Box, enclose } from "../../model/box.ts";
import { listMarkerOf } from "../list_marker.ts";
import { buildRows, fragmentsOf, isBold, type Row, textOfRow } from "../order/rows.ts";
import { splitWhere } from "../split_where.ts";
import { shareOf } from "../statistics.ts";
import { groupLines, MOST_WRAPPED_LINES, rowsOfBands, WIDEST_LINE_GAP } from "./body_rows.ts";
import { CELL_GAP, clearOf, edgesOf, type Gap, gapsOf, intersect, partsOf } from "./cell_gaps.ts";
import { areFigures, CAPTION, type Cell, compact, densityOf, extentOf, isFigure, joinEntries } from "./cells.ts";
import { entriesOf } from "./entries.ts";
import { cellsOfHead, headLength, isRuledOff, startOfHead } from "./heads.ts";

/** A table, or blocks of text that only look like one, from row `start` up to but not including `end`. */
export type Aligned = { start: number; end: number } & ({ cells: Cell[] } | { stacks: Row[][] });

/** In ems. */
const WIDEST_ROW_GAP = 2.2;

/** The lines of each row. */
function rowsOfBody(lines: Row[], edges: number[], rules: Box[]): Row[][] {
  const span = enclose(lines), bands = splitWhere(lines, (above, below) => isRuledOff(above, below, rules, span));
  if (bands.length < 3) return bands.flatMap((band) => groupLines(band, edges));
  const isSubheading = (line: Row, next: Row): boolean =>
    isBold(line) && !isBold(fragmentsOf(next, CELL_GAP)[0]) && next.top > line.bottom &&
    fragmentsOf(line, CELL_GAP).length === 1;
  return rowsOfBands(bands.flatMap((band) => splitWhere(band, isSubheading)), edges).flat();
}

function cellsOf(lines: Row[], roughEdges: number[], rules: Box[]): Cell[] {
  const length = headLength(lines, roughEdges, rules), body = lines.slice(length);
  const under = length > 2 ? edgesOf(lines.slice(length - 2)) : [];
  const edges = under.length >= roughEdges.length ? under : roughEdges;
  const head = length > 0 ? cellsOfHead(lines.slice(0, length), body, edges, rules) : [], { rows } = extentOf(head);
  return compact(
    head.concat(
      rowsOfBody(body, edges, rules).flatMap((group, i) =>
        joinEntries(group.flatMap((line) => entriesOf(line, edges))).map((entry) => ({
          ...entry,
          row: rows + i,
          lastRow: rows + i,
        }))
      ),
    ),
  );
}

function isConvincing(lines: Row[], edges: number[], rules: Box[]): boolean {
  const split = lines.map((line) => fragmentsOf(line, CELL_GAP)).filter((parts) => parts.length > 1);
  const isMarker = ([first, second]: Row[]): boolean =>
    listMarkerOf(`${textOfRow(first)} ${second.words[0].text}`)?.text.trim() === textOfRow(first);
  if (split.length < 2 || (edges.length === 3 && shareOf(split, isMarker) > 0.5)) return false;
  // Wide spaces in justified text line up by chance, but are never much wider than an em.
  const wide = shareOf(lines, (line) => fragmentsOf(line, 1.8).length > 1) * lines.length >= 2;
  const headed = (isBold(lines[0]) && !isBold(lines[1])) || isRuledOff(lines[0], lines[1], rules, enclose(lines));
  return headed || (split.length > 2 ? wide || split.length > 0.7 * lines.length : wide && lines.length < 5);
}

/** A line of titles under a gap wider than any so far heads a table of its own. */
function headsAnother(row: Row, gap: number, above: { widestGap: number; mostCells: number }): boolean {
  if (gap < Math.max(WIDEST_LINE_GAP, 1.5 * above.widestGap)) return false;
  const cells = fragmentsOf(row, CELL_GAP);
  return cells.length > (isBold(row) ? 1 : above.mostCells) && !cells.some((cell) => /\p{Nd}/u.test(textOfRow(cell)));
}

function narrow(gutters: Gap[][], row: Row): Gap[][] {
  const clear = clearOf(row);
  return gutters.map((pieces) => intersect(pieces, clear, row.size));
}

function isOpen(gutters: Gap[][]): boolean {
  return gutters.every((pieces) => pieces.length > 0);
}

function figureCount(row: Row): number {
  return row.words.filter(({ text }) => isFigure(text)).length;
}

/** A subheading or a crowded row may close a gutter, amid rows of figures that keep it clear. */
function interrupts(rows: Row[], at: number, gutters: Gap[][]): boolean {
  const row = rows[at], cells = fragmentsOf(row, CELL_GAP);
  if (row.size > 1.1 * rows[at - 1].size || CAPTION.test(textOfRow(row))) return false;
  const resumes = (next: Row): boolean => {
    const parts = fragmentsOf(next, CELL_GAP).map(textOfRow);
    return parts.length > Math.max(2, gutters.length) && shareOf(parts, isFigure) >= 0.5 &&
      next.top - row.bottom < WIDEST_ROW_GAP * row.size && isOpen(narrow(gutters, next));
  };
  const isSubheading = cells.length === 1 && !/[.:]$/.test(textOfRow(row));
  return rows.slice(at + 1, at + (isSubheading ? 2 : 3)).some(resumes) &&
    (isSubheading || figureCount(row) > Math.max(1, gutters.length / 2));
}

/** The row after the last that keeps the first one's gaps clear. */
function endOfTable(rows: Row[], start: number, rules: Box[]): number {
  const gaps = gapsOf(rows[start]);
  if (gaps.length === 0 || (gaps.length === 1 && CAPTION.test(textOfRow(rows[start])))) return start + 1;
  // A wide gutter may be left in several pieces, of which one is enough.
  let gutters = gaps.map((gap) => [gap]), end = start + 1;
  const head = new Set(rows.slice(Math.max(0, start - 2), start + 1).map(textOfRow));
  const seen = { widestGap: 0, mostCells: gutters.length + 1 };
  for (let at = end; at < rows.length && at - end <= MOST_WRAPPED_LINES; at++) {
    const row = rows[at], above = rows[at - 1], gap = (row.top - above.bottom) / row.size;
    if (at - start > 3 && gap > WIDEST_LINE_GAP && head.has(textOfRow(row))) break;
    const narrowed = narrow(gutters, row);
    if (!isOpen(narrowed) && gap < WIDEST_ROW_GAP && at - start > 1 && interrupts(rows, at, gutters)) continue;
    gutters = narrowed;
    if (gap > WIDEST_ROW_GAP || row.size > 1.3 * above.size || !isOpen(gutters)) break;
    const cellCount = fragmentsOf(row, CELL_GAP).length;
    const isHeading = cellCount === 1 && row.size >= 1.14 * Math.max(above.size, rows[start].size);
    if (
      isHeading || (cellCount < 3 && gap > WIDEST_LINE_GAP && CAPTION.test(textOfRow(row))) ||
      (at - start > 1 && headsAnother(row, gap, seen))
    ) break;
    seen.widestGap = Math.max(seen.widestGap, gap);
    seen.mostCells = Math.max(seen.mostCells, cellCount);
    const pastFirstColumn = row.right > gutters[0][0][1], span = enclose([rows[start], row]);
    // A line with one cell ends a table only as the rest of a wrapped cell.
    const below = rows[at + 1] ?? { ...row, baseline: row.baseline + 2 * row.size };
    const wrapped = gap < WIDEST_LINE_GAP && !isRuledOff(rows[end - 1], row, rules, span) &&
      ((at === end && row.left > gutters[0][0][0]) || (end - start > 1 && isRuledOff(row, below, rules, span)));
    if (wrapped || (pastFirstColumn && partsOf(row).length > 1)) end = at + 1;
  }
  return end;
}

/** Blocks such as addresses, each drawn whole before the next, that stand side by side and are of unlike lengths. */
function stacksOf(lines: Row[], rules: Box[]): Row[][] | undefined {
  const span = enclose(lines);
  if (lines.length < 3 || lines.some((line, i) => i > 0 && isRuledOff(lines[i - 1], line, rules, span))) return;
  const edges = edgesOf(lines), entries = lines.flatMap((line) => entriesOf(line, edges));
  const columns = [...Map.groupBy(entries, ({ column }) => column).values()].map((all) =>
    all.flatMap(({ words }) => words)
  )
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

function alignedAt(rows: Row[], start: number, end: number, rules: Box[], before: Aligned[]): Aligned | undefined {
  const lines = rows.slice(start, end), edges = lines.length > 1 ? edgesOf(lines) : [];
  if (edges.length < 3 || !isConvincing(lines, edges, rules)) return undefined;
  const head = startOfHead(rows, start, end, edges, rules);
  // The lines of a head may have passed for a table of their own.
  const first = Math.max(head, before.findLast((table) => table.start < head || "stacks" in table)?.end ?? 0);
  const cells = cellsOf(rows.slice(first, end), edges, rules), { rows: rowCount } = extentOf(cells);
  // The labels of a diagram line up here and there.
  if (rowCount < 2 || densityOf(cells) <= (rowCount < 5 ? 0.67 : 0.4)) return undefined;
  const further = endOfStacks(rows, end), stacks = stacksOf(rows.slice(start, further), rules);
  return stacks ? { start, end: further, stacks } : { start: first, end, cells };
}

function isMonospaced(row: Row): boolean {
  return row.words.every((word) => word.glyphs[0].style.monospaced);
}

function tablesOfStretch(rows: Row[], rules: Box[]): Aligned[] {
  let tables: Aligned[] = [];
  for (let start = 0; start < rows.length;) {
    const end = endOfTable(rows, start, rules), found = alignedAt(rows, start, end, rules, tables);
    if (found) tables = [...tables.filter((table) => table.start < found.start), found];
    // Trying a long run again from each of its rows would cost the square of its length.
    start = found?.end ?? start + Math.ceil((end - start) / 4);
  }
  return tables;
}

export function findAlignedTables(rows: Row[], rules: Box[]): Aligned[] {
  const typewritten = shareOf(rows, isMonospaced) > 0.9;
  let offset = 0;
  return splitWhere(rows, (above, row) => isMonospaced(above) !== isMonospaced(row)).flatMap((stretch) => {
    const from = offset;
    offset += stretch.length;
    // Amid other text, monospaced lines are code, whose comments often line up.
    if (isMonospaced(stretch[0]) && !typewritten) return [];
    return tablesOfStretch(stretch, rules).map((found) => ({
      ...found,
      start: from + found.start,
      end: from + found.end,
    }));
  });
}
