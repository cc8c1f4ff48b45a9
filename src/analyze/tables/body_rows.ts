// Where no rule parts two lines of a table, the second may start a row, or hold the rest of cells that wrap.
import { enclose, widthOf } from "../../model/box.ts";
import { buildRows, isBold, type Row } from "../order/rows.ts";
import { splitWhere } from "../split_where.ts";
import { median, shareOf } from "../statistics.ts";
import { areFigures, type Entry, isFigure, textOf } from "./cells.ts";
import { entriesOf } from "./entries.ts";

interface TableLine extends Row {
  entries: Entry[];
  /** What it has in the first column. */
  label?: Row;
  /** The columns of figures in which it has one. */
  figures: number[];
  /** Whether it is drawn in among the lines above, as when each cell is drawn whole before the next. */
  interleaved: boolean;
}

// In ems.
export const WIDEST_LINE_GAP = 0.8;
const INDENT = 0.3;

export const MOST_WRAPPED_LINES = 8;

const GOES_ON = /^[\p{Ll}(&]/u;
const BREAKS_OFF = /(?:[,/&]|\p{L}-| (?:and|or|of|for|in|to|the|with|by|und|et|de))$/u;

/** Whether each line is drawn before something above it. Says nothing of a table that is drawn column by column. */
function interleaving(lines: Row[]): boolean[] {
  let latest = -1;
  const found = lines.map(({ words }) => {
    const early = words.some(({ order }) => order < latest);
    for (const { order } of words) latest = Math.max(latest, order);
    return early;
  });
  return found.filter((early) => !early).length > 2 ? found : found.fill(false);
}

function describe(lines: Row[], edges: readonly number[]): TableLine[] {
  const entries = lines.map((line) => entriesOf(line, edges)), interleaved = interleaving(lines);
  const numeric = new Set(
    [...Map.groupBy(entries.flat(), ({ column }) => column)]
      .flatMap(([column, all]) => shareOf(all, (entry) => isFigure(textOf(entry))) >= 0.5 ? column : []),
  );
  return lines.map((line, i) => ({
    ...line,
    entries: entries[i],
    label: entries[i][0].column === 0 ? buildRows(entries[i][0].words)[0] : undefined,
    figures: entries[i].filter((entry) =>
      numeric.has(entry.column) && (isFigure(textOf(entry)) || !GOES_ON.test(textOf(entry)))
    ).map(({ column }) => column),
    interleaved: interleaved[i],
  }));
}

/** The lines of each row. */
export function groupLines(rows: Row[], edges: readonly number[]): Row[][] {
  const lines = describe(rows, edges), labels = lines.flatMap(({ label }) => label ?? []);
  const labelsEnd = enclose(lines.flatMap(({ label, entries }) => entries[0].lastColumn === 0 && label || [])).right;
  const capitalised = shareOf(labels, (label) => !GOES_ON.test(textOf(label))) > 0.3;
  const isWhole = (line: TableLine): boolean => line.entries.length === edges.length - 1;
  const rowPitch = median(
    lines.flatMap((line, i) =>
      i > 0 && (line.figures.length > 0 || (isWhole(line) && !GOES_ON.test(textOf(line))))
        ? line.baseline - lines[i - 1].baseline
        : []
    ),
  );

  const areAlike = (above: Row, below: Row): boolean => isBold(above) === isBold(below) && !textOf(above).endsWith(":");

  function readsOn(above?: Row, below?: Row): boolean {
    if (!above || !below || !areAlike(above, below)) return false;
    const goesOn = capitalised && GOES_ON.test(textOf(below)) && !/^\(?\w{1,3}[.)] /.test(textOf(below));
    return goesOn || BREAKS_OFF.test(textOf(above));
  }

  // Figures stand beside the first line of a label that wraps, or beside the last.
  const wrapped = lines.filter((line, i) => readsOn(lines[i - 1]?.label, line.label));
  const hasFigures = lines.some(({ figures }) => figures.length > 0);
  const figuresLead = shareOf(wrapped, ({ figures }) => figures.length > 0) < 0.1 && wrapped.length > 0;

  /** The label above is full, and this line alone is set in under it, or is flush with it where a wrap is expected. */
  function overflows(above: Row | undefined, { label }: TableLine, next: Row | undefined, expected: boolean): boolean {
    if (!above || !label || !areAlike(above, label)) return false;
    const step = INDENT * label.size, shift = label.left - above.left;
    return above.right + widthOf(label.words[0]) + step > labelsEnd &&
      (shift > step ? !next || next.left < label.left - step : expected && shift > -step && above.words.length > 1);
  }

  function continues(group: TableLine[], line: TableLine, next?: TableLine): boolean {
    const above = group.at(-1)!, label = group.findLast(({ label }) => label)?.label;
    const pitch = line.baseline - above.baseline, taken = group.flatMap(({ figures }) => figures);
    if (line.top - above.bottom > WIDEST_LINE_GAP * line.size) return false;
    if (line.figures.some((column) => taken.includes(column))) return false;
    if (line.interleaved || line.top < above.bottom - 0.05 * line.size) return true;
    const expected = taken.length > 0 ? figuresLead : !figuresLead && hasFigures && above.entries.length === 1;
    const labelWraps = readsOn(label, line.label) || overflows(label, line, next?.label, expected);
    if (line.figures.length > 0) return taken.every((column) => column === 0) && (!line.label || labelWraps);
    if (!line.label || labelWraps) return true;
    if (readsOn(line.label, next?.label) && next!.figures.length > 0) return false;
    return !isWhole(line) && pitch < 0.9 * rowPitch && (!label || isBold(label) === isBold(line.label));
  }

  let at = 0;
  return splitWhere(lines, (_, line, group) => !continues(group, line, lines[++at + 1]));
}

function hasStackedFigures(columns: Row[][]): boolean {
  const stacks = columns.filter((lines) => lines.length > 1).sort((a, b) => b.length - a.length);
  const figures = stacks.find(areFigures);
  // One figure that wraps, beside a text that does, is still one row.
  if (!figures || (figures.length === 2 && columns.some((lines) => lines.length === 1))) return false;
  return stacks.some((other) => other !== figures && areLevel(figures, other));
}

function areLevel(lines: Row[], others: Row[]): boolean {
  return lines.every((line) => others.some((peer) => Math.abs(peer.baseline - line.baseline) < line.size / 4));
}

/** Whether the drawing goes back across the table several times, or every column has a line for each of another's. */
function hasLevelLines(lines: Row[], columns: Row[][]): boolean {
  const filled = columns.filter((stack) => stack.length > 0);
  if (filled.filter((stack) => stack.length > 1).length < 2 || lines.length < 3) return false;
  const starts = new Set(filled.flat().map((line) => line.words[0]));
  const latest = lines.map(({ words }) => words.reduce((most, { order }) => Math.max(most, order), 0));
  const afresh = lines.filter(({ words }, i) =>
    i === 0 ||
    (words.every(({ order }) => order > latest[i - 1]) && words.filter((word) => starts.has(word)).length > 1)
  );
  return afresh.length > 2 || filled.every((stack) => stack.length === filled[0].length && areLevel(stack, filled[0]));
}

/**
 * The rows in each of the bands between a table's rules. Many tables rule their columns, or every few rows, but not
 * each row.
 */
export function rowsOfBands(bands: Row[][], edges: readonly number[]): Row[][][] {
  const lineCount = bands.flat().length;
  return bands.map((lines) => {
    if (lines.length < 2) return [lines];
    const byColumn = Map.groupBy(lines.flatMap((line) => entriesOf(line, edges)), ({ column }) => column);
    const columns = edges.slice(1).map((_, i) => buildRows(byColumn.get(i)?.flatMap(({ words }) => words) ?? []));
    const isBody = bands.length <= 2 || lines.length > lineCount / 2;
    if (hasStackedFigures(columns) || (isBody && hasLevelLines(lines, columns))) return groupLines(lines, edges);
    const apart = splitWhere(lines, (above, line) => line.top - above.bottom > WIDEST_LINE_GAP * line.size);
    const firsts = apart.map(([first]) => entriesOf(first, edges));
    const areRows = firsts.every(([entry]) => entry.column === 0) && firsts.filter((all) => all.length > 1).length > 1;
    return areRows && lines.length > 2 ? apart : [lines];
  });
}
