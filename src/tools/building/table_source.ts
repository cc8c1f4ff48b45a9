import { decodeText } from "../../base/decode_text.ts";
import { Failure } from "../../base/failure.ts";
import { mmToPoints } from "../../base/units.ts";
import { setColumnAligns, setColumnWidths } from "../../boxes/columns.ts";
import type { Source } from "../../boxes/mod.ts";
import type { Source as File } from "../../executor/fields.ts";
import type { Context } from "../../executor/tool.ts";
import { tableDocument } from "../../markup/cells.ts";
import { childElements, type Element } from "../../model/element.ts";
import { unshield } from "../../model/shield.ts";
import type { Align } from "../../model/style.ts";
import { checkColumnCount, checkRowCount } from "../../model/table_grid.ts";

/** Of `add_table`. One of the first three is given. */
interface TableArguments {
  html?: string;
  rows?: (string | null)[][];
  source?: File;
  header?: boolean;
  column_widths?: number[];
  align?: Align[];
  css?: string;
}

/** The first row of a body may look different. The second stands for all the rest. */
const PATTERN_ROWS = 2;
const MOST_STYLED_CELLS = 1_000_000;
const LINE_END = /\r\n?|[\v\f\x85\u2028\u2029]/g;

export async function tableSource(args: TableArguments, context: Context): Promise<Source> {
  const { html, column_widths, align } = args;
  const source = html === undefined ? await fromCells(args, context) : await fromHtml(html);
  const tables = outerTables(source.root);
  if (!tables.some(hasCells)) throw new Failure("html holds no <table> with cells", "for other content use add_html");
  for (const table of tables) {
    if (column_widths) setColumnWidths(table, column_widths.map(mmToPoints));
    if (align) setColumnAligns(table, align);
  }
  return { ...source, exactTables: column_widths && tables };
}

async function fromHtml(html: string): Promise<Source> {
  const { parseHtml } = await import("../../markup/dom.ts");
  return { root: parseHtml(/^\s*<(tr|thead|tbody)\b/i.test(html) ? `<table>${html}` : html) };
}

async function fromCells({ rows, source, header = true, css }: TableArguments, context: Context): Promise<Source> {
  let [cells, titles] = [rows?.map((row) => row.map((cell) => cell ?? "")) ?? [], [] as string[]];
  if (source) {
    const { parseCsv } = await import("../../markup/csv.ts");
    const { bytes, name } = context.file(source);
    const text = decodeText(bytes, name);
    ({ rows: cells, titles } = parseCsv(text, name));
    if (unshield(text) !== text) [cells, titles] = [cells.map((row) => row.map(unshield)), titles.map(unshield)];
  }
  const width = cells.reduce((most, row) => Math.max(most, row.length), 0);
  if (width === 0) throw new Failure("rows holds no cells");
  checkRowCount(cells.length);
  checkColumnCount(width);
  for (const row of cells) row.forEach((cell, at) => row[at] = cell.replace(LINE_END, "\n"));
  const head = header ? cells.shift() : undefined;
  // A sheet may tell any row from the others, so under one they all need elements.
  const moreRows = css ? [] : cells.splice(PATTERN_ROWS);
  if (cells.length * width > MOST_STYLED_CELLS) {
    throw new Failure(`with css, a table may have ${MOST_STYLED_CELLS} cells`, "leave css out, or split the table");
  }
  return { root: tableDocument({ caption: titles.join("\n"), head, body: cells }, width), moreRows };
}

function outerTables(element: Element): Element[] {
  return element.tagName === "table" ? [element] : childElements(element).flatMap(outerTables);
}

function hasCells(element: Element): boolean {
  return element.tagName === "td" || element.tagName === "th" || childElements(element).some(hasCells);
}
