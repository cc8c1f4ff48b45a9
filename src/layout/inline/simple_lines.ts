// Most blocks, and nearly all cells of a long table, hold a few words in one font. They are set here without atoms, to
// the same result and much faster. Each function gives undefined for what it leaves to the general way.
import type { LinesBox, TextRun } from "../../model/box_tree.ts";
import type { Style } from "../../model/computed_style.ts";
import type { Glyph, Piece } from "../../model/font.ts";
import type { TextFragment } from "../../model/fragment.ts";
import { type Area, type Extents, type Filled, type Job, TOLERANCE } from "../space.ts";
import { collapses } from "./atoms.ts";
import { isHinted, MOST_SHRINKAGE, rounding } from "./hinted.ts";
import { metricsOf } from "./metrics.ts";
import { analyse } from "./paragraph.ts";

/** Stretches between the places where a line may end, each with the space after it. */
interface Words {
  run: TextRun;
  text: string;
  piece: Piece;
  ends: number[];
  /** Without the space. */
  widths: number[];
  space: number;
}

const LONGEST = 2000;
/** Latin, Greek and Cyrillic words with single spaces between them. */
const SIMPLE = /^(?! )(?:[!-~\xa0-\xac\xae-\u052f\u2010-\u2027\u20a0-\u20bf]| (?! |$))+$/;
const SPACE = 0x20;

function isSimple(style: Style): boolean {
  return !style.letterSpacing && !style.wordSpacing && !style.textIndent && style.direction === "ltr" &&
    style.hyphens !== "auto" && style.wordBreak === "normal" && style.overflowWrap !== "anywhere" &&
    style.whiteSpaceCollapse !== "break-spaces" &&
    style.textAlign !== "justify" && style.textAlignLast === "auto" && !style.unicodeBidi.endsWith("override");
}

function wordsOf({ children, style, firstLine }: LinesBox, job: Job): Words | undefined {
  const run = children[0];
  if (children.length !== 1 || run.kind !== "text" || run.text.length > LONGEST || firstLine || !isSimple(style)) {
    return undefined;
  }
  const text = collapses(style) ? wordAt(run.text, Number(run.text[0] === " "), run.text.length) : run.text;
  if (!SIMPLE.test(text)) return undefined;
  const { breaks, pieces, rightToLeft } = analyse(text, style, job);
  const found = pieces(0, text.length, style);
  const piece = found[0];
  if (found.length > 1 || rightToLeft || piece.level || piece.imitatesSmallCaps) return undefined;
  const ends = style.textWrapMode === "wrap" ? breaks : [text.length];
  const { font, features } = piece;
  const scale = style.fontSize / 1000;
  const widths: number[] = [];
  for (let at = 0; at < ends.length; at++) {
    widths.push(font.shape(wordAt(text, at ? ends[at - 1] : 0, ends[at]), false, features).width * scale);
  }
  return {
    run,
    text,
    piece,
    ends,
    widths,
    space: ends.length > 1 ? font.shape(" ", false, features).width * scale : 0,
  };
}

function wordAt(text: string, start: number, end: number): string {
  return text.slice(start, text.charCodeAt(end - 1) === SPACE ? end - 1 : end);
}

/** Of the words from `from` up to `to`, on one line. */
function widthOf({ text, ends, widths, space }: Words, from: number, to: number): number {
  let width = widths[from];
  for (let at = from + 1; at < to; at++) {
    width += widths[at] + (text.charCodeAt(ends[at - 1] - 1) === SPACE ? space : 0);
  }
  return width;
}

function endOfLine({ text, ends, widths, space }: Words, from: number, room: number): number {
  let to = from + 1;
  for (let x = widths[from]; to < ends.length; to++) {
    x += widths[to] + (text.charCodeAt(ends[to - 1] - 1) === SPACE ? space : 0);
    if (x > room + TOLERANCE) break;
  }
  return to;
}

export function measureSimple(box: LinesBox, job: Job): Extents | undefined {
  const words = wordsOf(box, job);
  return words && { min: Math.max(...words.widths), max: widthOf(words, 0, words.ends.length) };
}

/** Only where no float is in the way. */
export function fillSimple(box: LinesBox, area: Area): Filled | undefined {
  const { style } = box;
  const { job, width: room } = area;
  const words = wordsOf(box, job);
  if (!words || words.widths.some((width) => width > room + TOLERANCE)) return undefined;
  const { above, below, font } = metricsOf(style, job, style.house && job.tallLines === true);
  if (font !== words.piece.font) return undefined;

  const children: TextFragment[] = [];
  let hinted: Words | undefined;
  let height = 0;
  for (let from = 0, to; from < words.ends.length; from = to) {
    if (height + above + below > area.room + TOLERANCE) return undefined;
    to = endOfLine(words, from, room);
    if ((from > 0 || to < words.ends.length) && isHinted(words.piece, style)) {
      const end = endOfLine(hinted ??= hintedWords(words, style), from, room);
      if (widthOf(words, from, end) - room <= MOST_SHRINKAGE * words.space * spacesIn(words, from, end) + TOLERANCE) {
        to = end;
      }
    }
    children.push(lineOf(words, from, to, room, height + above, style));
    height += above + below;
  }
  return { children, height, baseline: above, lastBaseline: height - below };
}

function hintedWords(words: Words, { fontSize }: Style): Words {
  const { text, ends, widths, space, piece: { font } } = words;
  const own = widths.map((width, at) =>
    width + rounding(wordAt(text, at ? ends[at - 1] : 0, ends[at]), font, fontSize)
  );
  return { ...words, widths: own, space: space + rounding(" ", font, fontSize) };
}

function spacesIn({ text, ends }: Words, from: number, to: number): number {
  let count = 0;
  for (let at = from ? ends[from - 1] : 0; at < ends[to - 1] - 1; at++) if (text.charCodeAt(at) === SPACE) count++;
  return count;
}

function lineOf(words: Words, from: number, to: number, room: number, y: number, style: Style): TextFragment {
  const { run: { tag, order }, text: whole, piece: { font, features }, ends, space } = words;
  const natural = widthOf(words, from, to);
  const wordSpacing = natural > room + TOLERANCE ? (room - natural) / spacesIn(words, from, to) : 0;
  const width = wordSpacing ? room : natural;
  const { textAlign } = style;
  const x = Math.max(0, room - width) *
    (textAlign === "center" ? 0.5 : textAlign === "right" || textAlign === "end" ? 1 : 0);
  const start = from ? ends[from - 1] : 0;
  // The space between two lines' words is content too, for those who read by the tags.
  const text = !wordSpacing && x + width + space <= room
    ? whole.slice(start, ends[to - 1])
    : wordAt(whole, start, ends[to - 1]);

  let glyphs: Glyph[] | undefined;
  for (let at = from; at < to; at++) {
    const word = wordAt(whole, at ? ends[at - 1] : 0, ends[at]);
    const own = font.shape(word, false, features).glyphs;
    if (!own) break;
    (glyphs ??= []).push(...own);
    if (whole.charCodeAt(ends[at] - 1) === SPACE && ends[at] <= start + text.length) {
      glyphs.push(...font.shape(" ", false, features).glyphs!);
    }
  }
  return { kind: "text", x, y, width, text, font, size: style.fontSize, glyphs, wordSpacing, style, tag, order };
}
