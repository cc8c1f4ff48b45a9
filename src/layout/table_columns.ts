import { Failure } from "../base/failure.ts";
import { type Block, type Length, resolveLength, type Table } from "../model/blocks.ts";
import { extentsOf, passagesOf } from "./atoms.ts";
import { figureSize } from "./figure.ts";
import { headingStyle } from "./heading.ts";
import { styleOf } from "./inlines.ts";
import type { Scope } from "./scope.ts";
import { gridOf, sectionsOf } from "./table_grid.ts";
import { SPACING } from "./theme.ts";

/** The padding at each side of a cell, in ems. */
export const CELL_PADDING = 0.55;

/** The narrowest that cuts no word, and the width at which nothing wraps. */
interface Extents {
  min: number;
  max: number;
}

export interface Column extends Extents {
  /** The sum of its cells' unwrapped widths: how much text it has to hold. */
  bulk: number;
  fixed?: Length;
}

export function measureColumns(table: Table, scope: Scope): Column[] {
  const columns: Column[] = [];
  const spanning: { from: number; count: number; extents: Extents }[] = [];
  const padding = 2 * CELL_PADDING * scope.style.size;
  const strong = { ...scope, style: { ...scope.style, bold: true } };
  for (const section of sectionsOf(table)) {
    for (const slots of gridOf(section)) {
      for (const { cell, column: from, columns: count } of slots) {
        while (columns.length < from + count) {
          columns.push({ min: padding, max: padding, bulk: 0, fixed: table.columnWidths?.[columns.length] });
        }
        const { min, max } = measure(cell.content, cell.header || section !== table.body ? strong : scope);
        const column = columns[from];
        if (count > 1) spanning.push({ from, count, extents: { min: min + padding, max: max + padding } });
        else {
          column.min = Math.max(column.min, min + padding);
          column.max = Math.max(column.max, max + padding);
          column.bulk += max;
          column.fixed ??= cell.width;
        }
      }
    }
  }
  for (const { from, count, extents } of spanning) widen(columns.slice(from, from + count), extents);
  return columns;
}

/** Shares out what a spanning cell needs beyond what its columns already have. */
function widen(columns: Column[], extents: Extents): void {
  for (const key of ["min", "max"] as const) {
    const lack = extents[key] - sum(columns.map((column) => column[key]));
    for (const column of lack > 0 ? columns : []) column[key] += lack / columns.length;
  }
  for (const column of columns) column.max = Math.max(column.min, column.max);
}

function measure(content: string | Block[], scope: Scope): Extents {
  const { style, job } = scope;
  if (typeof content === "string") {
    return extentsOf(passagesOf([{ text: content, style, tag: undefined }], job.typesetter));
  }
  return widest(content.map((block) => {
    const { min, max } = measureBlock(block, scope);
    const padding = block.setting?.shade ? 2 * SPACING.shadePadding * style.size : 0;
    return { min: min + padding, max: max + padding };
  }));
}

function measureBlock(block: Block, scope: Scope): Extents {
  const { style, job } = scope;
  const plus = ({ min, max }: Extents, ems: number): Extents => ({
    min: min + ems * style.size,
    max: max + ems * style.size,
  });
  switch (block.kind) {
    case "paragraph":
    case "heading": {
      const inner = block.kind === "heading" ? { ...scope, style: headingStyle(block, scope) } : scope;
      const spans = block.inlines.map((inline) => (
        { text: inline.note ? "0" : inline.text, style: styleOf(inline, inner), tag: undefined }
      ));
      return extentsOf(passagesOf(spans, job.typesetter));
    }
    case "list":
      return plus(widest(block.items.map((item) => measure(item.blocks, scope))), SPACING.listIndent + 0.6);
    case "quote":
      return plus(measure(block.blocks, scope), SPACING.listIndent);
    case "code":
      return plus(measure(block.text, { ...scope, style: { ...style, family: "courier" } }), SPACING.listIndent);
    case "figure": {
      const { width } = figureSize(block, scope);
      return { min: Math.min(width, 6 * style.size), max: width };
    }
    case "table": {
      const columns = measureColumns(block, scope);
      return { min: sum(columns.map(({ min }) => min)), max: sum(columns.map(({ max }) => max)) };
    }
    default:
      return { min: 0, max: 0 };
  }
}

function widest(all: Extents[]): Extents {
  return all.reduce((a, b) => ({ min: Math.max(a.min, b.min), max: Math.max(a.max, b.max) }), { min: 0, max: 0 });
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Widths that add up to `room`, or to less where every column has a width of its own. */
export function columnWidths(columns: Column[], room: number, size: number, exact = false): number[] {
  const free = columns.filter((column) => !column.fixed);
  const reserved = Math.min(sum(free.map(({ min }) => Math.min(min, 10 * size))), room * free.length / columns.length);
  const least = ({ min }: Column): number => exact ? 0 : Math.min(min, LONGEST_KEPT_WORD * size, room / columns.length);
  const scaled = (scale: number): number[] =>
    columns.map((column) => column.fixed ? Math.max(least(column), resolveLength(column.fixed, room) * scale) : 0);
  const fixed = sum(scaled(1)) <= room - reserved
    ? scaled(1)
    : solve(room - reserved, (level) => scaled(level / (room - reserved)));
  const shared = shareOut(free, room - sum(fixed)).values();
  return columns.map((column, at) => column.fixed ? fixed[at] : shared.next().value!);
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
/** In ems: an emoji. */
const WIDEST_LETTER = 1.3;
/** Words longer than this many ems are addresses and codes, which may be cut. */
const LONGEST_KEPT_WORD = 12;

/** How far the text must shrink for a table with many columns to keep its words whole: 1 for most tables. */
export function shrinkage(columns: Column[], room: number, { style: { size }, job }: Scope): number {
  const needed = sum(columns.map(({ min }) => Math.min(min, LONGEST_KEPT_WORD * size)));
  const factor = Math.min(1, Math.max(room / needed, SMALLEST.comfortable / size));
  if (factor > room / needed) {
    job.warn(
      `a table of ${columns.length} columns is so wide that words and numbers are cut over lines; use a larger or landscape page`,
    );
  }
  const forOneLetter = room / sum(columns.map(({ min }) => Math.min(min, (2 * CELL_PADDING + WIDEST_LETTER) * size)));
  if (forOneLetter >= factor) return factor;
  if (forOneLetter * size >= SMALLEST.legible) return forOneLetter;
  throw new Failure(`a table of ${columns.length} columns is too wide for the page`, "use a larger or landscape page");
}
