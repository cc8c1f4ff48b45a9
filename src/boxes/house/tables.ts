import {
  addClass,
  attribute,
  childElements,
  createElement,
  type Element,
  isBlankNode,
  isElement,
  parentOf,
  setAttribute,
  setChildren,
  textWithin,
} from "../../model/element.ts";
import { gridOf, type Slot, spansOf } from "../../model/table_grid.ts";

const NUMBER =
  /^[-+−(~<>≤≥±▲△ ]*(?:\p{Sc}|[A-Z]{1,2}\$|(?:EUR|USD|GBP|CHF|JPY|CAD|AUD|SEK|INR|CNY) ?)? ?[-−]?(?:0|[1-9１-９]\p{Nd}*|(?=\.\d))(?:[,.'’ \xa0\u202f]\p{Nd}{2,3})*(?:[.,]\p{Nd}+)?[ \xa0\u202f]?(?:[%‰×円元원]|\p{Sc}|[A-Z]{3}|[kKMGT]?B|[kKM]|bn|m?s|[kmc]?[gm]|h|pp|pt)?\)?$/u;
const DOTTED_DATE = /^\d{1,4}\.\d\d?\.\d{1,4}$/;
const NO_VALUE = /^(?:[-–—]*|n\/?a)$/i;
const SAMPLED_ROWS = 2000;

/** Finds a table's header, its rules and its columns of numbers. `moreRows` follow those that have elements. */
export function classifyTable(table: Element, moreRows: string[][] | undefined): void {
  // Rows of bare text have the header that their caller chose.
  if (!moreRows) settleHeader(table);
  const sections = childElements(table, "thead", "tbody", "tfoot");
  const rows = sections.map((section) => childElements(section, "tr"));
  const grid = gridOf(rows.map((section) => section.map((row) => childElements(row, "td", "th"))), spansOf);
  const numeric = numericColumns(grid.filter((_, at) => sections[at].tagName === "tbody").flat(), moreRows ?? []);
  let hasSpans = false;
  for (const [at, section] of sections.entries()) {
    for (const [index, row] of rows[at].entries()) {
      const isFree = !isSet(row, "align", /text-align/i) && !isSet(section, "align", /text-align/i);
      for (const { cell, column, columns, rows: down } of grid[at][index]) {
        if (!cell) {
          setChildren(row, [...row.childNodes, createElement("td")]);
          continue;
        }
        hasSpans ||= columns * down > 1 && section.tagName !== "tfoot";
        if (down > 1 && !isSet(row, "valign", /vertical-align/i)) addClass(cell, "pdf-tall");
        if (!isFree || /text-align/i.test(attribute(table, "style") ?? "")) continue;
        if (columns === 1 ? numeric[column] : section.tagName === "thead") {
          addClass(cell, columns === 1 ? "pdf-numeric" : "pdf-center");
        }
      }
    }
  }
  // Without lines between the columns, a reader could not tell how far a spanning cell reaches.
  const rules = rulesOf(table) ?? (hasSpans ? "pdf-grid" : undefined);
  if (rules) addClass(table, rules);
  setAttribute(table, "border", undefined);
  if (hasOwnGround(table)) addClass(table, "pdf-untinted");
}

function isSet(element: Element, name: string, property: RegExp): boolean {
  return attribute(element, name) !== undefined || property.test(attribute(element, "style") ?? "");
}

/** Text that was coloured for the ground behind it could not be read on the header's own tint. */
function hasOwnGround(element: Element | undefined): boolean {
  return !!element &&
    (isSet(element, "bgcolor", /background(?![\w-]*\s*:\s*(#fff\b|#ffffff|white))/i) ||
      hasOwnGround(parentOf(element)));
}

function rulesOf(table: Element): string | undefined {
  const border = attribute(table, "border") ??
    attribute(table, "style")?.match(/(?:^|;)\s*border\s*:\s*([^;!]*)/i)?.[1].trim();
  if (border !== undefined) return /^(0(px)?|none)$/i.test(border) ? "pdf-plain" : "pdf-grid";
  // Mail programs build the page itself out of tables.
  const isForLayout = attribute(table, "role") === "presentation" ||
    (childElements(table, "thead").length === 0 && childElements(table).some(holdsTable));
  return isForLayout ? "pdf-plain" : undefined;
}

function holdsTable({ childNodes }: Element): boolean {
  return childNodes.some((node) => isElement(node) && (node.tagName === "table" || holdsTable(node)));
}

function isEmpty(cell: Element): boolean {
  return cell.childNodes.every(isBlankNode);
}

function settleHeader(table: Element): void {
  const [head] = childElements(table, "thead");
  // Markdown cannot leave the header out, so an empty one means none.
  if (head && childElements(head).every((row) => childElements(row).every(isEmpty))) {
    return setChildren(table, table.childNodes.filter((node) => node !== head));
  }
  const [body] = childElements(table, "tbody");
  if (head || !body) return;
  const rows = childElements(body, "tr");
  const header = rows.slice(0, impliedHeaderRows(rows));
  if (header.length === 0) return;
  setChildren(body, body.childNodes.slice(body.childNodes.indexOf(header.at(-1)!) + 1));
  setChildren(table, table.childNodes.toSpliced(table.childNodes.indexOf(body), 0, createElement("thead", {}, header)));
}

/** Without a `thead`, the leading rows of `th` cells are the header, as long as no span reaches out of them. */
function impliedHeaderRows(rows: Element[]): number {
  let [count, reach] = [0, 0];
  for (const [at, row] of rows.slice(0, -1).entries()) {
    const cells = childElements(row, "td", "th");
    // The corner above a column of row headers is often an empty `td`.
    if (!cells.some(isHeader) || !cells.every((cell) => isHeader(cell) || isEmpty(cell))) break;
    reach = Math.max(reach, ...cells.map((cell) => at + spansOf(cell).rows));
    if (reach === at + 1) count = reach;
  }
  return count;
}

function isHeader({ tagName }: Element): boolean {
  return tagName === "th";
}

/** A code with a leading zero, or a date, is no number. */
function numericColumns(rows: Slot<Element>[][], moreRows: string[][]): boolean[] {
  const leads: number[] = [];
  const vote = (given: string, column: number): void => {
    const text = given.trim();
    if (NO_VALUE.test(text)) return;
    leads[column] = (leads[column] ?? 0) + (text.length < 40 && NUMBER.test(text) && !DOTTED_DATE.test(text) ? 1 : -1);
  };
  for (const { cell, column, columns } of rows.slice(0, SAMPLED_ROWS).flat()) {
    if (cell && columns === 1 && !isHeader(cell)) vote(textWithin(cell), column);
  }
  for (const row of moreRows.slice(0, Math.max(0, SAMPLED_ROWS - rows.length))) row.forEach(vote);
  return leads.map((lead) => lead > 0);
}
