import type { Box } from "../../model/box.ts";
import type { Glyph } from "../../model/page_content.ts";
import { PUNCTUATION, RAISED_DIGITS, RIGHT_TO_LEFT } from "../../model/scripts.ts";
import type { Placed } from "./directions.ts";
import { joinDropCaps } from "./drop_caps.ts";
import { attachMarks } from "./marks.ts";
import { joinNegations } from "./negations.ts";

/** Glyphs that are drawn together with no space between. Its box is on the turned page, and as high as its letters. */
export interface Word extends Box {
  /** From left to right. */
  glyphs: Glyph[];
  text: string;
  baseline: number;
  size: number;
  /** Its place in the order of drawing. */
  order: number;
  afterSpace: boolean;
}

// In ems.
const WIDEST_LETTER_GAP = 0.4;
const NARROWEST_SPACE = 0.2;
const KERNED_SPACE = 0.17;
const HIGHEST_SCRIPT = 0.6;
const [ASCENT, DESCENT] = [0.72, 0.18];

const DIGIT = /^\d$/;

/** Spares most letters a regular expression. */
function mayRunLeft(text: string): boolean {
  return text.charCodeAt(0) >= 0x5be;
}

/** Bold is sometimes faked by drawing the same thing twice. */
function repeats(last: Placed, next: Placed): boolean {
  return last.glyph.text === next.glyph.text && Math.abs(last.left - next.left) < 0.3 * (last.right - last.left) &&
    Math.abs(last.baseline - next.baseline) < 0.1 * last.size;
}

type Level = Pick<Word, "size" | "baseline">;

export function isRaised(part: Level, beside: Level): boolean {
  return part.size < 0.85 * beside.size && part.baseline < beside.baseline - 0.2 * beside.size;
}

export function raisedForm(glyph: Glyph): Glyph {
  return DIGIT.test(glyph.text) ? { ...glyph, text: RAISED_DIGITS[+glyph.text] } : glyph;
}

/** A footnote's number must not read as part of its word, nor an exponent as one more digit of its base. */
function raiseDigits(parts: Placed[]): Placed[] {
  const base = parts.reduce((largest, part) => part.size > largest.size ? part : largest);
  // The digits that end an exponent such as "n+1" stay like the rest of it.
  let inFormula = false;
  return parts.map((part) => {
    const raised = isRaised(part, base);
    inFormula = raised && (inFormula || /[^\d,]/.test(part.glyph.text));
    return raised && !inFormula ? { ...part, glyph: raisedForm(part.glyph) } : part;
  });
}

/** PDFium puts the space beside a punctuation mark in right-to-left text on either side of it, so the gap decides. */
function isSpacedFromMark(last: Placed, next: Placed, gap: number): boolean {
  return gap > NARROWEST_SPACE * next.size && mayRunLeft(next.glyph.text) && RIGHT_TO_LEFT.test(next.glyph.text) &&
    PUNCTUATION.test(last.glyph.text);
}

/** PDFium misses a narrow space that is made by kerning. It stands out amid letters that touch or, in italics, overlap. */
function isKernedSpace(parts: readonly Placed[], next: Placed, after: Placed | undefined): boolean {
  const last = parts[parts.length - 1], gap = (next.left - last.right) / next.size;
  if (gap < KERNED_SPACE / 2.5 || parts.length < 2 || !after || after.glyph.afterSpace) return false;
  const before = parts[parts.length - 2];
  const earlier = (last.left - before.right) / next.size, later = (after.left - next.right) / next.size;
  return Math.max(earlier, later) < KERNED_SPACE / 4 && gap - (earlier + later) / 2 > KERNED_SPACE &&
    [before, last, next, after].every(({ glyph, size }) =>
      size === next.size && glyph.style.angle % 90 === 0 && /^[A-Za-z]+$/.test(glyph.text)
    );
}

function toWord(drawn: Placed[], order: number): Word {
  const { glyph: { afterSpace }, size: firstSize } = drawn[0];
  let backwards = false, uniform = true;
  for (let i = 0; i < drawn.length; i++) {
    const { glyph: { text }, size } = drawn[i];
    backwards ||= mayRunLeft(text) && RIGHT_TO_LEFT.test(text);
    uniform &&= size === firstSize;
  }
  // Scripts that reorder their vowels are drawn in logical order, which must be kept.
  if (backwards) drawn.sort((a, b) => a.left - b.left);
  const parts = uniform ? drawn : raiseDigits(drawn);
  let left = Infinity, right = -Infinity, text = "", main = parts[0];
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    left = Math.min(left, part.left);
    right = Math.max(right, part.right);
    text += part.glyph.text;
    if (part.size > main.size) main = part;
  }
  const { baseline, size } = main;
  const top = baseline - ASCENT * size, bottom = baseline + DESCENT * size;
  return { left, top, right, bottom, glyphs: parts.map((part) => part.glyph), text, baseline, size, order, afterSpace };
}

export function buildWords(placed: readonly Placed[]): Word[] {
  const words: Word[] = [];
  let parts: Placed[] = [], left = 0, right = 0;
  joinDropCaps(attachMarks(joinNegations(placed))).forEach((part, i, joined) => {
    const isKerned = parts.length > 0 && isKernedSpace(parts, part, joined[i + 1]);
    const next = isKerned ? { ...part, glyph: { ...part.glyph, afterSpace: true } } : part;
    const last = parts.at(-1);
    if (last && repeats(last, next)) return;
    if (last) {
      const size = Math.max(last.size, next.size, parts[0].size);
      const gap = Math.max(next.left - right, left - next.right);
      const rise = Math.min(Math.abs(next.baseline - last.baseline), Math.abs(next.baseline - parts[0].baseline));
      const spaced = next.glyph.afterSpace || gap > WIDEST_LETTER_GAP * size || isSpacedFromMark(last, next, gap);
      if (spaced || rise > HIGHEST_SCRIPT * size) {
        words.push(toWord(parts, words.length));
        parts = [];
      }
    }
    left = parts.length > 0 ? Math.min(left, next.left) : next.left;
    right = parts.length > 0 ? Math.max(right, next.right) : next.right;
    parts.push(next);
  });
  if (parts.length > 0) words.push(toWord(parts, words.length));
  return words;
}
