import type { Cell } from "../model/blocks.ts";
import { type Item, rect, type Tag } from "../model/frame.ts";
import type { Color } from "../model/style.ts";
import { drawAll, heightOf, notesOf, type Slice, take } from "./slice.ts";

/** A cell whose content has been laid out, or what is left of it after a page break. */
export interface BandCell {
  cell: Cell;
  tag: Tag;
  slices: Slice[];
  x: number;
  width: number;
  /** Rows of the band: the first that it covers, and the first that it does not. */
  from: number;
  to: number;
}

export interface Rule {
  color: Color;
  thickness: number;
}

export interface BandLook {
  padding: { x: number; y: number };
  /** Of an empty row. */
  leastHeight: number;
  /** The height of a page, under the repeated header. */
  pageHeight: number;
  width: number;
  background?: Color;
  /** Under each cell, and with `grid` beside it too. */
  rule?: Rule;
  grid: boolean;
  top?: Rule;
  bottom?: Rule;
  verticalAlign: Cell["verticalAlign"];
}

/** Each page break copies the rest of its band, so a longer band is cut into several. */
const MOST_ROWS = 1000;

/** Rows that row spans tie together, most often just one. `cells` come row by row. */
export function bandSlices(cells: BandCell[], rows: number, look: BandLook): Slice[] {
  if (rows <= MOST_ROWS) return [bandSlice(cells, rows, look)];
  let spanning: BandCell[] = [];
  const parts = Map.groupBy(cells, ({ from }) => from - from % MOST_ROWS);
  return [...parts].map(([first, starting]) => {
    const own = [...spanning, ...starting.map((cell) => ({ ...cell, from: cell.from - first, to: cell.to - first }))];
    const partLook = { ...look, top: first ? undefined : look.top };
    if (rows - first <= MOST_ROWS) return bandSlice(own, rows - first, partLook);
    const tops = rowTops(own, MOST_ROWS, look);
    const { head, tail } = divide(own, tops, MOST_ROWS, undefined, look);
    spanning = tail;
    return band(head, MOST_ROWS, tops, { ...partLook, bottom: undefined });
  });
}

/** It splits between its rows, or else within one. */
function bandSlice(cells: BandCell[], rows: number, look: BandLook): Slice {
  const tops = rowTops(cells, rows, look);
  return band(cells, rows, tops, look);
}

function band(cells: BandCell[], rows: number, tops: number[], look: BandLook): Slice {
  return {
    height: tops[rows],
    before: 0,
    notes: cells.some(({ slices }) => notesOf(slices)) ? notesOf(cells.flatMap(({ slices }) => slices)) : undefined,
    draw: (out, x, y) => drawBand(out, x, y, cells, rows, tops, look),
    split: (room) => splitBand(room, cells, rows, tops, look),
  };
}

/** The top of each row, and the bottom of the last. A spanning cell that needs more room gets it in its last row. */
function rowTops(cells: BandCell[], rows: number, { padding, leastHeight }: BandLook): number[] {
  const tops = [0];
  const byEnd = rows > 1 ? cells.toSorted((a, b) => a.to - b.to) : cells;
  for (let row = 1, next = 0; row <= rows; row++) {
    tops[row] = tops[row - 1] + leastHeight;
    for (; byEnd[next]?.to === row; next++) {
      tops[row] = Math.max(tops[row], tops[byEnd[next].from] + heightOf(byEnd[next].slices) + 2 * padding.y);
    }
  }
  return tops;
}

function splitBand(
  room: number,
  cells: BandCell[],
  rows: number,
  tops: number[],
  look: BandLook,
): [Slice, Slice] | undefined {
  const row = tops.findIndex((top) => top > room) - 1;
  if (row < 0) return undefined;
  const isTall = tops[row + 1] - tops[row] > look.pageHeight / 4;
  const within = (row === 0 || isTall) && room - tops[row] >= 2 * look.leastHeight;
  if (!within && row === 0) return undefined;

  const shown = within ? row + 1 : row;
  const { head, tail, cutsText } = divide(cells, tops, row, within ? room : undefined, look);
  if (row === 0 && !cutsText) return undefined;
  const headTops = within ? rowTops(head, shown, look) : tops.slice(0, shown + 1);
  return [
    band(head, shown, headTops, { ...look, bottom: undefined, verticalAlign: "top" }),
    bandSlice(tail, rows - row, { ...look, top: undefined, verticalAlign: "top" }),
  ];
}

/** What lies above `row`, or above the height `within` it, and what is left. */
function divide(
  cells: BandCell[],
  tops: number[],
  row: number,
  within: number | undefined,
  { padding }: BandLook,
): { head: BandCell[]; tail: BandCell[]; cutsText: boolean } {
  const [shown, bottom] = within === undefined ? [row, tops[row]] : [row + 1, within];
  const [head, tail]: BandCell[][] = [[], []];
  let cutsText = false;
  for (const cell of cells) {
    let rest = cell.slices;
    if (cell.from < shown) {
      const parts = take(cell.slices, bottom - tops[cell.from] - 2 * padding.y);
      head.push({ ...cell, slices: parts[0], to: Math.min(cell.to, shown) });
      cutsText ||= parts[0].length > 0 && parts[1].length > 0;
      rest = parts[1];
    }
    if (cell.to > row) tail.push({ ...cell, slices: rest, from: Math.max(0, cell.from - row), to: cell.to - row });
  }
  return { head, tail, cutsText };
}

function drawBand(
  out: Item[],
  left: number,
  top: number,
  cells: BandCell[],
  rows: number,
  tops: number[],
  look: BandLook,
): void {
  const { padding, rule } = look;
  const height = tops[rows];
  const across = (y: number, { color, thickness }: Rule, x = left, width = look.width): Item =>
    rect(x, y - thickness, width, thickness, color);

  if (look.background) out.push(rect(left, top, look.width, height, look.background));
  for (const { cell: { background }, x, width, from, to } of cells) {
    if (background) out.push(rect(left + x, top + tops[from], width, tops[to] - tops[from], background));
  }

  for (const { cell, tag, slices, x, width, from, to } of cells) {
    const [y, full] = [top + tops[from], tops[to] - tops[from]];
    const align = cell.verticalAlign ?? (to - from > 1 ? "middle" : look.verticalAlign);
    const slack = align === "top" ? 0 : (full - 2 * padding.y - heightOf(slices)) / (align === "middle" ? 2 : 1);
    const drawn = out.length;
    drawAll(slices, out, left + x + padding.x, y + padding.y + slack);
    if (out.length === drawn || typeof cell.content !== "string") {
      out.splice(drawn, 0, { kind: "anchor", x: left + x, y, tag });
    }
    if (rule && to < rows) out.push(across(y + full, rule, left + x, width));
    if (rule && look.grid && x > 0.01) out.push(rect(left + x, y, rule.thickness, full, rule.color));
  }
  if (rule && look.grid) {
    for (const x of [left, left + look.width - rule.thickness]) {
      out.push(rect(x, top, rule.thickness, height, rule.color));
    }
  }
  if (look.top) out.push(across(top + look.top.thickness, look.top));
  if (look.bottom ?? rule) out.push(across(top + height, (look.bottom ?? rule)!));
}
