// Space between two stacks of lines may part two columns of text, or two columns of a table. These are the clues.
import { type Box, enclose, middleY, widthOf } from "../../model/box.ts";
import { UNSPACED_SCRIPT } from "../../model/scripts.ts";
import { median, quantile, shareOf } from "../statistics.ts";
import { buildRows, fragmentsOf, isBold, isNumeric, type Row, textOfRow } from "./rows.ts";
import type { Word } from "./words.ts";

/** The turned page, and what is known of it as a whole. */
export interface Sheet {
  page: Box;
  /** Horizontal rules, from the top. */
  rules: Box[];
  /** Curves and slanted lines. */
  drawings: Box[];
  rightToLeft: boolean;
}

interface Side {
  rows: Row[];
  fragments: Row[];
  /** The length of a full line, in ems. */
  measure: number;
}

// In ems.
const CELL_GAP = 1.5;
const NARROWEST_PROSE = 9;

function sideOf(words: Word[]): Side {
  const rows = buildRows(words), fragments = rows.flatMap((row) => fragmentsOf(row, CELL_GAP));
  return { rows, fragments, measure: quantile(fragments.map((part) => widthOf(part) / part.size), 0.75) };
}

function isPhrase(fragment: Row): boolean {
  const text = textOfRow(fragment);
  const long = UNSPACED_SCRIPT.test(text) ? text.length >= 4 : fragment.words.length >= 2;
  return long && !isNumeric(text) && !/[:：]$/.test(text);
}

function isProse({ fragments, measure }: Side): boolean {
  const full = (part: Row): boolean => widthOf(part) / part.size > 0.7 * measure && isPhrase(part);
  return measure >= NARROWEST_PROSE && shareOf(fragments, full) >= 0.55;
}

function isLabelsOrValues({ fragments, measure }: Side): boolean {
  const isValue = (part: Row): boolean =>
    isNumeric(textOfRow(part)) || /[:：]$/.test(textOfRow(part)) || part.words[0].glyphs[0].style.annotation;
  return measure < 3.5 || shareOf(fragments, isValue) >= 0.5;
}

/** How often the drawing crosses the gutter. */
function crossings(left: Word[], right: Word[]): number {
  const sides = new Int32Array(left.length + right.length);
  left.forEach(({ order }, i) => sides[i] = 2 * order);
  right.forEach(({ order }, i) => sides[left.length + i] = 2 * order + 1);
  return sides.sort().reduce((count, side, i) => i > 0 && side % 2 !== sides[i - 1] % 2 ? count + 1 : count, 0);
}

/** The share of the shorter side's rows that have a row on the same baseline across the gutter. */
function pairedShare(a: Row[], b: Row[]): number {
  const [fewer, more] = a.length < b.length ? [a, b] : [b, a];
  let at = 0;
  return shareOf(fewer, (row) => {
    while (more[at + 1] && more[at].baseline < row.baseline - 0.25 * row.size) at++;
    return Math.abs(more[at].baseline - row.baseline) <= 0.25 * row.size;
  });
}

function hasHeaderRow(sides: Side[]): boolean {
  return sides.every(({ rows }) => isBold(rows[0]) && !isBold(rows[1]));
}

/** Two stacks of phrases that halve the page are columns, however short their lines. */
function halvesPage(left: Side, right: Side, { page, rightToLeft }: Sheet): boolean {
  const start = rightToLeft ? page.right - enclose(left.rows).right : enclose(right.rows).left - page.left;
  const plain = ({ rows, fragments }: Side): boolean =>
    fragments.length === rows.length && shareOf(fragments, isPhrase) >= 0.75;
  return Math.abs(start / widthOf(page) - 0.52) < 0.1 && plain(left) && plain(right);
}

export function areTextColumns(leftWords: Word[], rightWords: Word[], x: number, sheet: Sheet): boolean {
  if (leftWords.length === 0 || rightWords.length === 0) return false;
  const sides = [sideOf(leftWords), sideOf(rightWords)], [left, right] = sides;
  const fewestRows = Math.min(left.rows.length, right.rows.length);
  if (left.rows.length + right.rows.length < 3) return false;
  const crossed = crossings(leftWords, rightWords), prose = sides.every(isProse);
  const paired = pairedShare(left.rows, right.rows) >= 0.75;
  const span = enclose([...left.rows, ...right.rows]), em = median(left.rows.map((row) => row.size));
  const ruled =
    sheet.rules.filter((rule) =>
      rule.left < x - em && rule.right > x + em && middleY(rule) > span.top && middleY(rule) < span.bottom
    ).length;

  const drawnByColumn = crossed <= Math.max(fewestRows > 2 ? 2 : 1, fewestRows / 3);
  if (drawnByColumn) {
    if (fewestRows === 1) {
      return sides.every((side) => side.measure >= NARROWEST_PROSE) && sides.some(isProse) && !ruled;
    }
    if (!paired) return ruled < 2 || prose;
    const oneCellEach = sides.every(({ rows, fragments }) => fragments.length < 1.5 * rows.length);
    if (sides.every((side) => side.measure >= NARROWEST_PROSE) && fewestRows > 8 && ruled < 2) return true;
    return prose ? ruled < fewestRows / 2 : !ruled && oneCellEach && !sides.some(isLabelsOrValues);
  }
  // A table with wrapped cells is drawn cell by cell: it crosses often, but not on every line.
  const drawnByLine = crossed >= 1.6 * fewestRows - 1;
  if (fewestRows < 2 || !drawnByLine || ruled > fewestRows / 10) return false;
  const balance = Math.max(left.measure, right.measure) / Math.min(left.measure, right.measure);
  if (prose && (balance < 1.5 || fewestRows > 5)) return fewestRows > 5 || !hasHeaderRow(sides);
  return balance < 2 && halvesPage(left, right, sheet) && !hasHeaderRow(sides);
}
