import type { Block, Cell, Row, Table } from "../model/blocks.ts";
import type { Color } from "../model/style.ts";
import { inlinesOf } from "./block_builder.ts";
import { attribute, childElements, type Element } from "./dom.ts";
import type { HtmlReader, Inherited } from "./html.ts";
import { alignOf, backgroundOf, type Declarations, declarationsOf, PAPER, parseLength } from "./styles.ts";

/** HTML's own limits. */
const MOST = { columns: 1000, rows: 65534 };
const VERTICAL_ALIGNS = ["top", "middle", "bottom"] as const;

/** What a table, a section and a row hand down to their cells. */
interface Shading extends Inherited {
  background?: Color;
  verticalAlign?: Cell["verticalAlign"];
}

export function tableOf(element: Element, declared: Declarations, inherited: Inherited, reader: HtmlReader): Table {
  const within = (child: Element, outer: Shading, own = declarationsOf(child)): Shading => ({
    ...reader.inherit(child, own, outer),
    background: backgroundOf(own) ?? outer.background,
    verticalAlign: VERTICAL_ALIGNS.find((align) => align === own["vertical-align"]) ?? outer.verticalAlign,
  });
  // `align` on a table, or around it, places the table and not its text.
  const textAlign = attribute(element, "align") ? undefined : alignOf(declared);
  // Text that was coloured for the ground behind it could not be read on the header's own tint.
  const ground = inherited.marks.color && inherited.backdrop !== PAPER ? inherited.backdrop : undefined;
  const ofTable = { ...inherited, align: textAlign, background: backgroundOf(declared) ?? ground };
  const rowsOf = (name: string): Row[] =>
    childElements(element, name).flatMap((section) => {
      const ofSection = within(section, ofTable);
      const rows = childElements(section, "tr");
      return rows.map((row, at) => {
        const ofRow = within(row, ofSection);
        return childElements(row, "td", "th").map((cell) => {
          const own = declarationsOf(cell);
          return cellOf(cell, own, within(cell, ofRow, own), rows.length - at, reader);
        });
      });
    });

  const [head, body] = [rowsOf("thead"), rowsOf("tbody")];
  if (head.length === 0) head.push(...body.splice(0, impliedHeaderRows(body)));
  const [caption] = childElements(element, "caption");
  const columns = childElements(element, "colgroup").flatMap((group) => childElements(group, "col"));
  return {
    kind: "table",
    caption: caption && inlinesOf(reader.blocksIn(caption.childNodes, within(caption, ofTable))),
    // Markdown cannot leave the header out, so an empty one means none.
    head: head.every((row) => row.every((cell) => (typeof cell === "string" ? cell : cell.content) === "")) ? [] : head,
    body,
    foot: rowsOf("tfoot"),
    columnWidths: columns.slice(0, MOST.columns).flatMap((column) =>
      Array(span(column, "span", MOST.columns)).fill(parseLength(declarationsOf(column).width))
    ),
    rules: rulesOf(
      attribute(element, "border") ?? declared.border ?? (isForLayout(element, head, body) ? "0" : undefined),
    ),
    width: parseLength(declared.width),
    align: textAlign ? undefined : inherited.align,
  };
}

/** Mail programs build the page itself out of tables. */
function isForLayout(table: Element, head: Row[], body: Row[]): boolean {
  const holdsTable = (cell: Cell | string): boolean =>
    typeof cell !== "string" && typeof cell.content !== "string" && cell.content.some(({ kind }) => kind === "table");
  return attribute(table, "role") === "presentation" || (head.length === 0 && body.some((row) => row.some(holdsTable)));
}

function rulesOf(border: string | undefined): Table["rules"] {
  return border === undefined ? undefined : /^(0(px)?|none)$/.test(border) ? "none" : "grid";
}

function span(element: Element, name: string, most: number): number {
  return Math.min(Math.max(parseInt(attribute(element, name) ?? "") || 1, 1), most);
}

function cellOf(
  element: Element,
  declared: Declarations,
  shading: Shading,
  rowsLeft: number,
  reader: HtmlReader,
): Cell | string {
  const { align, background, verticalAlign } = shading;
  const content = simplest(reader.blocksIn(element.childNodes, shading));
  const header = element.tagName === "th";
  if (typeof content === "string" && !header && !element.attrs.length && !align && !background && !verticalAlign) {
    return content;
  }
  return {
    content,
    header,
    columnSpan: span(element, "colspan", MOST.columns),
    // A row span of 0 reaches the end of its section.
    rowSpan: attribute(element, "rowspan") === "0" ? rowsLeft : span(element, "rowspan", Math.min(rowsLeft, MOST.rows)),
    align,
    verticalAlign,
    background,
    width: parseLength(declared.width),
  };
}

function simplest(blocks: Block[]): Cell["content"] {
  const [only] = blocks;
  if (!only) return "";
  const isPlain = blocks.length === 1 && only.kind === "paragraph" && !only.setting && only.inlines.length === 1 &&
    Object.keys(only.inlines[0]).length === 1;
  return isPlain ? only.inlines[0].text : blocks;
}

/** Without a `thead`, the leading rows of `th` cells are the header, as long as no span reaches out of them. */
function impliedHeaderRows(rows: Row[]): number {
  let [count, reach] = [0, 0];
  for (const [at, row] of rows.slice(0, -1).entries()) {
    const cells = row.filter((cell) => typeof cell !== "string");
    // The corner above a column of row headers is often an empty `td`.
    if (
      !cells.length || !row.every((cell) => typeof cell === "string" ? cell === "" : cell.header || cell.content === "")
    ) break;
    if (!cells.some((cell) => cell.header)) break;
    reach = Math.max(reach, ...cells.map((cell) => at + (cell.rowSpan ?? 1)));
    if (reach === at + 1) count = reach;
  }
  return count;
}
