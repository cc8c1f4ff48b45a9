// Which column each part of a line belongs to.
import { enclose, middleX } from "../../model/box.ts";
import { isNumeric, type Row } from "../order/rows.ts";
import type { Word } from "../order/words.ts";
import { splitWhere } from "../split_where.ts";
import { partsOf } from "./cell_gaps.ts";
import { type Entry, isFigure, joinEntries, slotOf, textOf } from "./cells.ts";

// In ems.
const WIDEST_SPACE = 0.45;
/** Text that reaches no further than this over an edge does not span it. */
const OVERHANG = 1;

/** Figures may stand as close as words do. */
function areNeighbours(a: Word, b: Word, edges: readonly number[]): boolean {
  const column = slotOf(edges, middleX(b)), gap = (b.left - a.right) / b.size;
  if (column === slotOf(edges, middleX(a))) return false;
  const clear = a.right - OVERHANG * a.size < edges[column] && edges[column] < b.left + OVERHANG * b.size;
  const grouped = gap < WIDEST_SPACE && /^\D?\d{1,3}$/.test(a.text) && /^\d{3}(?!\d)/.test(b.text);
  return clear &&
    (isFigure(a.text) && isFigure(b.text) ? !grouped : gap > WIDEST_SPACE && [a, b].some(({ text }) => isFigure(text)));
}

/** Accountants set the currency's sign at the left of the cell, where it may be nearer to the amount before. */
function isSignOf(sign: Word, before: Word | undefined, after: Word | undefined): boolean {
  return /^[A-Z]{0,2}\p{Sc}$/u.test(sign.text) && !!after && isFigure(after.text) &&
    !(before && isNumeric(before.text) && sign.left - before.right < WIDEST_SPACE * sign.size);
}

function entryOf(words: Word[], edges: readonly number[]): Entry {
  const box = enclose(words), inset = Math.min(OVERHANG * words[0].size, (box.right - box.left) / 2);
  const [column, lastColumn] = words.length < 5 && isNumeric(textOf({ words }))
    ? [middleX(box), middleX(box)]
    : [box.left + inset, box.right - inset];
  return { words, column: slotOf(edges, column), lastColumn: slotOf(edges, lastColumn) };
}

/** From the left. */
export function entriesOf(line: Row, edges: readonly number[]): Entry[] {
  const amounts = new Map<Word, Word>();
  line.words.forEach((word, i, all) => isSignOf(word, all[i - 1], all[i + 1]) && amounts.set(all[i + 1], word));
  const signs = new Set(amounts.values());
  const entries: Entry[] = [];
  for (const part of partsOf(line)) {
    const unsigned = signs.size > 0 ? part.words.filter((word) => !signs.has(word)) : part.words;
    for (const words of splitWhere(unsigned, (a, b) => areNeighbours(a, b, edges))) {
      const entry = entryOf(words, edges);
      if (signs.size > 0) entry.words = words.flatMap((word) => [amounts.get(word) ?? [], word].flat());
      entries.push(entry);
    }
  }
  return joinEntries(entries);
}
