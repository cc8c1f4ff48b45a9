import { type Box, enclose } from "../../model/box.ts";
import type { PageText } from "../../model/page_layout.ts";
import { foldText, type TextRange } from "../folded_text.ts";
import { splitWhere } from "../split_where.ts";
import { LABEL_REACH, mayHoldLabel, namesCodes, namesPersonalData } from "./labels.ts";

/** Text that a label elsewhere on the page speaks for. The heading is folded. */
export interface Headed extends TextRange {
  heading: string;
}

/** Words that stand together on one line. */
interface Phrase extends TextRange, Box {
  text: string;
  size: number;
}

/** A column that may go on, on the next page, without its heading. */
export interface OpenColumn {
  heading: string;
  last: Phrase;
}

// In ems.
const PHRASE_GAP = 1;
const ROW_GAP = 4;
const HEADING_GAP = 1.5;

const FIGURES = /\d(?:\D{0,12}\d){3}/;
/** What stands in a column without ending it: a blank, or the second line of its heading. */
const PLACEHOLDER = /^(?:n\/?a|none|unknown|number|n[or]\.?|\(.*\)|[^\p{L}\d]*)$/u;
/** The heading of some other figure, which ends the column above it. */
const OTHER_HEADING = /\S (?:no|nr|number|id)\.?:?$|\bdate\b|datum|#$|番号$|日$/;

function asHeading(text: string): string | undefined {
  return text.length > LABEL_REACH || FIGURES.test(text) ? undefined : foldText(text).text.replaceAll("\n", " ").trim();
}

/** Each cell of a table under the last heading in its column, and beside the label to its left. */
function headedCells(text: string): Headed[] {
  const found: Headed[] = [];
  let above: (string | undefined)[] = [], left: string | undefined, column = 0, start = 0;
  for (const { index: end, 0: mark } of text.matchAll(/\t\n{0,2}|\n\n/g)) {
    if (mark[0] === "\t") {
      const own = asHeading(text.slice(start, end));
      if (own === undefined) {
        for (const heading of [above[column], left]) if (heading) found.push({ start, end, heading });
      }
      left = own && namesPersonalData(own) ? own : undefined;
      if (left || own && namesCodes(own)) above[column] = own;
      else if (own && (OTHER_HEADING.test(own) || namesCodes(above[column] ?? ""))) above[column] = undefined;
    }
    [column, left] = mark === "\t" ? [column + 1, left] : [0, undefined];
    if (mark.endsWith("\n\n")) above = [];
    start = end + mark.length;
  }
  return found;
}

/** From the top of the page down. */
function phrasesOf({ text, glyphs }: PageText): Phrase[] {
  return [...text.matchAll(/[^\t\n]+/g)].flatMap(({ index, 0: line }) => {
    const offsets = Array.from({ length: line.length }, (_, at) => index + at).filter((at) => glyphs[at]);
    return splitWhere(offsets, (a, b) => glyphs[b]!.left - glyphs[a]!.right > PHRASE_GAP * glyphs[a]!.style.size);
  }).map((offsets) => {
    const [start, end] = [offsets[0], offsets.at(-1)! + 1];
    const box = enclose(offsets.map((at) => glyphs[at]!));
    return { ...box, start, end, text: text.slice(start, end), size: glyphs[start]!.style.size };
  }).sort((a, b) => a.top - b.top);
}

function isUnder(phrase: Phrase, upper: Phrase): boolean {
  return phrase.left < upper.right && phrase.right > upper.left && phrase.top > (upper.top + upper.bottom) / 2;
}

/** The figures that stand in a column under `head`. */
function figuresUnder(head: Phrase, phrases: readonly Phrase[]): Phrase[] {
  const figures: Phrase[] = [];
  let last = head;
  for (const phrase of phrases) {
    if (phrase.top - last.bottom > ROW_GAP * head.size) break;
    if (!isUnder(phrase, head)) continue;
    // A sentence has more words than any value.
    if (FIGURES.test(phrase.text) && !/(?:\p{L}{2,}\W+){3}/u.test(phrase.text)) figures.push(phrase);
    else if (!PLACEHOLDER.test(phrase.text.toLowerCase())) break;
    last = phrase;
  }
  return figures;
}

function rightOf(head: Phrase, phrases: readonly Phrase[]): Phrase[] {
  const middle = (head.top + head.bottom) / 2;
  return phrases.filter(({ left, top, bottom }) => left >= head.right && top < middle && bottom > middle)
    .sort((a, b) => a.left - b.left).slice(0, 1).filter(({ text }) => /^\S*\d|^\S+ \d/.test(text));
}

/** The figures that look like a column's last and stand where it stood, unless they have a heading of their own. */
function continuation({ last }: OpenColumn, phrases: readonly Phrase[]): Phrase[] {
  const shapeOf = ({ text }: Phrase): string => text.replace(/\d/g, "0").replace(/\p{L}/gu, "a");
  const inLine = phrases.filter(({ left, right }) => left < last.right && right > last.left);
  const at = inLine.findIndex((phrase) => shapeOf(phrase) === shapeOf(last));
  const [upper, first, second] = [inLine[at - 1], inLine[at], inLine[at + 1]];
  if (!first || at > 3) return [];
  const pitch = second && FIGURES.test(second.text) ? second.top - first.top : 0;
  const isHeaded = upper && first.top - upper.bottom < Math.max(pitch, HEADING_GAP * first.size) &&
    !FIGURES.test(upper.text) &&
    !PLACEHOLDER.test(upper.text.toLowerCase());
  return isHeaded ? [] : [first, ...figuresUnder(first, phrases)];
}

/**
 * The text that headings label, by a table's cells and by position, since a form or a short table is not read as a
 * table. `open` is what the page before gave.
 */
export function findHeaded(page: PageText, open: readonly OpenColumn[]): { headed: Headed[]; open: OpenColumn[] } {
  const headed = headedCells(page.text);
  if (open.length === 0 && !mayHoldLabel(foldText(page.text).text)) return { headed, open: [] };
  const phrases = phrasesOf(page);
  const assign = (heading: string, figures: Phrase[]): void => {
    for (const { start, end } of figures) headed.push({ start, end, heading });
  };
  for (const column of open) assign(column.heading, continuation(column, phrases));
  for (const phrase of phrases) {
    const heading = asHeading(phrase.text);
    if (!heading || !namesPersonalData(heading)) continue;
    assign(heading, [...figuresUnder(phrase, phrases), ...rightOf(phrase, phrases)]);
  }
  const byStart = new Map(phrases.map((phrase) => [phrase.start, phrase]));
  const columns = [
    ...Map.groupBy(headed.filter(({ heading }) => namesPersonalData(heading)), ({ heading }) => heading),
  ];
  return {
    headed,
    open: columns.flatMap(([heading, all]) => {
      const last = byStart.get(all.at(-1)!.start);
      return last ? { heading, last } : [];
    }),
  };
}
