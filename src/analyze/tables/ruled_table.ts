// Tables in a grid of rules. A missing rule may mean a cell that spans, or only a table that is partly ruled.
import { type Box, enclose, middleX, middleY, widthOf } from "../../model/box.ts";
import { listMarkerOf } from "../list_marker.ts";
import { buildRows, fragmentsOf, type Row } from "../order/rows.ts";
import type { Word } from "../order/words.ts";
import { splitWhere } from "../split_where.ts";
import { median, shareOf } from "../statistics.ts";
import { rowsOfBands } from "./body_rows.ts";
import { edgesOf as clearEdgesOf, partsOf } from "./cell_gaps.ts";
import {
  CAPTION,
  type Cell,
  compact,
  densityOf,
  type Entry,
  extentOf,
  isFigure,
  joinEntries,
  slotOf,
  textOf,
} from "./cells.ts";
import { overflowStarts } from "./clipped_text.ts";
import { entriesOf } from "./entries.ts";
import { edgesOf, type Grid, RULE_SLACK } from "./grids.ts";

/** One row of the table. */
interface Strip {
  words: Word[];
  /** Where it is looked at for upright rules. */
  middle: number;
  /** Where a rule would part it from the row above. Without one, the two are apart in any case. */
  top?: number;
}

const MOST_CELLS = 100_000;
const MOST_HEAD_ROWS = 3;
const NOTE = /^(?:notes?|sources?|quelle|anmerkung|注|出典)\s?[:.：]/i;
/** In words. */
const SHORTEST_NOTE = 15;

function isRuledAt(rules: Box[], x: number, y: number): boolean {
  return rules.some((rule) =>
    x >= rule.left - RULE_SLACK && x <= rule.right + RULE_SLACK && y >= rule.top - RULE_SLACK &&
    y <= rule.bottom + RULE_SLACK
  );
}

function bySlot(words: Word[], edges: number[], position: (word: Word) => number): Word[][] {
  const slots = edges.slice(1).map((): Word[] => []);
  for (const word of words) slots[slotOf(edges, position(word))].push(word);
  return slots;
}

/** Boxes that lay out a page hold whole tables. */
function holdsTable(words: Word[]): boolean {
  return words.length >= 9 && buildRows(words).filter((row) => fragmentsOf(row, 1.5).length >= 3).length >= 3;
}

/** A page may have a frame, a rule under its head and a rule between its columns. */
function framesColumns(boxes: Word[][][]): boolean {
  const isColumn = (words: Word[]): boolean =>
    buildRows(words).filter((row) => widthOf(row) > 12 * row.size).length >= 8;
  const rows = boxes.filter((row) => row.some((words) => words.length > 0));
  return rows.length < 4 &&
    rows.some((row) => row.some(isColumn) && row.every((words) => words.length === 0 || isColumn(words)));
}

/** The edges of the columns that stand unruled between two rules. */
function unruledEdges(words: Word[], rowCount: number): number[] {
  const lines = buildRows(words), parted = lines.map(partsOf);
  if (parted.filter((parts) => parts.length > 1).length < rowCount / 2) return [];
  return clearEdgesOf(lines).slice(1, -1).filter((x) => {
    const pairs = parted.flatMap((parts) => {
      const at = parts.findIndex((part) => part.left > x);
      return at > 0 ? [[parts[at - 1], parts[at]]] : [];
    });
    const isMarker = ([left]: Row[]): boolean =>
      /^\p{Sc}$/u.test(textOf(left)) || listMarkerOf(`${textOf(left)} x`)?.text.trim() === textOf(left);
    const start = median(pairs.map(([, right]) => right.left));
    const apart = pairs.filter(([left, right]) =>
      right.left - left.right > 2 * left.size || Math.abs(right.left - start) < 0.1
    );
    return shareOf(pairs, isMarker) < 0.5 &&
      (shareOf(pairs, ([, right]) => isFigure(textOf(right))) > 0.6 || apart.length > Math.max(2, 0.7 * rowCount));
  });
}

/** One box of a head may hold a title, and under it those of its unruled columns. */
function underSpanners(strip: Strip, ruled: number[], xs: number[]): Strip[] {
  const second = bySlot(strip.words, ruled, middleX).map(buildRows).find(([first, next]) =>
    next && partsOf(first).length === 1 && entriesOf(next, xs).length > 1 && !isFigure(textOf(next))
  )?.[1];
  if (!second) return [strip];
  const [above, below] = bySlot(strip.words, [-Infinity, second.top, Infinity], middleY);
  return [{ ...strip, words: above }, { ...strip, words: below, top: middleY(second) }];
}

/** The entries between two upright rules, one for each column that no text spans. */
function entriesBetween(words: Word[], edges: number[], isOneCell: boolean): Entry[] {
  const whole = [{ words, column: 0, lastColumn: edges.length - 2 }];
  if (edges.length === 2) return whole;
  const entries = joinEntries(buildRows(words).flatMap((line) => entriesOf(line, edges)));
  const centred = (): boolean => Math.abs(middleX(enclose(words)) - (edges[0] + edges.at(-1)!) / 2) < words[0].size;
  if (entries.length < 2 && (isOneCell || (entries.length === 1 && centred()))) return whole;
  return joinEntries([...entries, ...edges.slice(1).map((_, column) => ({ words: [], column, lastColumn: column }))]);
}

