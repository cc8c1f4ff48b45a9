// The head of a table with no grid: titles that wrap, and titles over several columns.
import { type Box, enclose, middleX, middleY, widthOf } from "../../model/box.ts";
import { fragmentsOf, isBold, type Row } from "../order/rows.ts";
import type { Word } from "../order/words.ts";
import { splitWhere } from "../split_where.ts";
import { shareOf } from "../statistics.ts";
import { MOST_WRAPPED_LINES, WIDEST_LINE_GAP } from "./body_rows.ts";
import { CELL_GAP, partsOf } from "./cell_gaps.ts";
import { CAPTION, type Cell, type Entry, isFigure, joinEntries, slotOf, textOf } from "./cells.ts";
import { entriesOf } from "./entries.ts";

/** Of a line in the head. */
interface Place {
  isFirst: boolean;
  isLast: boolean;
}

/** In ems. */
const WIDEST_HEAD_GAP = 1.8;
const YEARS = /^(?:\D{0,3}(?:19|20)\d\d(?:[-–/]\d{2,4})?\D{0,2}|\(\d{1,2}\))$/;
const SIDES = [(box: Box) => box.left, middleX, (box: Box) => box.right];

function rulesBetween(above: Row, below: Row, rules: Box[]): Box[] {
  return rules.filter((rule) => middleY(rule) > above.baseline && middleY(rule) < below.baseline - below.size / 2);
}

/** Whether a rule runs across the table, and not only under a title of some columns. */
export function isRuledOff(above: Row, below: Row, rules: Box[], span: Box): boolean {
  const between = rulesBetween(above, below, rules).filter((rule) => rule.right > span.left && rule.left < span.right);
  const length = between.reduce(
    (sum, rule) => sum + Math.min(rule.right, span.right) - Math.max(rule.left, span.left),
    0,
  );
  return length > 0.6 * widthOf(span) && between.some((rule) => rule.left < span.left + 2 * below.size);
}

/** Figures other than the years or numbers that title columns. */
export function hasFigures(line: Row, edges: number[]): boolean {
  const texts = entriesOf(line, edges).filter(({ column }) => column > 0).map(textOf);
  return shareOf(texts, isFigure) >= 0.5 && !texts.every((text) => YEARS.test(text));
}

/** The first row of the head, for a table whose columns are clear from `start` to `end`. */
export function startOfHead(rows: Row[], start: number, end: number, edges: number[], rules: Box[]): number {
  const span = enclose(rows.slice(start, end)), values = { ...span, left: edges[1] };
  const isTitles = (row: Row): boolean => fragmentsOf(row, CELL_GAP).length > 1 && !hasFigures(row, edges);
  let first = start, titled = isTitles(rows[start]);
  for (let at = start - 1; at >= Math.max(0, start - MOST_WRAPPED_LINES); at--) {
    const row = rows[at], below = rows[at + 1], [entry, ...others] = entriesOf(row, edges);
    const gap = (below.top - row.bottom) / row.size, ruledOff = isRuledOff(row, below, rules, span);
    if (ruledOff && titled) return at + 1;
    const isText = (entry.column === 0 && entry.lastColumn > 0) || CAPTION.test(textOf(row));
    const juts = row.left < span.left - 3 * row.size || row.right > span.right + 5 * row.size;
    if (isText || juts || gap > WIDEST_HEAD_GAP || row.size > 1.25 * rows[start].size) break;
    const underlined = !ruledOff && rulesBetween(row, below, rules).length > 0;
    const unlike = titled && !underlined && (gap > WIDEST_LINE_GAP || (isBold(rows[first]) && !isBold(row)));
    if (unlike || (entry.column === 0 && hasFigures(row, edges))) break;
    const overValues = middleX(row) - middleX(span) > Math.abs(middleX(row) - middleX(values));
    const isSpanner = entry.column > 0 && !ruledOff && (underlined || (gap < WIDEST_LINE_GAP && overValues));
    if (others.length > 0 || isSpanner) first = at;
    titled ||= isTitles(row);
  }
  return first;
}

