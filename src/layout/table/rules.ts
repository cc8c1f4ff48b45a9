// Collapsed borders as rules.
import type { RuleFragment } from "../../model/fragment.ts";
import { type Border, bordersOf, bordersTakeRoom, bordersUnder } from "./borders.ts";
import type { PlacedRow, Sheet } from "./place_rows.ts";

/** The stronger come later, and so win where two cross. `y` is the first row's top in the table. */
export function rulesOf(
  rows: PlacedRow[],
  y: number,
  { table, columns, area }: Sheet,
  hasTop: boolean,
): RuleFragment[] {
  const count = columns.length;
  const isCentred = bordersTakeRoom(table);
  const isLeftFirst = table.style.direction === "ltr";
  const found: [rank: number, RuleFragment][] = [];
  const lineAt = (at: number): number => {
    const column = columns[Math.min(at, count - 1)];
    return column.x + (at < count === isLeftFirst ? 0 : column.width);
  };
  const add = (
    { line, color, rank }: Border,
    vertical: boolean,
    x: number,
    top: number,
    width: number,
    height: number,
  ): void => {
    found.push([rank, { kind: "rule", x, y: y + top, width, height, vertical, line, color }]);
  };
  const sidesOf = (row: PlacedRow | undefined): Border[] => row ? bordersOf(row.grid, count).sides : [];

  function across(borders: Border[], at: number, above: PlacedRow | undefined, below: PlacedRow | undefined): void {
    const [upper, lower] = [sidesOf(above), sidesOf(below)];
    const reach = (line: number): number =>
      isCentred ? Math.max(upper[line]?.width ?? 0, lower[line]?.width ?? 0) / 2 : 0;
    for (let from = 0, to = 1; from < count; from = to++) {
      const border = borders[from];
      while (to < count && borders[to] === border) to++;
      if (!border.width) continue;
      const [left, right] = isLeftFirst ? [from, to] : [to, from];
      const x = lineAt(left) - reach(left);
      const top = at - (isCentred ? border.width / 2 : above ? border.width : 0);
      add(border, false, x, top, lineAt(right) + reach(right) - x, border.width);
    }
  }

  for (let line = 0; count && line <= count; line++) {
    for (let from = 0, to = 1; from < rows.length; from = to++) {
      const border = sidesOf(rows[from])[line];
      while (to < rows.length && sidesOf(rows[to])[line] === border) to++;
      if (!border.width) continue;
      const x = isCentred ? lineAt(line) - border.width / 2 : Math.min(lineAt(line), area.width - border.width);
      add(border, true, x, rows[from].top, border.width, rows[to - 1].top + rows[to - 1].height - rows[from].top);
    }
  }
  if (hasTop && !rows[0].resumes) across(bordersOf(rows[0].grid, count).top, 0, undefined, rows[0]);
  rows.forEach((row, at) => {
    if (!row.isCut || !isCentred) across(bordersUnder(row.grid, count), row.top + row.height, row, rows[at + 1]);
  });
  return found.sort(([a], [b]) => a - b).map(([, rule]) => rule);
}
