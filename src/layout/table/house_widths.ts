// House tables always fit: they share out their width for the fewest lines, and shrink their text where they must.
import { Failure } from "../../base/failure.ts";
import { resolve } from "../../model/computed_style.ts";
import { sum } from "../sizing.ts";
import type { Job } from "../space.ts";
import type { Column } from "./measure_columns.ts";

/** Widths that add up to `room`, or to less where every column has a width of its own. */
export function houseWidths(columns: Column[], room: number, size: number, exact = false): number[] {
  const free = columns.filter((column) => !column.asked);
  const reserved = Math.min(sum(free.map(({ min }) => Math.min(min, 10 * size))), room * free.length / columns.length);
  const least = ({ min }: Column): number => exact ? 0 : Math.min(min, LONGEST_KEPT_WORD * size, room / columns.length);
  const scaled = (scale: number): number[] =>
    columns.map((column) => column.asked ? Math.max(least(column), resolve(column.asked, room) * scale) : 0);
  const fixed = sum(scaled(1)) <= room - reserved
    ? scaled(1)
    : solve(room - reserved, (level) => scaled(level / (room - reserved)));
  const shared = shareOut(free, room - sum(fixed)).values();
  return columns.map((column, at) => column.asked ? fixed[at] : shared.next().value!);
}

function shareOut(columns: Column[], room: number): number[] {
  const unwrapped = sum(columns.map(({ max }) => max));
  if (unwrapped <= room) return columns.map(({ max }) => max * room / unwrapped);
  // Where words must be cut, the longest go first: every column is capped at the same width.
  if (sum(columns.map(({ min }) => min)) >= room) {
    return solve(room, (cap) => columns.map(({ min }) => Math.min(min, cap)));
  }
  // Lines are fewest when width grows with the square root of a column's text. A narrow column is let fit, with air.
  const weights = columns.map(({ bulk, max }) => Math.sqrt(bulk + max));
  const fair = room / columns.length;
  const roomy = columns.map(({ min, max }) => max <= fair * 0.75 ? max + Math.min(0.07 * fair, 0.2 * max) : min);
  const least = sum(roomy) < room ? roomy : columns.map(({ min }) => min);
  return solve(room, (level) => columns.map(({ max }, at) => Math.max(least[at], Math.min(max, level * weights[at]))));
}

/** Bisects for the level at which the widths, which grow with it, fill the room. */
function solve(room: number, widthsAt: (level: number) => number[]): number[] {
  let [low, high] = [0, room];
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    if (sum(widthsAt(middle)) > room) high = middle;
    else low = middle;
  }
  return widthsAt(low);
}

/** In points: a table shrinks to the first to keep its words whole, and to the second to fit at all. */
const SMALLEST = { comfortable: 7, legible: 5 };
/** In ems: an emoji in its padded cell. */
const WIDEST_LETTER = 2.4;
/** Words longer than this many ems are addresses and codes, which may be cut. */
const LONGEST_KEPT_WORD = 12;

/** How far the text must shrink for a table with many columns to keep its words whole: 1 for most tables. */
export function shrinkage(columns: Column[], room: number, size: number, job: Job): number {
  const needed = sum(columns.map(({ min }) => Math.min(min, LONGEST_KEPT_WORD * size)));
  const factor = Math.min(1, Math.max(room / needed, SMALLEST.comfortable / size));
  if (factor > room / needed) {
    job.warn(
      `a table of ${columns.length} columns is so wide that words and numbers are cut over lines; use a larger or landscape page`,
    );
  }
  const forOneLetter = room / sum(columns.map(({ min }) => Math.min(min, WIDEST_LETTER * size)));
  if (forOneLetter >= factor) return factor;
  if (forOneLetter * size >= SMALLEST.legible) return forOneLetter;
  throw new Failure(`a table of ${columns.length} columns is too wide for the page`, "use a larger or landscape page");
}
