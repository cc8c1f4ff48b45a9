// Where reading may go on from the end of a line, other than at what comes next in the page's text.
import { type Box, enclose } from "../../model/box.ts";
import type { PageText } from "../../model/page_layout.ts";
import { RAISED_DIGITS } from "../../model/scripts.ts";
import type { TextRange } from "../folded_text.ts";

/** A line, or a part of one that stands apart from the rest. */
export interface Stretch extends TextRange, Box {
  text: string;
  size: number;
  block: number;
  inTable: boolean;
}

// In ems.
const APART = 0.75;
const WIDEST_SPACE = 4;
const NEXT_LINE = 2.6;

/** The most lines in the text's own size that a header or a footer is taken to have. */
const MARGIN_LINES = 5;
const NOTE_MARK = new RegExp(`^(?:[*†‡${RAISED_DIGITS}]|\\[\\d+\\]|_{5})`);

/** A wide space; or any after a broken word, since cells that stand close may have been read as one. */
function isParting(page: PageText, at: number): boolean {
  if (page.text[at] !== " ") return false;
  if (page.text[at - 1] === "-" && /\p{L}/u.test(page.text.charAt(at - 2))) return true;
  const [before, after] = [page.glyphs[at - 1], page.glyphs[at + 1]];
  return !!before && !!after &&
    Math.max(after.left - before.right, before.left - after.right) > APART * before.style.size;
}

export function endsStretch(page: PageText, at: number): boolean {
  return /^[\n\t]?$/.test(page.text.charAt(at)) || isParting(page, at);
}

/** In reading order. */
export function stretchesOf(page: PageText): Stretch[] {
  const { text, glyphs } = page, stretches: Stretch[] = [];
  [...text.matchAll(/(?:[^\n]|\n(?!\n))+/g)].forEach(({ index: offset, 0: whole }, block) => {
    const inTable = whole.includes("\t");
    const add = (start: number, end: number): void => {
      const own = glyphs.slice(start, end).filter((glyph) => glyph !== undefined);
      if (own.length === 0) return;
      const { size } = own[own.length >> 1].style;
      stretches.push({ ...enclose(own), start, end, text: text.slice(start, end), size, block, inTable });
    };
    for (const { index, 0: line } of whole.matchAll(/[^\n\t]+/g)) {
      let start = offset + index;
      const end = start + line.length;
      for (let at = start + 1; at < end - 1; at++) {
        if (!isParting(page, at)) continue;
        add(start, at);
        start = at + 1;
      }
      add(start, end);
    }
  });
  return stretches;
}

function sharesColumn(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right;
}

export function isOfSize(a: Stretch, b: Stretch, tolerance: number): boolean {
  return Math.abs(a.size - b.size) <= tolerance * a.size;
}

/**
 * Whether two cells are in different columns of what may be one table. A first name at the foot of one page and a family
 * name at the head of the next are then two people's.
 */
export function isBeside(a: Stretch, b: Stretch, pageOfB: readonly Stretch[]): boolean {
  return a.inTable && b.inTable && !a.text.endsWith("-") && !sharesColumn(a, b) &&
    pageOfB.some((other) => other.block === b.block && sharesColumn(a, other));
}

/** Where a wrapped cell or a note in the margin goes on: the stretches on the line under one, and the next on its own. */
export function stretchesAfter(stretch: Stretch, all: readonly Stretch[]): Stretch[] {
  const drop = (other: Stretch): number => (other.bottom - stretch.bottom) / stretch.size;
  // In a narrow justified cell, a line's last word stands apart from where the next line starts.
  const reach = { ...stretch, left: stretch.left - WIDEST_SPACE * stretch.size };
  const lower = all.filter((other) => sharesColumn(reach, other) && drop(other) > 0.6 && drop(other) < NEXT_LINE);
  const nearest = lower.reduce((least, other) => Math.min(least, drop(other)), Infinity);
  const beside = all.filter((other) =>
    Math.abs(drop(other)) < 0.3 && other.left > stretch.right &&
    other.left < stretch.right + WIDEST_SPACE * stretch.size
  );
  return [...lower.filter((other) => drop(other) < nearest + 0.5), ...beside.slice(0, 1)];
}

/** Whether only margins, notes and floating tables lie between a stretch and the foot (1) or head (-1) of its column. */
export function isAtEdge(stretch: Stretch, all: readonly Stretch[], way: 1 | -1): boolean {
  const distance = (other: Stretch): number => way * (other.bottom - stretch.bottom);
  const beyond = all.filter((other) =>
    distance(other) > stretch.size / 2 && sharesColumn(stretch, other) && isOfSize(stretch, other, 0.04) &&
    (stretch.inTable || !other.inTable)
  ).sort((a, b) => distance(a) - distance(b));
  const [next] = beyond;
  const isProse = next && !/\d/.test(next.text) && next.text.split(" ").length > 3;
  if (isProse && next.block === stretch.block && !stretch.inTable && !NOTE_MARK.test(next.text)) return false;
  const firstNote = way > 0 ? beyond.findIndex(({ text }) => NOTE_MARK.test(text)) : -1;
  return new Set(beyond.slice(0, firstNote < 0 ? undefined : firstNote).map(({ bottom }) => Math.round(bottom))).size <=
    MARGIN_LINES;
}

/** Columns that hold tables may be read as one table, so a stretch that is well above and to the right counts too. */
export function startsLaterColumn(top: Stretch, foot: Stretch): boolean {
  return top.bottom < foot.top &&
    (top.start > foot.end || (top.left > foot.right && top.bottom < foot.top - NEXT_LINE * foot.size));
}

/** A page of more stretches is a table or a map, and comparing each with each would take too long. */
const MOST_TOPS = 400;

/** The stretches with which a column may start. */
export function topsOf(all: readonly Stretch[]): Stretch[] {
  return all.toSorted((a, b) => a.top - b.top).slice(0, MOST_TOPS).filter((stretch) => isAtEdge(stretch, all, -1));
}
