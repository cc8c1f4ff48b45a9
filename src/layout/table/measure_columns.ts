// What each column needs and what it would like (CSS Tables 3, 3.8).
import type { Cell, TableBox } from "../../model/box_tree.ts";
import type { Length, Style } from "../../model/computed_style.ts";
import { formatterOf } from "../box.ts";
import { borderSize, type Frame, sum } from "../sizing.ts";
import type { Extents, Job } from "../space.ts";
import { cellFrame } from "./borders.ts";
import { distribute } from "./column_widths.ts";
import { columnCount, firstRow, rowsOf } from "./grid.ts";

export interface Column extends Extents {
  /** The share of the table that it asks for. */
  fraction: number;
  /** Whether it was given a length. */
  constrained: boolean;
  /** No cell starts in it and it was given no width, so it takes no room, nor does its spacing. */
  isMerged: boolean;
  /** For the house: the first width that it was given, and the sum of its cells' unwrapped widths. */
  asked: Length | undefined;
  bulk: number;
}

export function isFixed({ style: { tableLayout, width, house } }: TableBox): boolean {
  return tableLayout === "fixed" && width !== "auto" && !house;
}

export function spacingOf({ style }: TableBox): readonly [x: number, y: number] {
  return style.borderCollapse === "collapse" ? [0, 0] : style.borderSpacing;
}

export function measureColumns(table: TableBox, job: Job): Column[] {
  return job.memo(table.bodies, "columns", () => {
    const columns = isFixed(table) ? fixedColumns(table) : automaticColumns(table, job);
    let left = 1;
    for (const column of columns) left -= column.fraction = Math.min(column.fraction, left);
    return columns;
  });
}

function emptyColumn(table: TableBox, at: number): Column {
  const { style, group } = table.columns[at] ?? {};
  const given = style?.width === "auto" && group ? group.style : style;
  const width = given && lengthOf(given);
  const isLength = typeof width === "number";
  const min = typeof given?.minWidth === "number" ? given.minWidth : 0;
  const most = typeof given?.maxWidth === "number" ? given.maxWidth : Infinity;
  const max = Math.max(min, isLength && !table.style.house ? Math.min(width, most) : 0);
  return {
    min,
    max,
    fraction: fractionOf(width),
    constrained: isLength,
    isMerged: !width && !table.style.house && !isFixed(table),
    asked: width,
    bulk: 0,
  };
}

function lengthOf({ width }: Style): Length | undefined {
  return typeof width === "string" ? undefined : width;
}

function fractionOf(width: Length | undefined): number {
  return typeof width === "object" ? width.fraction ?? 0 : 0;
}

/** CSS 2.1, 17.5.2.1: by the columns and the first row alone. */
function fixedColumns(table: TableBox): Column[] {
  const count = columnCount(table);
  const columns = Array.from({ length: count }, (_, at) => emptyColumn(table, at));
  const row = firstRow(table);
  for (const cell of row?.box.cells ?? []) {
    const { style } = cell.box;
    const frame = cellFrame(cell, row!, count, 0).width;
    const width = borderSize(style.width, undefined, style, frame);
    for (const column of columns.slice(cell.column, cell.column + cell.columns)) {
      if (column.asked !== undefined) continue;
      column.fraction = fractionOf(lengthOf(style)) / cell.columns;
      column.constrained = width !== undefined;
      // A percentage is of the content box, and the frame comes on top.
      if (column.fraction && cell.columns === 1 && style.boxSizing === "content-box") column.max = frame;
      if (width) column.max = Math.max(0, width - spacingOf(table)[0] * (cell.columns - 1)) / cell.columns;
    }
  }
  for (const column of columns) column.min = column.max;
  return columns;
}

function automaticColumns(table: TableBox, job: Job): Column[] {
  const { house, borderCollapse } = table.style;
  // Only a collapsed border needs to know where the table ends.
  const count = borderCollapse === "collapse" && !house ? columnCount(table) : table.columns.length;
  const columns = Array.from({ length: count }, (_, at) => emptyColumn(table, at));
  const spanning: [Cell, Column][] = [];
  for (const row of rowsOf(table)) {
    while (columns.length < row.slots.length) columns.push(emptyColumn(table, columns.length));
    for (const cell of row.box.cells) {
      const own = measureCell(cell, cellFrame(cell, row, count, 0), house, job);
      columns[cell.column].isMerged = false;
      if (cell.columns > 1) spanning.push([cell, own]);
      else include(columns[cell.column], own, house);
    }
  }
  if (!house) spanning.sort(([a], [b]) => a.columns - b.columns);
  for (const [{ column, columns: span }, own] of spanning) {
    const spanned = columns.slice(column, column + span).filter(({ isMerged }) => !isMerged);
    if (house) widenEvenly(spanned, own);
    else widen(spanned, own, spacingOf(table)[0] * (spanned.length - 1));
  }
  return columns;
}

function measureCell({ box }: Cell, frame: Frame, house: boolean, job: Job): Column {
  const { style } = box;
  const content = formatterOf(box, job).measure(box, job);
  const width = house ? undefined : borderSize(style.width, undefined, style, frame.width);
  const most = borderSize(style.maxWidth, undefined, style, frame.width) ?? Infinity;
  const least = borderSize(style.minWidth, undefined, style, frame.width) ?? 0;
  const min = Math.max(least, Math.min(content.min + frame.width, most));
  const max = Math.max(min, Math.min(width ?? content.max + frame.width, most));
  const asked = lengthOf(style);
  return {
    min,
    max,
    fraction: fractionOf(asked),
    constrained: width !== undefined,
    isMerged: false,
    asked,
    bulk: content.max,
  };
}

function include(column: Column, cell: Column, house: boolean): void {
  column.min = Math.max(column.min, cell.min);
  // A length counts for more than the wish of a cell without one.
  if (house || column.constrained === cell.constrained) column.max = Math.max(column.max, cell.max);
  else if (cell.constrained) column.max = cell.max;
  column.max = Math.max(column.max, column.min);
  column.constrained ||= cell.constrained;
  column.fraction = Math.max(column.fraction, cell.fraction);
  column.asked ??= cell.asked;
  column.bulk += cell.bulk;
}

/** Shares out what a spanning cell needs beyond what its columns already have. */
function widen(columns: Column[], cell: Column, spacing: number): void {
  const plain = columns.filter(({ fraction }) => !fraction);
  const spare = cell.fraction - sum(columns.map(({ fraction }) => fraction));
  const wishes = sum(plain.map(({ max }) => max));
  for (const column of spare > 0 ? plain : []) {
    column.fraction = spare * (wishes ? column.max / wishes : 1 / plain.length);
  }
  for (const key of ["min", "max"] as const) {
    distribute(columns, cell[key] - spacing).forEach((width, at) => {
      columns[at][key] = Math.max(columns[at][key], width);
      columns[at].max = Math.max(columns[at].max, columns[at].min);
    });
  }
}

function widenEvenly(columns: Column[], cell: Extents): void {
  for (const key of ["min", "max"] as const) {
    const lack = cell[key] - sum(columns.map((column) => column[key]));
    for (const column of lack > 0 ? columns : []) column[key] += lack / columns.length;
  }
  for (const column of columns) column.max = Math.max(column.min, column.max);
}
