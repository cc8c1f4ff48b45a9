import { splitWhere } from "../split_where.ts";
import { median, quantile, shareOf } from "../statistics.ts";
import { fragmentsOf, isNumeric, type Row } from "../order/rows.ts";

export type Gap = [left: number, right: number];

/** An upright strip of a table, and how many lines have text in it. */
interface Strip {
  left: number;
  right: number;
  crossings: number;
}

// In ems.
export const CELL_GAP = 0.75;
const NARROWEST_GUTTER = 0.5;

/** The share of a table's lines, such as titles, notes and totals, that may run across a gutter. */
const MOST_SPANNING = 0.2;

function gapsBetween(parts: Row[]): Gap[] {
  return parts.slice(1).map((part, i) => [parts[i].right, part.left]);
}

export function gapsOf(row: Row): Gap[] {
  return gapsBetween(fragmentsOf(row, CELL_GAP));
}

/** A justified line has wide spaces throughout, and those part no cells. */
function narrowestCellGap({ words, size }: Row): number {
  const space = quantile(words.slice(1).map((word, i) => word.left - words[i].right), 0.15) / size;
  return words.length > 4 && space < CELL_GAP
    ? Math.max(NARROWEST_GUTTER, Math.min(CELL_GAP, 1.25 * space))
    : NARROWEST_GUTTER;
}

/** The parts of a row that may be cells. */
export function partsOf(row: Row): Row[] {
  const ofFigures = shareOf(row.words, ({ text }) => isNumeric(text)) > 0.6;
  return fragmentsOf(row, ofFigures ? NARROWEST_GUTTER : narrowestCellGap(row));
}

export function clearOf(row: Row): Gap[] {
  return [[-Infinity, row.left], ...gapsBetween(partsOf(row)), [row.right, Infinity]];
}

/** The overlaps of two ordered lists of gaps that are still wide enough. */
export function intersect(a: Gap[], b: Gap[], em: number): Gap[] {
  const overlaps: Gap[] = [];
  for (let i = 0, j = 0; i < a.length && j < b.length; a[i][1] < b[j][1] ? i++ : j++) {
    const left = Math.max(a[i][0], b[j][0]), right = Math.min(a[i][1], b[j][1]);
    if (right - left >= NARROWEST_GUTTER * em) overlaps.push([left, right]);
  }
  return overlaps;
}

/** From the left; a strip ends wherever text starts or ends. */
function stripsOf(lines: Row[]): Strip[] {
  const steps = lines.flatMap(partsOf)
    .flatMap(({ left, right }) => [{ x: left, step: 1 }, { x: right, step: -1 }]).sort((a, b) => a.x - b.x);
  let crossings = 0;
  return steps.slice(1).map(({ x }, i) => ({ left: steps[i].x, right: x, crossings: crossings += steps[i].step }));
}

/** The edges of the columns that the lines with several cells agree on. */
export function edgesOf(lines: Row[]): number[] {
  const split = lines.filter((line) => fragmentsOf(line, CELL_GAP).length > 1);
  const wide = split.flatMap(gapsOf), em = median(split.map((line) => line.size));
  const narrow = split.flatMap((line) => gapsBetween(partsOf(line)));
  // A head may span columns.
  const strips = stripsOf(split.slice(split.length > 3 ? 1 : 0));
  const isOpen = ({ crossings }: Strip): boolean => crossings <= MOST_SPANNING * split.length;
  const isWide = (first: Strip, last = first): boolean => last.right - first.left >= NARROWEST_GUTTER * em;
  const gutters = splitWhere(strips, (a, b) => isOpen(a) !== isOpen(b))
    .filter((run) => isOpen(run[0]) && isWide(run[0], run.at(-1)))
    .flatMap((run) => {
      // Several clear strips have columns with few entries between them.
      const clear = run.filter((strip) => strip.crossings === 0 && isWide(strip));
      return clear.length > 0 ? clear : run.reduce((best, strip) => strip.crossings < best.crossings ? strip : best);
    })
    .filter((strip) => {
      const agreeing = (gaps: Gap[]): number =>
        gaps.filter(([left, right]) => left < strip.right && right > strip.left).length;
      return agreeing(wide) > (strip.crossings === 0 && isWide(strip) ? 1 : Math.max(3, 3 * strip.crossings)) ||
        (isWide(strip) && agreeing(narrow) > Math.max(2, 0.6 * split.length));
    });
  return [-Infinity, ...gutters.map(({ left, right }) => (left + right) / 2), Infinity];
}