function cellsOfStrips(strips: Strip[], xs: number[], grid: Grid): Cell[][] {
  const upright = xs.map((x) => grid.down.filter((rule) => Math.abs(middleX(rule) - x) <= 2 * RULE_SLACK));
  const walled = strips.map(({ middle }) =>
    xs.map((x, i) => i === 0 || i === xs.length - 1 || isRuledAt(upright[i], x, middle))
  );
  const usual = xs.map((_, i) => shareOf(walled, (walls) => walls[i]) >= 0.5);
  return strips.map(({ words }, row) => {
    const walls = [...xs.keys()].filter((i) => walled[row][i]), positions = walls.map((i) => xs[i]);
    const starts = overflowStarts(words, positions);
    return bySlot(words, positions, (word) => middleX(starts.get(word) ?? word)).flatMap((inside, i) => {
      const [from, to] = [walls[i], walls[i + 1]];
      return entriesBetween(inside, xs.slice(from, to + 1), usual.slice(from, to).every(Boolean)).map((entry) => (
        { words: entry.words, column: from + entry.column, lastColumn: from + entry.lastColumn, row, lastRow: row }
      ));
    });
  });
}

/** Takes cells that stand one above another with no rule between them. */
function joinDown(stack: Cell[]): Cell[] {
  const filled = stack.filter(({ words }) => words.length > 0);
  const isList = filled.length > 2 && filled.length === stack.length &&
    !filled.some((cell) => /^\p{Ll}/u.test(textOf(cell)));
  const texts = splitWhere(filled, (above, cell) =>
    isList || (isFigure(textOf(above)) && isFigure(textOf(cell))) ||
    enclose(cell.words).top - enclose(above.words).bottom > 0.6 * cell.words[0].size);
  return texts.map((text) => {
    const rows = texts.length === 1 ? stack : text;
    return { ...rows[0], lastRow: rows.at(-1)!.row, words: text.flatMap(({ words }) => words) };
  });
}

function joinSpannedRows(rows: Cell[][], strips: Strip[], xs: number[], grid: Grid): Cell[] {
  const alike = Map.groupBy(rows.flat(), ({ column, lastColumn }) => column * xs.length + lastColumn);
  return [...alike.values()].flatMap((cells) =>
    splitWhere(cells, (above, { row, column, lastColumn }) => {
      const { top } = strips[row];
      return above.row + 1 < row || top === undefined ||
        isRuledAt(grid.across, (xs[column] + xs[lastColumn + 1]) / 2, top);
    }).flatMap(joinDown)
  );
}

/** A frame may hold the table's caption and its notes too. */
function withoutFurniture(cells: Cell[]): Cell[] {
  const rows = [...Map.groupBy(cells, ({ row }) => row)].sort(([a], [b]) => a - b).map(([, row]) => row);
  const { columns } = extentOf(cells);
  const isAside = (row: Cell[], pattern: RegExp): boolean =>
    row.length === 1 && row[0].lastColumn - row[0].column === columns - 1 &&
    (pattern.test(textOf(row[0])) || row[0].words.length >= SHORTEST_NOTE);
  if (rows.length > 2 && isAside(rows[0], CAPTION)) rows.shift();
  while (rows.length > 2 && isAside(rows.at(-1)!, NOTE)) rows.pop();
  return compact(rows.flat());
}

function looksLikeTable(cells: Cell[], xs: number[], ys: number[]): boolean {
  const { rows, columns } = extentOf(cells);
  if (rows < 2 || columns < 2 || cells.length < 4 || densityOf(cells) <= 0.25) return false;
  // The figures of a chart are scattered thinly over the lines of its bars.
  const roomy = (edges: number[]): number =>
    edges.filter((edge, i) => edge - edges[i - 1] > cells[0].words[0].size / 2).length;
  return cells.length > 0.25 * roomy(xs) * roomy(ys) || shareOf(cells, (cell) => isFigure(textOf(cell))) < 0.75;
}

/** The cells that a grid makes of the words inside it, unless it is a frame or a chart. */
export function cellsOfGrid(grid: Grid, words: Word[]): Cell[] | undefined {
  const { xs: ruled, ys } = edgesOf(grid);
  if (ruled.length < 3 || ys.length < 2 || ruled.length * ys.length > MOST_CELLS) return undefined;
  const bands = bySlot(words, ys, middleY);
  if (framesColumns(bands.map((band) => bySlot(band, ruled, middleX)))) return undefined;
  const columns = bySlot(words, ruled, middleX);
  const used = ruled.filter((_, i) => i === columns.length || columns[i].length > 0);
  const rough = rowsOfBands(bands.map(buildRows), used).flatMap((rows, band) =>
    rows.map((lines, i): Strip => ({
      words: lines.flatMap((line) => line.words),
      middle: rows.length > 1 ? middleY(enclose(lines)) : (ys[band] + ys[band + 1]) / 2,
      top: i === 0 ? ys[band] : undefined,
    }))
  );
  if (rough.some((strip) => bySlot(strip.words, ruled, middleX).some(holdsTable))) return undefined;
  const xs = [...ruled, ...columns.flatMap((column) => unruledEdges(column, rough.length))].sort((a, b) => a - b);
  const strips = rough.flatMap((strip, i) => i < MOST_HEAD_ROWS ? underSpanners(strip, ruled, xs) : strip);
  const cells = withoutFurniture(compact(joinSpannedRows(cellsOfStrips(strips, xs, grid), strips, xs, grid)));
  return looksLikeTable(cells, ruled, ys) ? cells : undefined;
}
