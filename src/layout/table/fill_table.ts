// A table's share of one page: its rows, between a header and a footer that repeat.
import type { TableBox } from "../../model/box_tree.ts";
import type { Fragment } from "../../model/fragment.ts";
import { sum } from "../sizing.ts";
import { type Area, type Break, type Filled, TOLERANCE } from "../space.ts";
import { firstFootRow, firstRow, footPart, type GridRow, rowAfter, unlinked } from "./grid.ts";
import { measureColumns, spacingOf } from "./measure_columns.ts";
import { type PlacedRow, placeRows, type RowsBreak, type Run, type Sheet } from "./place_rows.ts";
import { sectionFragments } from "./row_fragments.ts";
import { rulesOf } from "./rules.ts";

/** A header or footer taller than this share of a page is not repeated: it would leave the rows no room. */
const TALLEST_REPEATED = 0.4;

/** `widths` are those of the columns that take room. */
export function fillTable(table: TableBox, widths: number[], area: Area, from: Break | undefined): Filled | undefined {
  const spacing = spacingOf(table);
  let start = 0;
  const given = widths.values();
  const columns = measureColumns(table, area.job).map(({ isMerged }) => {
    const width = isMerged ? 0 : given.next().value!;
    const x = (start += isMerged ? 0 : spacing[0] + width) - width;
    return { x: table.style.direction === "ltr" ? x : area.width - x - width, width };
  });
  const sheet: Sheet = { table, area, columns, spacing };
  const first = firstRow(table);
  if (!first) return { children: [], height: 0 };
  const heightOf = (rows: PlacedRow[]): number => rows.length && rows.at(-1)!.top + rows.at(-1)!.height + spacing[1];

  const whole = (row: GridRow, end: number, heights?: number[]): PlacedRow[] =>
    placeRows(sheet, { from: { row }, end, room: Infinity, atTop: true, heights })!.rows;
  const repeated = (row: GridRow | undefined, part: number): PlacedRow[] => {
    const hasBody = table.bodies.some(({ rows }) => rows.length);
    const rows = area.room < Infinity && hasBody && row?.part === part ? whole(row, part + 1) : [];
    return heightOf(rows) <= TALLEST_REPEATED * area.pageHeight ? rows : [];
  };
  const head = repeated(first, 0);
  // A house table's last rows are its totals, which stand once.
  const foot = table.style.house ? [] : repeated(firstFootRow(table), footPart(table));

  const resumed = from as RowsBreak | undefined;
  const run: Run = {
    from: resumed
      ? { ...resumed, row: unlinked(resumed.row) }
      : { row: head.length ? rowAfter(head.at(-1)!.grid)! : first },
    end: footPart(table) + (foot.length ? 0 : 1),
    room: area.room - heightOf(head) - heightOf(foot) - 2 * spacing[1],
    atTop: area.atTop,
  };
  let body = placeRows(sheet, run);
  if (!body) return undefined;
  const spare = area.minHeight - spacing[1] - sum([head, body.rows, foot].map(heightOf));
  if (!from && !body.next && spare > TOLERANCE) {
    body = placeRows(sheet, { ...run, heights: stretched(body.rows, spare) }) ?? body;
  }

  const [sections, rules]: Fragment[][] = [[], []];
  let y = spacing[1];
  for (const rows of [head, body.rows, foot].filter(({ length }) => length)) {
    const repeats = rows === head ? from !== undefined : rows === foot && body.next !== undefined;
    for (const fragment of sectionFragments(rows, y, sheet)) {
      sections.push(repeats ? { ...fragment, repeats } : fragment);
    }
    if (table.style.borderCollapse === "collapse") {
      // Under a header, its own bottom border stands for the first row's top.
      for (const rule of rulesOf(rows, y, sheet, rows !== body.rows || head.length === 0)) rules.push(rule);
    }
    y += heightOf(rows);
  }
  const top = head[0] ?? body.rows[0];
  return {
    children: sections.concat(rules),
    height: y,
    baseline: spacing[1] + (top.baseline ?? top.height),
    next: body.next,
  };
}

/** CSS Tables 3, 3.10.5: spare height goes to the body's rows that have none of their own, or else to all. */
function stretched(rows: PlacedRow[], spare: number): number[] {
  const isBody = ({ grid }: PlacedRow): boolean => grid.part > 0 && grid.part < footPart(grid.table);
  const isFree = ({ grid: { box } }: PlacedRow): boolean =>
    box.style.height === "auto" && box.cells.every((cell) => cell.box.style.height === "auto");
  const takers = [rows.filter((row) => isBody(row) && isFree(row)), rows.filter(isBody), rows].find(({ length }) =>
    length
  )!;
  const total = sum(takers.map(({ height }) => height));
  const taking = new Set(takers);
  return rows.map((row) =>
    row.height + (taking.has(row) ? spare * (total ? row.height / total : 1 / takers.length) : 0)
  );
}
