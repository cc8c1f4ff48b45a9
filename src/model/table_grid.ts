import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { attribute, type Element } from "./element.ts";

/** HTML's own limits; no page could show more columns. */
export const MOST_COLUMNS = 1000;
const MOST_ROWS = 65534;
const MOST_GAPS = 2_000_000;

export interface Spans {
  columns: number;
  rows: number;
}

/** A cell with its place. Spans are cut to what the section has. Without a cell it is a gap that a short row leaves. */
export interface Slot<Cell> extends Spans {
  cell: Cell | undefined;
  column: number;
}

/** A row span of 0 reaches the end of its section. */
export function spansOf(cell: Element): Spans {
  const rows = attribute(cell, "rowspan");
  return {
    columns: spanIn(cell, "colspan"),
    rows: rows?.trim() === "0" ? MOST_ROWS : spanIn(cell, "rowspan", MOST_ROWS),
  };
}

export function spanIn(element: Element, name: string, most = MOST_COLUMNS): number {
  const text = attribute(element, name);
  return text ? Math.min(Math.max(parseInt(text) || 1, 1), most) : 1;
}

/** The cells that start in each row of each section, placed as a browser places them, and the gaps among them. */
export function gridOf<Cell>(sections: Cell[][][], spans: (cell: Cell) => Spans): Slot<Cell>[][][] {
  checkRowCount(sections.reduce((sum, rows) => sum + rows.length, 0));
  let [width, gaps] = [0, 0];
  const place = (rows: Cell[][]): Slot<Cell>[][] => {
    /** For each column, the first row that no cell from above reaches. */
    const freeFrom: number[] = [];
    return rows.map((cells, row) => {
      const slots: Slot<Cell>[] = [];
      let column = 0;
      for (const cell of cells) {
        while (freeFrom[column] > row) column++;
        const wanted = spans(cell);
        const down = Math.min(wanted.rows, rows.length - row);
        let columns = 0;
        // A span stops at a cell from above, where a browser would let the two overlap.
        while (columns < wanted.columns && !(freeFrom[column + columns] > row)) {
          freeFrom[column + columns++] = row + down;
        }
        slots.push({ cell, column, columns, rows: down });
        column += columns;
        checkColumnCount(column);
      }
      width = Math.max(width, column);
      for (; column < width; column++) {
        if (freeFrom[column] > row) continue;
        if (++gaps > MOST_GAPS) {
          throw new Failure(`a table's short rows lack more than ${MOST_GAPS} cells between them`);
        }
        slots.push({ cell: undefined, column, columns: 1, rows: 1 });
      }
      return slots;
    });
  };
  const grid = sections.map(place);
  const first = grid.flat()[0];
  // Rows above the widest one were placed before its width was known.
  return !first || first.reduce((sum, { columns }) => sum + columns, 0) === width ? grid : sections.map(place);
}

export function checkColumnCount(columns: number): void {
  if (columns > MOST_COLUMNS) throw new Failure(`a table row has more than ${MOST_COLUMNS} columns`);
}

export function checkRowCount(rows: number): void {
  if (rows > LIMITS.tableRows) {
    throw new Failure(
      `the table has more than the limit of ${LIMITS.tableRows} rows`,
      "split it into several documents",
    );
  }
}
