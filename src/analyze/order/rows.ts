import { type Box, enclose, heightOf, widthOf } from "../../model/box.ts";
import { splitWhere } from "../split_where.ts";
import { commonest } from "../statistics.ts";
import type { Word } from "./words.ts";

/** Words side by side, from left to right. */
export interface Row extends Box {
  words: Word[];
  baseline: number;
  size: number;
}

function toRow(words: Word[]): Row {
  const uniform = words.every((word) => word.size === words[0].size);
  const size = uniform ? words[0].size : commonest(words, (word) => word.size, widthOf);
  const { baseline } = words.reduce((main, word) =>
    word.size === size && (main.size !== size || widthOf(word) > widthOf(main)) ? word : main
  );
  const { left, top, right, bottom } = enclose(words);
  return { left, top, right, bottom, words, baseline, size };
}

export function textOfRow(row: Row): string {
  return row.words.map((word) => word.text).join(" ");
}

/** Scripts and fractions join the line beside them; a second line of text does not. */
function belongsWith(strip: Row, group: Row[]): boolean {
  const main = group.reduce((widest, other) => widthOf(other) > widthOf(widest) ? other : widest);
  const overlap = Math.min(strip.bottom, main.bottom) - Math.max(strip.top, main.top);
  if (overlap < 0.45 * Math.min(heightOf(strip), heightOf(main))) return false;
  return !group.some((other) =>
    strip.baseline - other.baseline > 0.8 * strip.size && other.size < 1.3 * strip.size &&
    other.words.some((word) => word.text.length > 3 && word.left < strip.words[0].right && strip.left < word.right)
  );
}

function isOverprint(a: Word, b: Word): boolean {
  return a.text === b.text && b.left - a.left < Math.min(0.2 * a.size, widthOf(a) / 3) &&
    Math.abs(a.baseline - b.baseline) < 0.2 * a.size;
}

function leftToRight(words: Word[]): Word[] {
  return words.sort((a, b) => a.left - b.left).filter((word, i) => i === 0 || !isOverprint(words[i - 1], word));
}

/** From top to bottom. */
export function buildRows(words: readonly Word[]): Row[] {
  const strips = splitWhere(
    words.toSorted((a, b) => a.baseline - b.baseline),
    (_, word, [first]) => word.baseline - first.baseline > 0.15 * Math.min(word.size, first.size),
  ).map((strip) => toRow(leftToRight(strip)));
  return splitWhere(strips, (_, strip, group) => !belongsWith(strip, group))
    .map((group) => group.length === 1 ? group[0] : toRow(leftToRight(group.flatMap((strip) => strip.words))));
}

/** The parts of a row that lie at least `ems` apart. */
export function fragmentsOf(row: Row, ems: number): Row[] {
  const { words } = row, fragments: Row[] = [];
  let start = 0;
  for (let at = 1, reach = -Infinity; at < words.length; at++) {
    reach = Math.max(reach, words[at - 1].right);
    if (words[at].left - reach >= ems * row.size) fragments.push(toRow(words.slice(start, start = at)));
  }
  fragments.push(start === 0 ? row : toRow(words.slice(start)));
  return fragments;
}

/** An amount, a date or another figure, with at most a short unit. */
export function isNumeric(text: string): boolean {
  return /\p{Nd}/u.test(text) && (text.match(/\p{L}/gu)?.length ?? 0) <= (/^\P{L}/u.test(text) ? 3 : 0);
}

export function isBold(row: Row): boolean {
  return row.words.every((word) => word.glyphs.some((glyph) => glyph.style.bold) || !/\p{L}{2}/u.test(word.text)) &&
    row.words.some((word) => word.glyphs[0].style.bold);
}
