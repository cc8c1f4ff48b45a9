// Gives rows their heights, as far as the page goes (CSS 2.1, 17.5.3; CSS Tables 3, 3.10 and 6).
import type { Cell, TableBox } from "../../model/box_tree.ts";
import type { BoxFragment } from "../../model/fragment.ts";
import { formatterOf } from "../box.ts";
import { avoidsBreakInside, breakBetween } from "../breaks.ts";
import { layOutFramed, plainFragment } from "../framed.ts";
import { isTall } from "../inline/metrics.ts";
import { borderSize, type Frame } from "../sizing.ts";
import { type Area, type Break, type Job, type Laid, type Space, TOLERANCE } from "../space.ts";
import { cellFrame } from "./borders.ts";
import { footPart, type GridRow, rowAfter, spansOn } from "./grid.ts";

/** What is settled before any row is laid out. Columns count from the table's content box. */
export interface Sheet {
  table: TableBox;
  area: Area;
  columns: { x: number; width: number }[];
  spacing: readonly [x: number, y: number];
}

export interface PlacedCell {
  cell: Cell;
  frame: Frame;
  space: Space;
  from: Break | null | undefined;
  fragment: BoxFragment;
  next: Break | undefined;
  /** The places of its first and last rows among those placed; the last may lie beyond them. */
  first: number;
  last: number;
  /** How far its content is lowered to meet the row's baseline. */
  drop: number;
}

export interface PlacedRow {
  grid: GridRow;
  top: number;
  height: number;
  baseline: number | undefined;
  /** Those that start here, on this page. */
  cells: PlacedCell[];
  /** Whether it came from the page before, and whether it goes on. */
  resumes: boolean;
  isCut: boolean;
}

export interface RowsBreak extends Break {
  row: GridRow;
  /** Where the cells that have begun go on; null for one whose content is complete. */
  cells?: Map<Cell, Break | null>;
  isCut?: boolean;
}

export interface Run {
  from: RowsBreak;
  /** The part of the table at which to stop. */
  end: number;
  room: number;
  atTop: boolean;
  /** The least height of each row. */
  heights?: number[];
}

/** Rows that belong together move to the next page whole if they are below this share of it. */
const SPLITS_ABOVE = 1 / 4;

/** `top` counts from the first row's. */
export function placeRows(sheet: Sheet, run: Run): { rows: PlacedRow[]; next?: RowsBreak } | undefined {
  const { area, table: { style: { house } } } = sheet;
  const rows: PlacedRow[] = [];
  let open: PlacedCell[] = [];
  let y = 0;
  for (let grid: GridRow | undefined = run.from.row; grid && grid.part < run.end; grid = rowAfter(grid)) {
    const at = rows.length;
    const verdict = at && run.room < Infinity && verdictBefore(grid, rows[at - 1].grid, sheet);
    if (verdict && verdict !== "avoid") return cutBefore(at, grid, rows, verdict);
    const isForced = run.atTop && at === 0;
    const resumed = at === 0 ? run.from : undefined;
    const row = placeRow(grid, at, y, run.room - y, isForced, resumed, sheet);
    if (!row) return retreat(grid);
    open = open.length ? [...open.filter(({ last }) => last >= at), ...row.cells] : row.cells;

    let bottom = y + Math.max(row.height, run.heights?.[at] ?? 0), isCut = false, forced: Break["forced"];
    for (const { first, last, fragment, next, drop } of open) {
      if (last > at) continue;
      bottom = Math.max(bottom, (first === at ? y : rows[first].top) + drop + fragment.height);
      isCut ||= next !== undefined;
      forced ??= next?.forced;
    }
    if (!isForced && !forced && (isCut ? staysWhole(grid, sheet) : bottom > run.room + TOLERANCE)) return retreat(grid);
    row.height = (isCut && !house ? Math.max(bottom, run.room) : bottom) - y;
    rows.push(row);
    if (isCut) {
      row.isCut = true;
      return { rows, next: { row: grid, cells: goingOn(rows, at), isCut, forced } };
    }
    if (!spansOn(grid)) open = [];
    if (grid.box.style.visibility === "collapse") row.height = 0;
    else y = bottom + sheet.spacing[1];
  }
  return { rows };

  /** Goes back from a row that does not fit to the last place where a break is welcome. */
  function retreat(failed: GridRow): ReturnType<typeof placeRows> {
    const gridAt = (at: number): GridRow => rows[at]?.grid ?? failed;
    for (let at = rows.length; at > 0; at--) {
      let start = at;
      while (start > 0 && spansOn(gridAt(start - 1))) start--;
      if (start < at && y - rows[start].top < SPLITS_ABOVE * area.pageHeight) continue;
      if (verdictBefore(gridAt(at), gridAt(at - 1), sheet) !== "avoid") return cutBefore(at, gridAt(at), rows);
    }
    return run.atTop ? cutBefore(rows.length, failed, rows) : undefined;
  }
}

function verdictBefore(
  row: GridRow,
  above: GridRow,
  { table, area: { breaks } }: Sheet,
): ReturnType<typeof breakBetween> {
  const own = breakBetween(above.box, row.box, breaks);
  if (own) return own;
  // A header needs a row under it, and totals one above them.
  const keeps = above.part === 0 || row.part === footPart(table) ? "avoid" : undefined;
  if (above.section !== row.section) return breakBetween(above.section, row.section, breaks) ?? keeps;
  return avoidsBreakInside(row.section.style, breaks) ? "avoid" : keeps;
}

