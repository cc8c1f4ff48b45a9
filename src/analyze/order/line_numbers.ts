// The numbers in the margin of a pleading, a bill or a manuscript, which are no part of its sentences.
import { type Box, enclose, widthOf } from "../../model/box.ts";
import type { TextBlock } from "../../model/page_layout.ts";
import { UNSPACED_SCRIPT } from "../../model/scripts.ts";
import { splitWhere } from "../split_where.ts";
import { median, quantile, shareOf } from "../statistics.ts";
import { toLine } from "./line.ts";
import { buildRows, fragmentsOf, type Row, textOfRow } from "./rows.ts";
import type { Word } from "./words.ts";

/** Every line is numbered, or every second, fifth or tenth. */
const STEPS = [1, 2, 5, 10];
const FEWEST_NUMBERS = 3;
/** So many numbers at even distances are a ruler for the page, whether or not there is text beside each. */
const SHORTEST_RULER = 20;
/** In ems. */
const [CELL_GAP, LEAST_DISTANCE, NARROWEST_PROSE] = [2, 0.6, 15];

/** Numbers one under another that go up in equal steps. */
function countingColumns(words: readonly Word[]): Word[][] {
  const numbers = words.filter(({ text }) => /^\d{1,4}$/.test(text)).sort((a, b) => a.left - b.left);
  let reach = -Infinity;
  const columns = splitWhere(numbers, (before, word) => word.left > (reach = Math.max(reach, before.right)));
  return columns.flatMap((column) =>
    splitWhere(column.sort((a, b) => a.baseline - b.baseline), (above, word, [first, second]) => {
      const step = +word.text - +above.text;
      return second ? step !== +second.text - +first.text : !STEPS.includes(step);
    })
  ).filter((column) => column.length >= FEWEST_NUMBERS);
}

function runsOn(line: Row, next: Row | undefined, measure: number): boolean {
  const text = textOfRow(line);
  if (!next || widthOf(line) < 0.8 * measure || /[.!?。]$/.test(text)) return false;
  return UNSPACED_SCRIPT.test(text.at(-1)!) || (line.words.length > 4 && /^\p{Ll}/u.test(next.words[0].text));
}

function areLineNumbers(numbers: Word[], words: readonly Word[], rules: readonly Box[]): boolean {
  const column = enclose(numbers), { size } = numbers[0], own = new Set(numbers);
  const pitches = numbers.slice(1).map((word, i) => word.baseline - numbers[i].baseline), pitch = median(pitches);
  const near = LEAST_DISTANCE * size,
    crosses = (box: Box): boolean => box.left < column.right + near && box.right > column.left - near;
  // A table's column of numbers has a heading over it, or rules through it.
  const isAround = (box: Box): boolean => box.bottom > column.top - 2 * size && box.top < column.bottom;
  if (words.some((word) => !own.has(word) && crosses(word) && isAround(word))) return false;
  if (rules.filter((rule) => crosses(rule) && isAround(rule)).length > 1) return false;

  const level = words.filter((word) => !own.has(word) && word.bottom > column.top && word.top < column.bottom);
  const after = level.filter((word) => word.left > column.right), rows = buildRows(after.length > 0 ? after : level);
  const lines = rows.map((row) => fragmentsOf(row, CELL_GAP).at(after.length > 0 ? 0 : -1)!);
  const measure = quantile(lines.map(widthOf), 0.9);
  if (measure > NARROWEST_PROSE * size && shareOf(lines, (line, i) => runsOn(line, lines[i + 1], measure)) >= 0.25) {
    // The items of a list run on too, but only their first lines are numbered.
    const step = +numbers[1].text - +numbers[0].text;
    if (step > 1 || lines.length <= numbers.length + 1) return true;
  }
  const isRuler = numbers.length >= SHORTEST_RULER && pitches.every((each) => Math.abs(each - pitch) < 0.15 * pitch);
  const beside = (word: Word): boolean => lines.some(({ baseline }) => Math.abs(baseline - word.baseline) < size / 3);
  return isRuler && lines.length > 0 && shareOf(numbers, beside) < 0.95;
}

function toBlock(numbers: Word[]): TextBlock {
  const parts = buildRows(numbers).map((row) => toLine(row, false, false)),
    box = enclose(parts.map((part) => part.box));
  const glyphs = parts.flatMap((part, i) => i > 0 ? [undefined, undefined, ...part.glyphs] : part.glyphs);
  const line = { ...parts[0], box, glyphs, text: parts.map(({ text }) => text).join(", ") };
  return { kind: "text", box, lines: [line], lineNumbers: true };
}

/** `rules` are the horizontal ones. Each column of numbers becomes a block. */
export function liftLineNumbers(words: Word[], rules: readonly Box[]): { rest: Word[]; blocks: TextBlock[] } {
  const columns = countingColumns(words).filter((numbers) => areLineNumbers(numbers, words, rules));
  const lifted = new Set(columns.flat());
  return { rest: lifted.size > 0 ? words.filter((word) => !lifted.has(word)) : words, blocks: columns.map(toBlock) };
}
