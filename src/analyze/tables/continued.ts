// A table that goes on from one page to the next.
import { type Box, enclose, middleX } from "../../model/box.ts";
import type { Line, TableBlock } from "../../model/page_layout.ts";
import type { Segment } from "../../model/segment.ts";
import { splitWhere } from "../split_where.ts";
import { shareOf } from "../statistics.ts";
import { CELL_GAP } from "./cell_gaps.ts";
import { isFigure } from "./cells.ts";

export interface SegmentedPage {
  height: number;
  segments: Segment[];
}

/** The table with which a page ends. */
export interface OpenTable {
  page: SegmentedPage;
  segment: Segment;
  /** Its first rows, from the page on which it starts. */
  top: string[][];
  columns: Box[];
}

const MOST_HEAD_ROWS = 5;
/** Of the page's height. A table that ends higher had room to go on. */
const NEAR_FOOT = 0.7;
const CONTINUED = /\b(?:continued|cont['’]?d|cont\.|fortsetzung|suite|continuación|segue)|続き|つづき|续/i;
const PAGE_COUNT = /\b(?:page|seite|blatt|p\.) ?\d+/gi;

function columnsOf({ rows, spans }: TableBlock): Box[] {
  const wide = new Set(spans.filter((span) => span.column_span > 1).map(({ row, column }) => rows[row][column]));
  return rows[0].map((_, column) =>
    enclose(rows.map((row) => row[column]).flatMap((cell) => wide.has(cell) ? [] : cell.map(({ box }) => box)))
  );
}

/** For each of some columns, the one of `wider` that it lies in; undefined unless each has one of its own. */
function placesIn(wider: Box[], columns: Box[]): number[] | undefined {
  const places = columns.map((column) => {
    const overlaps = wider.map(({ left, right }) => Math.min(right, column.right) - Math.max(left, column.left));
    return Math.max(...overlaps) > 0 ? overlaps.indexOf(Math.max(...overlaps)) : -1;
  });
  return places.every((place, i) => place > (places[i - 1] ?? -1)) ? places : undefined;
}

function partsOf({ text, glyphs, size }: Line): { text: string; box: Box }[] {
  const drawn = [...glyphs.keys()].filter((at) => glyphs[at]);
  return splitWhere(
    drawn,
    (before, at) => Math.abs(middleX(glyphs[at]!) - middleX(glyphs[before]!)) > (CELL_GAP + 0.6) * size,
  )
    .map((run) => ({ text: text.slice(run[0], run.at(-1)! + 1), box: enclose(run.map((at) => glyphs[at]!)) }));
}

/** A table's cells and columns. A row or two that are left over for a page of their own were read as lines of text. */
function gridOf(
  { cells, blocks: [block] }: Segment,
  open: OpenTable,
): { cells: string[][]; columns: Box[] } | undefined {
  if (block?.kind === "table") return cells && { cells, columns: columnsOf(block) };
  const lines = block?.lines.map(partsOf) ?? [];
  const places = lines.map((parts) => parts.length > 1 && placesIn(open.columns, parts.map(({ box }) => box)));
  if (lines.length === 0 || !places.every((row) => row && row.length >= open.columns.length / 2)) return undefined;
  const rows = lines.map((parts, i) =>
    open.columns.map((_, at) => parts[(places[i] as number[]).indexOf(at)]?.text ?? "")
  );
  return { cells: rows, columns: open.columns };
}

function keyOf(row: string[]): string {
  return row.join("").replace(CONTINUED, "").replace(/[^\p{L}\p{N}]/gu, "");
}

function repeatedRows(top: string[][], cells: string[][]): number {
  const differs = top.findIndex((row, i) => !cells[i] || keyOf(row) !== keyOf(cells[i]));
  // Rows that are all the same are data, of which only the first can be a head.
  return differs < 0 ? 1 : differs;
}

/** Whether a row has words where the table has had figures, or is bold where the table was not. */
function isNewHead(segment: Segment, [first]: string[][], { segment: above }: OpenTable): boolean {
  const numeric = first.map((_, at) => shareOf(above.cells!.map((row) => row[at]).filter(Boolean), isFigure) > 0.6);
  const titles = first.filter((text, at) => numeric[at] && text && !isFigure(text));
  const isBold = ({ blocks: [block] }: Segment, row: number): boolean =>
    block.kind === "table" && block.rows.at(row)!.flat().every(({ bold }) => bold);
  return titles.length > numeric.filter(Boolean).length / 2 ||
    (first.every(Boolean) && isBold(segment, 0) && !isBold(segment, -1) && !isBold(above, -1));
}

function isFurniture({ type, text }: Segment, other: SegmentedPage): boolean {
  const key = (text: string): string => text.replace(PAGE_COUNT, "");
  return type === "header" || type === "footer" || (type !== "table" && CONTINUED.test(text)) ||
    other.segments.some((each) => each.type === type && key(each.text) === key(text));
}

function continuation(segment: Segment, page: SegmentedPage, open: OpenTable): Segment | undefined {
  const grid = gridOf(segment, open), width = open.columns.length;
  if (!grid) return undefined;
  const repeated = repeatedRows(open.top, grid.cells);
  // Columns may be fitted to their content on each page, and facing pages have other margins.
  const places = repeated > 0 && grid.columns.length === width
    ? [...open.columns.keys()]
    : placesIn(open.columns, grid.columns);
  if (!places) return undefined;
  const cells = grid.cells.map((row) => open.columns.map((_, at) => row[places.indexOf(at)] ?? ""));
  const after = open.page.segments.slice(open.page.segments.indexOf(open.segment) + 1)
    .filter((other) => !isFurniture(other, page));
  const reachesFoot = open.segment.box.bottom > NEAR_FOOT * open.page.height;
  const goesOn = repeated > 0
    ? after.length === 0 || (reachesFoot && after.every(({ type }) => type !== "heading"))
    : reachesFoot && after.length === 0 && !isNewHead(segment, cells, open);
  if (!goesOn) return undefined;
  const spans = segment.spans?.map((span) => ({ ...span, column: places[span.column] }));
  const text = cells.map((row) => row.join("\t").trimEnd()).join("\n");
  const { box, blocks } = segment;
  return { type: "table", text, box, blocks, cells, ...spans && { spans }, continued: true, repeated_rows: repeated };
}

/** Marks the table on `page` that continues `open`, the result for the page before, and gives it the same columns. */
export function followTable(page: SegmentedPage, open?: OpenTable): OpenTable | undefined {
  const { segments } = page;
  const at = open ? segments.findIndex((segment) => !isFurniture(segment, open.page)) : -1;
  if (at >= 0) segments[at] = continuation(segments[at], page, open!) ?? segments[at];
  const segment = segments.findLast(({ type }) => type === "table");
  if (!segment) return undefined;
  const [block] = segment.blocks, own = block.kind === "table" ? columnsOf(block) : [];
  if (!segment.continued) return { page, segment, top: segment.cells!.slice(0, MOST_HEAD_ROWS), columns: own };
  return { ...open!, page, segment, columns: own.length === open!.columns.length ? own : open!.columns };
}
