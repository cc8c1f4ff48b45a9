// The grid item placement algorithm (CSS Grid 1, 8.5), in the words of a flow by rows.
import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import { largest } from "../items/arrangement.ts";
import type { Placement } from "./lines.ts";

/** Lines, counted from the first of the implicit grid. */
export interface Slot {
  row: Placement;
  column: Placement;
}

/** Gives every placement a start. `columns` is how many there are before any item adds one. */
export function placeAutomatically(slots: Slot[], columns: number, dense: boolean): void {
  // One bit a cell.
  const rows: bigint[] = [];
  const bits = (start: number, span: number): bigint => ((1n << BigInt(span)) - 1n) << BigInt(start);
  const occupy = ({ row, column }: Slot): void => {
    const cells = bits(column.start!, column.span);
    for (let at = row.start!; at < row.start! + row.span; at++) rows[at] = (rows[at] ?? 0n) | cells;
  };
  const takenIn = (start: number, span: number): bigint =>
    rows.slice(start, start + span).reduce((taken, row) => taken | row, 0n);
  const firstFree = (taken: bigint, from: number, span: number): number => {
    // Skips to just after the last cell that is in the way.
    for (let clash; (clash = taken & bits(from, span));) from = clash.toString(2).length;
    return from;
  };

  for (const slot of slots) if (slot.row.start !== undefined && slot.column.start !== undefined) occupy(slot);

  const cursors = new Map<number, number>();
  for (const slot of slots) {
    const { row, column } = slot;
    if (row.start === undefined || column.start !== undefined) continue;
    column.start = firstFree(takenIn(row.start, row.span), cursors.get(row.start) ?? 0, column.span);
    if (!dense) cursors.set(row.start, column.start + column.span);
    occupy(slot);
  }

  const width = largest(slots.map(({ column }) => (column.start ?? 0) + column.span), columns);
  // Cells only ever fill, so a dense search for a shape may start where the last one for that shape ended.
  const searched = new Map<string, number>();
  let [atRow, atColumn] = [0, 0];
  for (const slot of slots) {
    const { row, column } = slot;
    if (row.start !== undefined) continue;
    const shape = `${column.start} ${column.span} ${row.span}`;
    if (dense) [atRow, atColumn] = [searched.get(shape) ?? 0, 0];
    if (column.start !== undefined && column.start < atColumn) atRow++;
    const columnIn = (taken: bigint, from: number): number | undefined => {
      const free = firstFree(taken, column.start ?? from, column.span);
      return (column.start === undefined ? free + column.span <= width : free === column.start) ? free : undefined;
    };
    let found = columnIn(takenIn(atRow, row.span), atColumn);
    // A row below all the others is empty, and wide enough.
    while (found === undefined) {
      const lastFull = rows.slice(atRow, atRow + row.span).findLastIndex((taken = 0n) =>
        columnIn(taken, 0) === undefined
      );
      atRow += Math.max(0, lastFull) + 1;
      found = columnIn(takenIn(atRow, row.span), 0);
    }
    if (atRow + row.span > LIMITS.gridRows) {
      throw new Failure(`a grid has more than ${LIMITS.gridRows} rows or columns`);
    }
    atColumn = found;
    [row.start, column.start] = [atRow, atColumn];
    searched.set(shape, atRow);
    occupy(slot);
    atColumn += column.span;
  }
}
