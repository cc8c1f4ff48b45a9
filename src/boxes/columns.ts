import { attribute, childElements, createElement, type Element, setAttribute, setChildren } from "../model/element.ts";
import type { Align } from "../model/style.ts";
import { gridOf, MOST_COLUMNS, spansOf } from "../model/table_grid.ts";

/** Gives a table's columns widths in points, in place of those that it has. A width of 0 is left to the content. */
export function setColumnWidths(table: Element, widths: number[]): void {
  const columns = widths.slice(0, MOST_COLUMNS).map((width) =>
    createElement("col", width ? { style: `width: ${width}pt` } : {})
  );
  const rest = childElements(table).filter(({ tagName }) => tagName !== "colgroup");
  const captions = Number(rest[0]?.tagName === "caption");
  setChildren(table, rest.toSpliced(captions, 0, createElement("colgroup", {}, columns)));
}

/** Aligns the cells that say nothing themselves. A lone alignment is every column's. */
export function setColumnAligns(table: Element, aligns: Align[]): void {
  const sections = childElements(table, "thead", "tbody", "tfoot");
  const cells = sections.map((section) => childElements(section, "tr").map((row) => childElements(row, "td", "th")));
  for (const { cell, column, columns } of gridOf(cells, spansOf).flat(2)) {
    const align = aligns[aligns.length === 1 ? 0 : column];
    if (cell && align && columns === 1 && attribute(cell, "align") === undefined) {
      setAttribute(cell, "style", `text-align: ${align}; ${attribute(cell, "style") ?? ""}`);
    }
  }
}
