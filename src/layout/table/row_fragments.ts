// Placed rows to the fragments of their sections, rows and cells.
import { type Style, TRANSPARENT } from "../../model/computed_style.ts";
import type { BoxFragment } from "../../model/fragment.ts";
import { lowerContent, plainFragment } from "../framed.ts";
import { layOutCell, type PlacedCell, type PlacedRow, type Sheet } from "./place_rows.ts";

type Backdrop = NonNullable<BoxFragment["backdrops"]>[number];

/** `y` is the first row's top in the table. */
export function sectionFragments(rows: PlacedRow[], y: number, sheet: Sheet): BoxFragment[] {
  const { area, spacing, columns } = sheet;
  const x = columns.length && spacing[0];
  const width = area.width - 2 * x;
  return [...Map.groupBy(rows, ({ grid }) => grid.section)].map(([box, own]) => {
    const [first, last] = [own[0], own.at(-1)!];
    const section = plainFragment(box, width, last.top + last.height - first.top);
    const closes = last.grid.index === box.rows.length - 1 && !last.isCut;
    Object.assign(section, { x, y: y + first.top, opens: first.grid.index === 0 && !first.resumes, closes });
    for (const placed of own) {
      if (placed.grid.box.style.visibility === "collapse") continue;
      const row = plainFragment(placed.grid.box, width, placed.height);
      row.y = placed.top - first.top;
      row.opens = !placed.resumes;
      row.closes = !placed.isCut;
      row.children = placed.cells.map((cell) => {
        const fragment = cellFragment(cell, rows, sheet);
        fragment.x -= x;
        const backdrops = backdropsOf(cell, fragment, row, section, rows, sheet);
        if (backdrops) fragment.backdrops = backdrops;
        return fragment;
      });
      section.children.push(row);
    }
    return section;
  });
}

function cellFragment(placed: PlacedCell, rows: PlacedRow[], { table, columns, area }: Sheet): BoxFragment {
  const { cell, first, last, from, drop } = placed;
  const { box } = cell;
  const { verticalAlign, emptyCells, height: asked } = box.style;
  const end = rows[Math.min(last, rows.length - 1)];
  const height = end.top + end.height - rows[first].top;
  const goesOn = last >= rows.length || end.isCut;
  let { fragment } = placed;
  const isWhole = from === undefined && !goesOn;
  let content = fragment.height;
  // CSS Tables 3, 3.10.2: only now is there a height for percentages.
  if (
    isWhole && (asked !== "auto" || area.minHeight > 0) &&
    box.children.some(({ style }) => typeof style.height === "object")
  ) {
    fragment = layOutCell(placed, { ...placed.space, forcedHeight: height, room: Infinity })!.fragment;
    const bottoms = fragment.children.map((child) => child.kind === "box" ? child.y + child.height : 0);
    content = Math.max(content, ...bottoms.map((bottom) => bottom + fragment.padding.bottom + fragment.border.bottom));
  }
  const slack = from === undefined && !end.isCut && !placed.next ? height - content : 0;
  lowerContent(fragment, verticalAlign === "middle" ? slack / 2 : verticalAlign === "bottom" ? slack : drop);
  fragment.x = Math.min(columns[cell.column].x, columns[cell.column + cell.columns - 1].x);
  fragment.height = height;
  if (goesOn) Object.assign(fragment, { closes: false, border: { ...fragment.border, bottom: 0 } });
  if (table.style.borderCollapse === "collapse") fragment.collapsed = true;
  else if (emptyCells === "hide" && box.children.length === 0) fragment.style = { ...box.style, visibility: "hidden" };
  return fragment;
}

function hasBackground({ backgroundColor, backgroundImage }: Style): boolean {
  return backgroundColor !== TRANSPARENT || backgroundImage[0] !== undefined || backgroundImage.length > 1;
}

/** CSS 2.1, 17.5.1. */
function backdropsOf(
  { cell, first }: PlacedCell,
  { x }: BoxFragment,
  row: BoxFragment,
  section: BoxFragment,
  rows: PlacedRow[],
  { table, columns }: Sheet,
): Backdrop[] | undefined {
  let backdrops: Backdrop[] | undefined;
  const column = table.columns[cell.column];
  for (const part of column ? [column.group, column] : []) {
    if (!part || !hasBackground(part.style)) continue;
    const own = columns.filter((_, at) =>
      table.columns[at] === part ? at === cell.column : table.columns[at]?.group === part
    );
    const left = Math.min(...own.map(({ x }) => x));
    const width = Math.max(...own.map(({ x, width }) => x + width)) - left;
    const height = rows.at(-1)!.top + rows.at(-1)!.height;
    (backdrops ??= []).push({ style: part.style, x: left - section.x - x, y: -rows[first].top, width, height });
  }
  if (hasBackground(section.style)) {
    (backdrops ??= []).push({ style: section.style, x: -x, y: -row.y, width: section.width, height: section.height });
  }
  if (hasBackground(row.style)) {
    (backdrops ??= []).push({ style: row.style, x: -x, y: 0, width: row.width, height: row.height });
  }
  return backdrops;
}
