// The collapsing border model (CSS 2.1, 17.6.2).
import type { Cell, TableBox } from "../../model/box_tree.ts";
import type { LineStyle, Style } from "../../model/computed_style.ts";
import { type Edges, NO_EDGES } from "../../model/frame.ts";
import type { Color } from "../../model/style.ts";
import { edges, type Frame, framed, frameOf } from "../sizing.ts";
import type { Job } from "../space.ts";
import { firstRow, footPart, type GridRow, lastRow, rowAfter, rowsOf } from "./grid.ts";

export interface Border {
  width: number;
  line: LineStyle;
  color: Color;
  /** Of two that meet, the higher wins. */
  rank: number;
}

export interface RowBorders {
  /** For each column. */
  top: Border[];
  /** For each line between and beside the columns, from the table's start. */
  sides: Border[];
}

const [TOP, RIGHT, BOTTOM, LEFT] = [0, 1, 2, 3];
const RANKED: LineStyle[] = ["none", "inset", "groove", "outset", "ridge", "dotted", "dashed", "solid", "double"];
const NONE: Border = { width: 0, line: "none", color: "#000000", rank: 0 };

const sidesOfStyles = new WeakMap<Style, Border[]>();
/** Alike borders are one object, so that a run of them is seen to be one rule. */
const known = new Map<string, Border>();

function sidesOf(style: Style): Border[] {
  let sides = sidesOfStyles.get(style);
  if (sides) return sides;
  sides = (["Top", "Right", "Bottom", "Left"] as const).map((side) => {
    const [width, line, color] = [
      style[`border${side}Width`],
      style[`border${side}Style`],
      style[`border${side}Color`],
    ];
    if (line === "none") return NONE;
    const key = [width, line, color].join();
    const rank = line === "hidden" ? Infinity : width * 1e6 + RANKED.indexOf(line);
    return known.get(key) ?? known.set(key, { width, line, color, rank }).get(key)!;
  });
  sidesOfStyles.set(style, sides);
  return sides;
}

/** Boxes are tried from the cell outwards, and of two equals the first wins. */
function stronger(border: Border, box: { style: Style } | undefined, side: number): Border {
  const other = box && sidesOf(box.style)[side];
  return other && other.rank > border.rank ? other : border;
}

function between(table: TableBox, above: GridRow["above"], below: GridRow["above"], count: number): Border[] {
  let shared = stronger(stronger(NONE, above?.box, BOTTOM), below?.box, TOP);
  if (above?.section !== below?.section) {
    shared = stronger(stronger(shared, above?.section, BOTTOM), below?.section, TOP);
  }
  const borders: Border[] = [];
  for (let at = 0; at < count; at++) {
    const upper = above?.slots[at], lower = below?.slots[at];
    let border = stronger(stronger(NONE, upper?.box, BOTTOM), lower?.box, TOP);
    if (shared.rank > border.rank) border = shared;
    if (!above || !below) {
      const [column, side] = [table.columns[at], above ? BOTTOM : TOP];
      border = stronger(stronger(stronger(border, column, side), column?.group, side), table, side);
    }
    borders.push(upper && upper === lower ? NONE : border);
  }
  return borders;
}

/** On the line before a column. */
function beside({ table, box, section, slots }: GridRow, at: number, count: number): Border {
  const isLeftFirst = table.style.direction === "ltr";
  const start = isLeftFirst ? LEFT : RIGHT;
  const end = isLeftFirst ? RIGHT : LEFT;
  const before = at ? slots[at - 1] : undefined;
  const after = slots[at];
  if (before && before === after) return NONE;
  const outer = at === 0 ? start : at === count ? end : undefined;
  let border = stronger(stronger(NONE, before?.box, end), after?.box, start);
  if (outer !== undefined) border = stronger(stronger(border, box, outer), section, outer);
  if (table.columns.length) {
    const [first, second] = [table.columns[at - 1], table.columns[at]];
    border = stronger(stronger(border, first, end), second, start);
    if (first?.group !== second?.group) border = stronger(stronger(border, first?.group, end), second?.group, start);
  }
  return outer === undefined ? border : stronger(border, table, outer);
}

export function bordersOf(row: GridRow, count: number): RowBorders {
  if (row.borders) return row.borders;
  const sides: Border[] = [];
  for (let at = 0; at <= count; at++) sides.push(beside(row, at, count));
  return row.borders = { top: between(row.table, row.above, row, count), sides };
}

export function bordersUnder(row: GridRow, count: number): Border[] {
  const next = rowAfter(row);
  return next ? bordersOf(next, count).top : between(row.table, row, undefined, count);
}

/** The house draws its rules within the cells, where they take no room. */
export function bordersTakeRoom({ style }: TableBox): boolean {
  return !style.house;
}

function halfOfWidest(borders: Border[], from = 0, to = borders.length): number {
  let widest = 0;
  for (let at = from; at < to; at++) widest = Math.max(widest, borders[at].width);
  return widest / 2;
}

const bare = new WeakMap<Frame, Frame>();

/** A cell has no margins, and half of each collapsed border. `row` is the first of its rows on this page. */
export function cellFrame(cell: Cell, row: GridRow, count: number, base: number): Frame {
  const own = frameOf(cell.box.style, base);
  const { table } = row;
  if (table.style.borderCollapse === "separate") return own;
  if (!bordersTakeRoom(table)) return bare.get(own) ?? bare.set(own, framed(NO_EDGES, NO_EDGES, own.padding)).get(own)!;

  const from = cell.column, to = cell.column + cell.columns;
  const { top, sides } = bordersOf(row, count);
  let start = sides[from].width, end = sides[to].width, last = row;
  for (let left = row.rowsLeft[from]; left > 1; left--) {
    last = rowAfter(last)!;
    start = Math.max(start, bordersOf(last, count).sides[from].width);
    end = Math.max(end, bordersOf(last, count).sides[to].width);
  }
  const isLeftFirst = table.style.direction === "ltr",
    left = isLeftFirst ? start : end,
    right = isLeftFirst ? end : start;
  const bottom = halfOfWidest(bordersUnder(last, count), from, to);
  return framed(NO_EDGES, edges(halfOfWidest(top, from, to), right / 2, bottom, left / 2), own.padding);
}

/** With collapsed borders a table has no padding, and the outer halves of the borders around its cells. */
export function tableFrame(table: TableBox, count: number, base: number, job: Job): Frame {
  const own = frameOf(table.style, base);
  if (table.style.borderCollapse === "separate") return own;
  const border = bordersTakeRoom(table) ? job.memo(table.bodies, "border", () => outerHalves(table, count)) : NO_EDGES;
  return framed(own.margin, border, NO_EDGES);
}

function outerHalves(table: TableBox, count: number): Edges {
  const last = lastRow(table, footPart(table));
  if (!last) return NO_EDGES;
  let [start, end] = [0, 0];
  for (const row of rowsOf(table)) {
    start = Math.max(start, beside(row, 0, count).width / 2);
    end = Math.max(end, beside(row, count, count).width / 2);
  }
  const [left, right] = table.style.direction === "ltr" ? [start, end] : [end, start];
  return edges(
    halfOfWidest(bordersOf(firstRow(table)!, count).top),
    right,
    halfOfWidest(bordersUnder(last, count)),
    left,
  );
}
