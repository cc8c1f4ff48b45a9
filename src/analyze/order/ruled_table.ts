import { type Box, enclose, middleX, middleY, widthOf } from "../../model/box.ts";
import { shareOf } from "../statistics.ts";
import { edgesOf, type Grid, RULE_SLACK } from "./grids.ts";
import { buildRows, fragmentsOf } from "./rows.ts";
import { type Cells, slotOf, splitUnruledRows } from "./table_cells.ts";
import type { Word } from "./words.ts";

const MOST_CELLS = 100_000;

function isRuledAt(rules: Box[], x: number, y: number): boolean {
  return rules.some((rule) =>
    x >= rule.left - RULE_SLACK && x <= rule.right + RULE_SLACK && y >= rule.top - RULE_SLACK &&
    y <= rule.bottom + RULE_SLACK
  );
}

/** Text that runs on over a missing rule belongs to one cell that spans columns. */
function joinSpannedColumns(cells: Cells, grid: Grid, xs: number[]): void {
  for (const row of cells) {
    let owner = -1;
    row.forEach((words, column) => {
      if (words.length === 0) return;
      const runsOn = owner >= 0 &&
        words.some((word) =>
          row[owner].some((before) =>
            Math.abs(before.baseline - word.baseline) < word.size / 2 && word.left - before.right < 0.5 * word.size
          )
        );
      if (runsOn && !isRuledAt(grid.down, xs[column], middleY(words[0]))) {
        row[owner] = row[owner].concat(words.splice(0));
      } else owner = column;
    });
  }
}

/** Text in a cell that spans rows goes to the first of them. */
function joinSpannedRows(cells: Cells, grid: Grid, ys: number[]): void {
  for (let row = cells.length - 1; row > 0; row--) {
    cells[row].forEach((words, column) => {
      if (words.length === 0 || isRuledAt(grid.across, middleX(words[0]), ys[row])) return;
      const above = cells[row - 1][column];
      if (above.length > 0 && enclose(words).top - enclose(above).bottom > 0.6 * words[0].size) return;
      cells[row - 1][column] = above.concat(words.splice(0));
    });
  }
}

/** Boxes that lay out a page hold whole tables. */
function holdsTable(words: Word[]): boolean {
  return words.length >= 9 && buildRows(words).filter((row) => fragmentsOf(row, 1.5).length >= 3).length >= 3;
}

/** A page may have a frame, a rule under its head and a rule between its columns. */
function framesColumns(cells: Cells): boolean {
  const isColumn = (words: Word[]): boolean =>
    buildRows(words).filter((row) => widthOf(row) > 12 * row.size).length >= 8;
  const rows = cells.filter((row) => row.some((words) => words.length > 0));
  return rows.length < 4 &&
    rows.some((row) => row.some(isColumn) && row.every((words) => words.length === 0 || isColumn(words)));
}

function looksLikeTable(cells: Cells): boolean {
  const filled = (words: Word[]): boolean => words.length > 0;
  const rows = cells.filter((row) => row.some(filled));
  const columns = cells[0].filter((_, column) => rows.some((row) => filled(row[column]))).length;
  // The labels of a chart are scattered thinly over its grid.
  const density = shareOf(rows.flat(), filled) * cells[0].length / columns;
  return rows.length >= 2 && rows.some((row) => row.filter(filled).length >= 2) && density > 0.25 &&
    !rows.flat().some(holdsTable);
}

/** The cells that a grid makes of the words inside it, unless it is a frame or a chart. */
export function cellsOfGrid(grid: Grid, words: Word[]): Cells | undefined {
  const { xs, ys } = edgesOf(grid);
  if (xs.length < 3 || ys.length < 2 || xs.length * ys.length > MOST_CELLS) return undefined;
  const cells: Cells = ys.slice(1).map(() => xs.slice(1).map(() => []));
  for (const word of words) cells[slotOf(ys, middleY(word))][slotOf(xs, middleX(word))].push(word);
  if (framesColumns(cells)) return undefined;
  joinSpannedColumns(cells, grid, xs);
  joinSpannedRows(cells, grid, ys);
  const rows = splitUnruledRows(cells);
  return looksLikeTable(rows) ? rows : undefined;
}
