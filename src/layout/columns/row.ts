// One row of columns: filled in turn, or balanced (CSS Multi-column 1, 7).
import { Failure } from "../../base/failure.ts";
import type { BlockBox } from "../../model/box_tree.ts";
import { block } from "../block.ts";
import { type Area, type Break, type Filled, TOLERANCE } from "../space.ts";
import { tallestUnbreakable } from "./unbreakable.ts";

export interface Row {
  columns: Filled[];
  height: number;
  /** Where the content goes on. */
  next: Break | undefined;
}

export interface RowSpace {
  /** Of one column, at its tallest. */
  area: Area;
  count: number;
  /** Whether more columns may follow beside the container, because it ends here (8.2). */
  overflows: boolean;
  balances: boolean;
  /** Whether a page break can end the row. */
  isPaged: boolean;
}

const MOST_COLUMNS = 1000;
/** Balancing stops within this of the least height. */
const PRECISION = 0.015;

/** Undefined where nothing fits. */
export function fillRow(box: BlockBox, space: RowSpace, from: Break | undefined): Row | undefined {
  const { area, count, overflows, balances } = space;
  const fill = (height: number, most: number): Row => fillColumns(box, space, height, most, from);
  const unbroken = (): Filled | undefined => block.layOut(box, { ...area, room: Infinity, atTop: true }, from);
  // Forced breaks count only where room has an end.
  const endless = area.room === Infinity ? unbroken() : undefined;
  const tallest = fill(endless ? 2 * endless.height + 1 : area.room, overflows ? Infinity : count);
  if (tallest.columns.length === 0) return undefined;
  if (!isComplete(tallest, space) || !balances && !endless) return tallest;
  if (!balances) return { ...tallest, height: Math.min(tallest.height, endless!.height) };

  const most = Math.max(count, tallest.columns.length);
  // What comes after a forced page break is not this row's to balance.
  const content = tallest.next ? 0 : (endless ?? unbroken())?.height ?? 0;
  const least = Math.max(content / most, ...tallest.columns.map(({ children }) => tallestUnbreakable(children, area)));
  if (least >= tallest.height || most > count && !endless) return tallest;
  return lowestRow(least, tallest, (height) => {
    const row = fillColumns(box, { ...space, area: { ...area, atTop: true } }, height, most, from);
    const fits = row.height <= height + TOLERANCE && isComplete(row, space);
    return fits ? row : undefined;
  });
}

/** Whether no more belongs on this page. Where there are no pages, a page break only ends a column. */
function isComplete({ next }: Row, { isPaged }: RowSpace): boolean {
  return !next || isPaged && next.forced !== undefined && next.forced !== "column";
}

function fillColumns(box: BlockBox, space: RowSpace, height: number, most: number, from: Break | undefined): Row {
  const area: Area = { ...space.area, room: height, breaks: "column" };
  const row: Row = { columns: [], height: 0, next: from };
  while (row.columns.length < most) {
    if (row.columns.length === MOST_COLUMNS) {
      throw new Failure(`content needs more than ${MOST_COLUMNS} columns in a row`);
    }
    const column = block.layOut(box, area, row.next);
    if (!column) break;
    row.columns.push(column);
    row.height = Math.max(row.height, column.height);
    row.next = column.next;
    if (isComplete(row, space)) break;
  }
  return row;
}

/**
 * The lowest row that `attempt` gives, from `least` up. The answer is mostly within a line or two of `least`, so steps
 * double from there until one fits, and only then halve.
 */
function lowestRow(least: number, tallest: Row, attempt: (height: number) => Row | undefined): Row {
  const even = attempt(least);
  if (even) return { ...even, height: least };
  let [low, best] = [least, tallest];
  for (let step = 12, checks = false; best.height - low > 2 * PRECISION; step *= 2) {
    // A row is as high as its content, so one that fits is likely the lowest: just below it is worth a try.
    const height: number = checks ? best.height - PRECISION : Math.min(low + step, (low + best.height) / 2);
    const row = attempt(height);
    if (row) best = row;
    else low = height;
    checks = row !== undefined && !checks;
  }
  return best;
}