/** How many of a table's lines are its head; 0 if nothing sets one apart. */
export function headLength(lines: Row[], edges: number[], rules: Box[]): number {
  const span = enclose(lines), top = lines.slice(0, MOST_WRAPPED_LINES + 2);
  const entries = top.map((line) => entriesOf(line, edges));
  const isData = top.map((line, i) => entries[i][0].column === 0 && hasFigures(line, edges));
  const ruled = top.findIndex((line, i) => i > 0 && isRuledOff(top[i - 1], line, rules, span));
  const isWhole = (all: Entry[]): boolean => all.length === edges.length - 1;
  const fits = (length: number): boolean =>
    length > 0 && !isData.slice(0, length - 1).includes(true) && entries.slice(0, length).filter(isWhole).length < 4;
  // Where every other row is shaded, the first rule may lie under the first row.
  const firstRow = top.slice(0, Math.max(0, ruled)).findIndex((line, i) =>
    i > 0 && isWhole(entries[i - 1]) &&
    (isData[i]
      ? !isData[i - 1]
      : isWhole(entries[i]) && isBold(top[i - 1]) && !isBold(line) && !/^[\p{Ll}(]/u.test(textOf(line)))
  );
  if (firstRow > 0 && fits(firstRow)) return firstRow;
  if (fits(ruled) && ruled < Math.max(2, 0.7 * lines.length)) return ruled;
  const data = top.findIndex((line) => hasFigures(line, edges) && line !== top[0]);
  // What stands alone in the first column heads the rows under it.
  const length = entries.slice(0, Math.max(0, data)).findLastIndex((all) => all.at(-1)!.column > 0) + 1;
  return fits(length) && !isData[0] ? length : 0;
}

/** The columns whose middles lie in a box, if there are several. */
function columnsUnder(box: Pick<Box, "left" | "right">, columns: Box[]): Omit<Entry, "words"> | undefined {
  const isUnder = (column: Box): boolean => middleX(column) > box.left && middleX(column) < box.right;
  const column = columns.findIndex(isUnder), lastColumn = columns.findLastIndex(isUnder);
  return lastColumn > column ? { column, lastColumn } : undefined;
}

/** A title over several columns takes as many more as leave it in their middle. */
function centred(title: Entry, from: number, to: number, columns: Box[]): Entry {
  const middle = middleX(enclose(title.words));
  let best = title;
  for (let column = title.column; column >= from; column--) {
    for (let lastColumn = title.lastColumn; lastColumn <= to; lastColumn++) {
      const off = Math.abs((columns[column].left + columns[lastColumn].right) / 2 - middle);
      const wider = lastColumn - column > best.lastColumn - best.column;
      if (wider && off < 1.5 * title.words[0].size) best = { ...title, column, lastColumn };
    }
  }
  return best;
}

/** The titles of neighbouring columns may stand as close as words do, but then each is in line with its column. */
function apart(words: Word[], edges: number[], columns: Box[], { isFirst, isLast }: Place): Word[][] {
  const slot = (word: Word): number => slotOf(edges, middleX(word));
  const pieces = splitWhere(words, (a, b) => slot(a) !== slot(b));
  const areInLine = (side: (box: Box) => number): boolean =>
    pieces.every((piece) =>
      Math.abs(side(enclose(piece)) - side(columns[slot(piece[0])])) < (isLast ? 1.5 : 0.6) * piece[0].size
    );
  const several = pieces.length > 2, oneWordEach = pieces.length === words.length;
  return (isLast && several && oneWordEach) || ((isLast || several || !isFirst) && SIDES.some(areInLine))
    ? pieces
    : [words];
}

function titlesOf(head: Row[], at: number, edges: number[], columns: Box[], rules: Box[]): Entry[] {
  const line = head[at], isLast = at === head.length - 1, parts = partsOf(line);
  const titles = parts.flatMap((part): (Entry & { settled?: boolean })[] => {
    const isOver = (rule: Box, other: Row): boolean => middleX(other) > rule.left && middleX(other) < rule.right;
    // A title of several lines has its rule under the last.
    for (let i = at; i + 1 < head.length; i++) {
      const rule = rulesBetween(head[i], head[i + 1], rules).find((rule) => isOver(rule, part));
      if (!rule) continue;
      const alone = head.slice(at, i + 1).every((row) =>
        fragmentsOf(row, CELL_GAP).filter((other) => isOver(rule, other)).length < 2
      );
      const under = alone && columnsUnder(rule, columns);
      if (under) return [{ words: part.words, ...under, settled: true }];
      break;
    }
    return apart(part.words, edges, columns, { isFirst: at === 0, isLast }).map((words) => {
      const box = enclose(words), own = slotOf(edges, middleX(box)), reach = words[0].size / 2;
      const touched = columns.flatMap((column, i) =>
        column.left < box.right - reach && column.right > box.left + reach ? i : []
      );
      const isBetween = touched.length === 0 && !isLast && own > 0;
      const other = middleX(box) < middleX(columns[own]) ? Math.max(1, own - 1) : Math.min(columns.length - 1, own + 1);
      const range = [own, ...isBetween ? [other] : touched];
      return { words, column: Math.min(...range), lastColumn: Math.max(...range) };
    });
  });
  const joined: typeof titles = joinEntries(titles);
  return joined.map((title, i) => {
    const sparse = at === 0 && joined.length <= (columns.length - 1) / 3 && isOnItsOwn(title, head[1], edges);
    if (title.settled || isLast || title.column === 0 || (title.lastColumn === title.column && !sparse)) return title;
    return joined[i] = centred(
      title,
      (joined[i - 1]?.lastColumn ?? 0) + 1,
      (joined[i + 1]?.column ?? columns.length) - 1,
      columns,
    );
  });
}

/** Whether a title is not simply the first line of the one under it, which would be drawn next. */
function isOnItsOwn({ words, column }: Entry, next: Row | undefined, edges: number[]): boolean {
  const under = next && entriesOf(next, edges).find((entry) => entry.column === column);
  return !under || (under.words[0].order !== words.at(-1)!.order + 1 && !/^[\p{Ll}(]/u.test(textOf(under)));
}

/** Where the text of each column lies. */
function columnsOf(body: Row[], edges: number[]): Box[] {
  const entries = body.flatMap((line) => entriesOf(line, edges)).filter((entry) => entry.column === entry.lastColumn);
  const byColumn = Map.groupBy(entries, ({ column }) => column), span = enclose(body);
  return edges.slice(1).map((right, i) =>
    byColumn.has(i)
      ? enclose(byColumn.get(i)!.flatMap(({ words }) => words))
      : { ...span, left: Math.max(edges[i], span.left), right: Math.min(right, span.right) }
  );
}

/** Each title lies in the row under those above it, and reaches down to the next one or to the body. */
export function cellsOfHead(head: Row[], body: Row[], edges: number[], rules: Box[]): Cell[] {
  const columns = columnsOf(body, edges), cells: Cell[] = [];
  const overlap = (a: Entry, b: Entry): boolean => a.column <= b.lastColumn && b.column <= a.lastColumn;
  head.forEach((line, at) => {
    const between = at > 0 ? rulesBetween(head[at - 1], line, rules) : [];
    for (const { words, column, lastColumn } of titlesOf(head, at, edges, columns, rules)) {
      const title = { words, column, lastColumn }, x = middleX(enclose(words));
      const above = cells.filter((cell) => overlap(cell, title)), last = above.at(-1);
      if (
        last?.column === column && last.lastColumn === lastColumn &&
        !between.some((rule) => rule.left < x && x < rule.right)
      ) {
        last.words = last.words.concat(words);
      } else {
        const row = Math.max(-1, ...above.map((cell) => cell.row)) + 1;
        cells.push({ ...title, row, lastRow: row });
      }
    }
  });
  const depth = Math.max(...cells.map(({ row }) => row)) + 1;
  return cells.map((cell) => {
    const below = cells.filter((other) => other.row > cell.row && overlap(cell, other));
    return { ...cell, lastRow: Math.min(depth, ...below.map(({ row }) => row)) - 1 };
  });
}
