// A table's rows, one after another. Each knows only the next, so a long table is never held whole.
import type { Cell, RowBox, SectionBox, TableBox } from "../../model/box_tree.ts";
import type { RowBorders } from "./borders.ts";

export interface GridRow {
  table: TableBox;
  box: RowBox;
  section: SectionBox;
  /** Of the section in the table, and of the row in the section. */
  part: number;
  index: number;
  /** For each column: the cell that covers it, and how many rows that has left, this one included. */
  slots: (Cell | undefined)[];
  rowsLeft: number[];
  /** The row above, as far as borders need it. */
  above: Pick<GridRow, "box" | "section" | "slots"> | undefined;
  borders: RowBorders | undefined;
  /** Null after the last. */
  next: GridRow | null | undefined;
}

function sectionAt({ head, bodies, foot }: TableBox, part: number): SectionBox | undefined {
  return part === 0 ? head : part <= bodies.length ? bodies[part - 1] : foot;
}

/** The head is part 0, and the foot is this one. */
export function footPart({ bodies }: TableBox): number {
  return bodies.length + 1;
}

export function firstRow(table: TableBox): GridRow | undefined {
  return rowFrom(table, 0, 0, undefined);
}

/** The last row as far as a part, without the cells that reach into it from above. */
export function lastRow(table: TableBox, lastPart: number): GridRow | undefined {
  for (let part = lastPart; part >= 0; part--) {
    const count = sectionAt(table, part)?.rows.length;
    if (count) return rowFrom(table, part, count - 1, undefined);
  }
  return undefined;
}

export function firstFootRow(table: TableBox): GridRow | undefined {
  return rowFrom(table, footPart(table), 0, lastRow(table, footPart(table) - 1));
}

export function rowAfter(row: GridRow): GridRow | undefined {
  if (row.next === undefined) row.next = rowFrom(row.table, row.part, row.index + 1, row) ?? null;
  return row.next ?? undefined;
}

/**
 * The row, without its way to those after it. The garbage collector takes whatever an old object leads to for alive, even
 * if that object is dead, so one unbroken chain would move every row of a long table to the old generation.
 */
export function unlinked(row: GridRow): GridRow {
  return { ...row, next: undefined };
}

/** As with `unlinked`, a row that has been passed leads to no other. */
export function* rowsOf(table: TableBox): Generator<GridRow> {
  for (let row = firstRow(table), next; row; row = next) {
    yield row;
    next = rowAfter(row);
    row.next = undefined;
  }
}

function rowFrom(table: TableBox, part: number, index: number, above: GridRow | undefined): GridRow | undefined {
  for (; part <= footPart(table); part++, index = 0) {
    const section = sectionAt(table, part);
    if (!section || index >= section.rows.length) continue;
    const box = section.rows.at(index)!;
    const slots: GridRow["slots"] = [];
    const rowsLeft: number[] = [];
    above?.rowsLeft.forEach((left, column) => {
      if (left > 1 && index > 0) [slots[column], rowsLeft[column]] = [above.slots[column], left - 1];
    });
    for (const cell of box.cells) {
      for (let column = cell.column; column < cell.column + cell.columns; column++) {
        if (slots[column] && column > cell.column) continue;
        slots[column] = cell;
        rowsLeft[column] = cell.rows;
      }
    }
    const before = above && { box: above.box, section: above.section, slots: above.slots };
    return { table, box, section, part, index, slots, rowsLeft, above: before, borders: undefined, next: undefined };
  }
  return undefined;
}

/** Whether a cell reaches from this row into the next. */
export function spansOn({ rowsLeft }: GridRow): boolean {
  return rowsLeft.some((left) => left > 1);
}

export function columnCount(table: TableBox): number {
  let count = table.columns.length;
  for (const row of rowsOf(table)) count = Math.max(count, row.slots.length);
  return count;
}