function staysWhole(grid: GridRow, sheet: Sheet): boolean {
  const { area: { breaks, pageHeight }, table } = sheet;
  if (avoidsBreakInside(grid.box.style, breaks) || avoidsBreakInside(grid.section.style, breaks)) return true;
  if (!table.style.house || grid.box.cells.length < new Set(grid.slots).size) return false;
  return placeRow(grid, 0, 0, SPLITS_ABOVE * pageHeight, true, undefined, sheet)!.cells.every(({ next }) => !next);
}

/** Ends the page above a row. Cells that span the break are laid out again for the room that they have. */
function cutBefore(
  count: number,
  row: GridRow,
  all: PlacedRow[],
  forced?: Break["forced"],
): { rows: PlacedRow[]; next: RowsBreak } {
  const rows = all.slice(0, count);
  const { top, height } = rows[count - 1];
  for (const { cells, top: start } of rows) {
    for (const placed of cells) {
      const room = top + height - start - placed.drop;
      if (placed.last < count || placed.fragment.height <= room + TOLERANCE) continue;
      Object.assign(placed, { next: undefined }, layOutCell(placed, { ...placed.space, room, atTop: true }));
    }
  }
  return { rows, next: { row, cells: goingOn(rows, count), forced } };
}

function goingOn(rows: PlacedRow[], from: number): Map<Cell, Break | null> {
  return new Map(
    rows.flatMap(({ cells }) => cells.filter(({ last }) => last >= from)).map(({ cell, next }) => [cell, next ?? null]),
  );
}

/** Lays out the cells that start in a row. Its height is only the least that was asked for. */
function placeRow(
  grid: GridRow,
  at: number,
  top: number,
  room: number,
  atTop: boolean,
  resumed: RowsBreak | undefined,
  { area, columns }: Sheet,
): PlacedRow | undefined {
  const { style } = grid.box;
  const resumes = resumed?.isCut === true;
  const height = resumes ? 0 : borderSize(style.height, area.definiteHeight, style, 0) ?? 0;
  const row: PlacedRow = { grid, top, height, baseline: undefined, cells: [], resumes, isCut: false };
  const starting = resumed?.cells?.size ? new Set([...resumed.cells.keys(), ...grid.box.cells]) : grid.box.cells;
  const job = jobFor(grid, area.job);
  for (const cell of starting) {
    const start = columns[cell.column], end = columns[cell.column + cell.columns - 1];
    const space: Space = {
      job,
      width: area.width,
      height: undefined,
      forcedWidth: Math.max(start.x + start.width, end.x + end.width) - Math.min(start.x, end.x),
      contentHeight: true,
      room,
      atTop,
      pageHeight: area.pageHeight,
      breaks: area.breaks,
    };
    const frame = cellFrame(cell, grid, columns.length, area.width);
    const from = resumed?.cells?.get(cell);
    const laid = layOutCell({ cell, frame, from }, space);
    if (!laid) return undefined;
    const last = at + grid.rowsLeft[cell.column] - 1;
    const { fragment, next } = laid;
    row.cells.push({ cell, frame, space, from, fragment, next, first: at, last, drop: 0 });
    if (from !== undefined) continue;
    const own = cell.box.style;
    if (last === at) {
      row.height = Math.max(row.height, borderSize(own.height, area.definiteHeight, own, frame.height) ?? 0);
    }
    if (isOnBaseline(cell) && fragment.children.length) {
      row.baseline = Math.max(row.baseline ?? 0, baselineOf(fragment));
    }
  }
  if (row.baseline === undefined) return row;
  const mustFit = atTop || row.cells.some(({ next }) => next);
  for (const placed of row.cells) {
    const { cell, fragment, from, space } = placed;
    if (from !== undefined || !isOnBaseline(cell) || fragment.children.length === 0) continue;
    const drop = row.baseline - baselineOf(fragment);
    const fits = !mustFit || !drop || drop + fragment.height <= room + TOLERANCE;
    // A cell that would be lowered off the page gets less room or, failing that, stays at the top.
    const laid = fits ? undefined : layOutCell(placed, { ...space, room: room - drop, atTop: false });
    if (fits || laid) Object.assign(placed, { drop }, laid);
  }
  row.height = Math.max(row.height, row.baseline);
  return row;
}

export function layOutCell(
  { cell: { box }, frame, from }: Pick<PlacedCell, "cell" | "frame" | "from">,
  space: Space,
): Laid | undefined {
  if (from === null) {
    return {
      fragment: { ...plainFragment(box, space.forcedWidth!, 0), border: { ...frame.border, top: 0 }, opens: false },
    };
  }
  const formatter = formatterOf(box, space.job);
  return layOutFramed(box, frame, space.forcedWidth!, space, from, (area, inner) => formatter.layOut(box, area, inner));
}

/** The baselines of a house row agree even where only one cell is in a tall script. */
function jobFor({ table, box }: GridRow, job: Job): Job {
  const isTallRow = table.style.house && job.typesetter.embeds &&
    box.cells.some(({ box }) => box.children.some((child) => child.kind === "text" && isTall(child.text)));
  return isTallRow ? { ...job, tallLines: true } : job;
}

function isOnBaseline({ box: { style: { verticalAlign } } }: Cell): boolean {
  return verticalAlign !== "top" && verticalAlign !== "middle" && verticalAlign !== "bottom";
}

function baselineOf({ baseline, height, border, padding }: BoxFragment): number {
  return baseline ?? height - border.bottom - padding.bottom;
}
