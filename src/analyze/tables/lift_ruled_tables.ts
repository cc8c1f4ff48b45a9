import { type Box, enclose, holdsMiddleOf, invert, middleY, touches, transformBox } from "../../model/box.ts";
import type { Sheet } from "../order/column_evidence.ts";
import type { Item, PlacedTable } from "../order/columns.ts";
import { buildRows, type Row } from "../order/rows.ts";
import type { Word } from "../order/words.ts";
import { shareOf } from "../statistics.ts";
import { partsOf } from "./cell_gaps.ts";
import { CAPTION, type Cell, extentOf, isFigure, textOf, toTable } from "./cells.ts";
import { isChart } from "./charts.ts";
import { edgesOf, findGrids, type Grid } from "./grids.ts";
import { hasFigures } from "./heads.ts";
import { cellsOfGrid } from "./ruled_table.ts";
import { type Layer, turnedInto } from "./turned_cells.ts";

/** In ems. */
const ROW_REACH = 1.5;
/** In points: how far from a grid the rest of its table is looked for. */
const REACH = 60;
const MOST_TITLE_LINES = 3;

/** The lines of several cells that follow one another away from a grid's top or bottom. */
function linesBeyond(grid: Box, side: "top" | "bottom", words: Word[], cells: Cell[]): Row[] {
  const distance = (box: Box, from: Box): number =>
    side === "top" ? from.top - middleY(box) : middleY(box) - from.bottom;
  const near = buildRows(
    words.filter((word) =>
      word.right > grid.left && word.left < grid.right && distance(word, grid) > 0 &&
      distance(word, grid) < MOST_TITLE_LINES * ROW_REACH * word.size
    ),
  ).sort((a, b) => distance(a, grid) - distance(b, grid));
  const fewest = Math.max(2, extentOf(cells).columns / 2);
  const end = near.findIndex((line, i) =>
    distance(line, near[i - 1] ?? grid) > ROW_REACH * line.size || partsOf(line).length < fewest ||
    CAPTION.test(textOf(line))
  );
  return end < 0 ? near : near.slice(0, end);
}

function areMostlyFigures(parts: { words: Word[] }[]): boolean {
  return shareOf(parts, (part) => isFigure(textOf(part))) >= 0.5;
}

/** The grid and its cells, with the titles that stand unboxed above it. None if it boxes only some rows of figures. */
function tableOf(grid: Grid, inside: Word[], free: Word[]): { grid: Grid; cells: Cell[] } | undefined {
  const cells = cellsOfGrid(grid, inside);
  if (!cells) return undefined;
  const [above, below] = (["top", "bottom"] as const).map((side) => linesBeyond(grid, side, free, cells));
  const isData = ([line]: Row[]): boolean => !!line && hasFigures(line, edgesOf(grid).xs);
  const headless = areMostlyFigures(cells.filter(({ row }) => row === 0));
  if ((headless && isData(above)) || (isData(below) && (below.length > 1 || extentOf(cells).rows < 3))) {
    return undefined;
  }
  if (!headless || above.length === 0) return { grid, cells };
  const taller = { ...grid, top: enclose(above).top };
  const all = cellsOfGrid(taller, inside.concat(above.flatMap((line) => line.words)));
  return all ? { grid: taller, cells: all } : { grid, cells };
}

/** The grid without the caption and the notes that it frames. */
function boxOf(grid: Box, own: Word[], asides: Word[]): Box {
  const text = enclose(own);
  return {
    ...enclose([grid]),
    top: asides.some((word) => word.bottom <= text.top) ? text.top : grid.top,
    bottom: asides.some((word) => word.top >= text.bottom) ? text.bottom : grid.bottom,
  };
}

/** Takes the words in grids out of `words`, and with them the lines of `others` that are turned to fit a cell. */
export function liftRuledTables({ words, turn }: Layer, others: Layer[], rules: Box[], sheet: Sheet): Item[] {
  const tables: PlacedTable[] = [], grids = findGrids(rules, sheet.rules);
  for (const grid of grids) {
    const inside = words.filter((word) => holdsMiddleOf(grid, word));
    if (inside.length === 0) continue;
    const guests = others.map((other) => turnedInto(grid, turn, other));
    const rivals = grids.filter((other) => touches(other, grid, REACH) && !holdsMiddleOf(other, grid));
    const free = words.filter((word) =>
      touches(word, grid, REACH) && !rivals.some((other) => holdsMiddleOf(other, word))
    );
    const found = tableOf(grid, inside.concat(guests.flatMap(({ lines }) => lines)), free);
    if (!found || isChart(found.cells, sheet)) continue;
    const { cells } = found, own = cells.flatMap((cell) => cell.words), taken = new Set(own);
    const box = boxOf(found.grid, own, inside.filter((word) => !taken.has(word)));
    words = words.filter((word) => !taken.has(word));
    others.forEach((other) => other.words = turnedInto(box, turn, other).rest);
    const table = { ...toTable(cells, sheet.rightToLeft), box: transformBox(box, invert(turn)) };
    tables.push({ ...box, table, order: inside[0].order });
  }
  return [...words, ...tables];
}
