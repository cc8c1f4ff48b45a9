// The words that a form prints beside each of its fields.
import { type Box, heightOf, holdsMiddleOf, middleX, middleY, touches } from "../model/box.ts";
import type { PageContent } from "../model/page_content.ts";
import { splitByDirection } from "./order/directions.ts";
import { toLine } from "./order/line.ts";
import { buildRows, fragmentsOf, type Row, textOfRow } from "./order/rows.ts";
import { buildWords } from "./order/words.ts";
import { splitWhere } from "./split_where.ts";

export interface FieldBox extends Box {
  /** A check box, whose label usually follows it. */
  toggle: boolean;
}

// In ems.
const PHRASE_GAP = 1.2;
const FARTHEST_ABOVE = 2;
const FARTHEST_AFTER = 2.5;
/** Costs are distances in ems. A label that is taken costs this much more to the next field. */
const SHARING = 3;

/** Neither a blank to write on nor the number of a line. */
function isWording(phrase: Row): boolean {
  return /\p{L}{2}|\p{Lo}/u.test(textOfRow(phrase));
}

function phrasesOf(page: PageContent, fields: readonly FieldBox[]): Row[] {
  const glyphs = page.glyphs.filter(({ style, text }) => !style.annotation && text !== "_");
  const level = splitByDirection(glyphs).find(({ turn }) => turn[0] === 1)?.placed ?? [];
  return buildRows(buildWords(level).filter(({ text }) => !/^[.…]+$/.test(text))).flatMap((row) => {
    const beside = fields.filter((field) => touches(field, row));
    return fragmentsOf(row, PHRASE_GAP).flatMap(({ words }) =>
      splitWhere(words, (a, b) => beside.some((field) => middleX(field) > a.right && middleX(field) < b.left)).flatMap(
        buildRows,
      )
    );
  }).filter(isWording);
}

function costOf(field: FieldBox, phrase: Row, fields: readonly FieldBox[]): number {
  const em = phrase.size, before = (field.left - phrase.right) / em, after = (phrase.left - field.right) / em;
  const isClear = (between: Box): boolean => !fields.some((other) => other !== field && holdsMiddleOf(between, other));
  const drop = (middleY(phrase) - field.top) / em;
  if (middleY(phrase) > field.top && middleY(phrase) < field.bottom) {
    // A tall field's label stands at its top.
    const low = heightOf(field) > 3 * em ? drop / 4 : 0;
    if (after > -0.5) return after > FARTHEST_AFTER ? Infinity : field.toggle ? after / 2 : 4 + after;
    if (phrase.left > field.left - em) return low;
    const clear = isClear({ ...field, left: phrase.right, right: field.left });
    return (field.toggle ? 1.5 : 0) + Math.min(1.2, Math.max(0, before) / 8) + low + (clear ? 0 : 5);
  }
  if (before > 0 || after > 0) return Infinity;
  const askew = Math.min(
    1,
    Math.abs(phrase.left - field.left) / em / 10,
    Math.abs(middleX(phrase) - middleX(field)) / em / 10,
  );
  const gap = Math.max(0, field.top - phrase.bottom, phrase.top - field.bottom) / em;
  if (drop > 0) return gap < 1 ? 1.8 + gap + askew : Infinity;
  // The head of a column of fields labels them all.
  const column = fields.filter((other) => holdsMiddleOf({ ...field, top: phrase.bottom }, other)).sort((a, b) =>
    a.top - b.top
  );
  const stacked = column.every((other, i) => other.top - (column[i - 1] ?? phrase).bottom < FARTHEST_ABOVE * em);
  return gap < FARTHEST_ABOVE ? 1.3 + gap + askew : stacked && column.length > 1 ? 6 + gap / 100 : Infinity;
}

/** For each field of a page, its label if one stands near. */
export function printedLabels(page: PageContent, fields: readonly FieldBox[]): (string | undefined)[] {
  const phrases = phrasesOf(page, fields);
  const choices = fields.map((field) => {
    const near = fields.filter((other) =>
      touches(other, { ...field, left: 0 }) || touches(other, { ...field, top: 0 })
    );
    const inLine = phrases.filter((phrase) =>
      touches(phrase, { ...field, left: 0, right: page.width }) ||
      touches(phrase, { ...field, top: 0, bottom: page.height })
    );
    return inLine.map((phrase) => ({ phrase, cost: costOf(field, phrase, near) })).filter(({ cost }) =>
      cost < Infinity
    );
  });
  const least = choices.map((all) => all.reduce((lowest, { cost }) => Math.min(lowest, cost), Number.MAX_VALUE));
  const taken = new Set<Row>(), labels: (string | undefined)[] = [];
  for (const at of [...fields.keys()].sort((a, b) => least[a] - least[b])) {
    const price = ({ phrase, cost }: typeof choices[0][0]): number =>
      cost + (taken.has(phrase) && cost < 5 ? SHARING : 0);
    const [best] = choices[at].sort((a, b) => price(a) - price(b));
    if (!best) continue;
    taken.add(best.phrase);
    labels[at] = toLine(best.phrase, false, false).text.replace(/[\s:：]*$|\s?\.{2,}/g, "");
  }
  return labels;
}
