// CSS 2.1, 17.2.1: the anonymous parts of tables.
import {
  type Box,
  type Cell,
  type Inline,
  isBox,
  type RowBox,
  type SectionBox,
  type Styled,
  type TableBox,
} from "../model/box_tree.ts";
import type { Display, Style } from "../model/computed_style.ts";
import { gridOf, MOST_COLUMNS, type Slot } from "../model/table_grid.ts";
import { type CellPart, type Job, type Part, sharedAnonymousStyle, type TablePart } from "./job.ts";
import { shrunkTable } from "./shrunk_table.ts";
import { newTag } from "./tags.ts";
import { isBlank } from "./white_space.ts";

type Test<Kind extends Part> = (part: Part) => part is Kind;

const isCell: Test<CellPart> = (part) => part.kind === "cell";
const isRow: Test<TablePart> = (part): part is TablePart => part.kind === "part" && part.style.display === "table-row";
const isColumn: Test<TablePart> = (part): part is TablePart =>
  part.kind === "part" && part.style.display.startsWith("table-column");
const isSection: Test<TablePart> = (part): part is TablePart => part.kind === "part" && !isRow(part) && !isColumn(part);
/** What a caption holds, such as a leader or a page's number, has the caption's style too. */
const isCaption: Test<Box> = (part): part is Box =>
  part.style.display === "table-caption" && part.kind !== "part" && part.kind !== "cell" && isBox(part);

function isTablePart(part: Part): boolean {
  return part.kind === "cell" || part.kind === "part" || isCaption(part);
}

function isSpace(part: Part): boolean {
  return part.kind === "text" && isBlank(part.text);
}

/** Puts a table around each run of parts that stand outside one. */
export function withAnonymousTables(parts: Part[], parent: Styled, job: Job): Inline[] {
  if (!parts.some(isTablePart)) return parts as Inline[];
  const display = parent.style.display === "inline" ? "inline-table" : "table";
  const children: Inline[] = [];
  for (let at = 0; at < parts.length;) {
    if (!isTablePart(parts[at])) {
      children.push(parts[at++] as Inline);
      continue;
    }
    let end = at + 1;
    for (let next = end; next < parts.length && (isTablePart(parts[next]) || isSpace(parts[next]));) {
      if (isTablePart(parts[next++])) end = next;
    }
    children.push(tableBox(anonymous(parent, display), parts.slice(at, end), job));
    at = end;
  }
  return children;
}

function anonymous({ style, tag }: Styled, display: Display): Styled {
  return { style: sharedAnonymousStyle(style, display), tag };
}

/** The parts that pass the test, and what `wrap` makes of each run of others. White space alone makes nothing. */
function grouped<Kind extends Part>(parts: Part[], fits: Test<Kind>, wrap: (run: Part[]) => Kind): Kind[] {
  const groups: Kind[] = [];
  let run: Part[] = [];
  const endRun = (): void => {
    if (!run.every(isSpace)) groups.push(wrap(run));
    run = [];
  };
  for (const part of parts) {
    if (!fits(part)) run.push(part);
    else {
      if (run.length) endRun();
      groups.push(part);
    }
  }
  endRun();
  return groups;
}

export function tableBox(own: Styled, parts: Part[], job: Job): TableBox {
  const wrapper = (parent: Styled, display: Display) => (children: Part[]): TablePart => (
    { kind: "part", ...anonymous(parent, display), children, span: 1 }
  );
  const fitsTable = (part: Part): part is TablePart | Box => isSection(part) || isColumn(part) || isCaption(part);
  const children = grouped(parts, fitsTable, wrapper(own, "table-row-group"));
  const groups = children.filter(isSection);
  const rows = groups.map((group) => grouped(group.children, isRow, wrapper(group, "table-row")));
  const cellsOf = (row: TablePart): CellPart[] => grouped(row.children, isCell, (run) => anonymousCell(row, run, job));
  const grid = gridOf(rows.map((section) => section.map(cellsOf)), (cell) => cell);

  const sections = groups.map((group, at): SectionBox => {
    const boxes = rows[at].map((row, index): RowBox => (
      { kind: "row", ...styledOf(row), cells: grid[at][index].flatMap((slot) => cellIn(slot, row, job)) }
    ));
    noteSpans(boxes);
    return { kind: "section", ...styledOf(group), rows: boxes };
  });
  const head = sections.find(({ style }) => style.display === "table-header-group");
  const foot = sections.find(({ style }) => style.display === "table-footer-group");
  // HTML lets the footer be written before the body, but it is read last.
  if (foot?.tag?.role === "TFoot") foot.tag.order = job.order++;
  const table: TableBox = {
    kind: "table",
    ...own,
    style: withOverhang(own.style),
    captions: children.filter(isCaption),
    columns: children.filter(isColumn).flatMap(columnsOf).slice(0, MOST_COLUMNS),
    head,
    bodies: sections.filter((section) => section !== head && section !== foot),
    foot,
  };
  if (own.style.house) table.shrunk = (factor) => shrunkTable(table, factor);
  return table;
}

/** A house table without rules overhangs on both sides, so that its text lines up. Its `width` is that of the text. */
function withOverhang(style: Style): Style {
  const { house, width, marginLeft: margin, marginRight } = style;
  if (!house || typeof width === "string" || typeof margin !== "number" || margin >= 0 || margin !== marginRight) {
    return style;
  }
  return {
    ...style,
    width: typeof width === "number" ? width - 2 * margin : { of: (base) => width.of(base) - 2 * margin },
  };
}

function styledOf({ kind: _kind, children: _children, span: _span, ...styled }: TablePart): Styled {
  return styled;
}

function anonymousCell(row: Styled, children: Part[], job: Job): CellPart {
  const own = anonymous(row, "table-cell");
  if (row.tag?.role === "TR") own.tag = newTag("TD", row.tag, job);
  return { kind: "cell", style: own.style, box: job.containerBox(own, children, job), columns: 1, rows: 1 };
}

/** Every row of a tagged table must have as many columns as the others (PDF/UA-2, 8.2.5.26). */
function cellIn({ cell, column, columns, rows }: Slot<CellPart>, row: Styled, job: Job): Cell | [] {
  if (!cell && row.tag?.role !== "TR") return [];
  return { box: (cell ?? anonymousCell(row, [], job)).box as Cell["box"], column, columns, rows };
}

/** A row in which no cell starts is not in the structure tree, so spans there do not count it. */
function noteSpans(rows: RowBox[]): void {
  const counted = [0];
  for (const { cells } of rows) counted.push(counted.at(-1)! + Number(cells.length > 0));
  for (const [at, row] of rows.entries()) {
    for (const { box: { tag }, columns, rows } of row.cells) {
      if (columns * rows === 1 || !tag || tag.parent !== row.tag || row.tag?.role !== "TR") continue;
      tag.details = { ...tag.details, columnSpan: columns, rowSpan: counted[at + rows] - counted[at] };
    }
  }
}

function columnsOf(part: TablePart): TableBox["columns"] {
  const { style, span, children } = part;
  if (style.display === "table-column") return Array(span).fill({ style });
  const group = { style };
  const columns = children.filter(isColumn).filter((child) => child.style.display === "table-column");
  return columns.length
    ? columns.flatMap((column) => Array(column.span).fill({ style: column.style, group }))
    : Array(span).fill({ style: sharedAnonymousStyle(style, "table-column"), group });
}
