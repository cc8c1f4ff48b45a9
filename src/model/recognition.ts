// Text that was recognised in a picture.
import { lazy } from "../base/lazy.ts";
import { type Box, type Matrix, transformBox } from "./box.ts";
import { RIGHT_TO_LEFT, SQUARE_SCRIPT } from "./scripts.ts";

/** One byte a pixel, in rows from the top; 0 is black. */
export interface GreyPicture {
  width: number;
  height: number;
  data: Uint8Array<ArrayBuffer>;
}

export interface RecognizedWord {
  /** In logical order. */
  text: string;
  /** Along the baseline, from the line's origin. */
  start: number;
  end: number;
  /** From 0 to 100. */
  confidence: number;
}

/** With y running down. Vertical writing is a line that is turned a quarter clockwise. */
export interface RecognizedLine {
  x: number;
  y: number;
  /** The direction of the baseline, in degrees clockwise from left-to-right. */
  angle: number;
  size: number;
  /** From left to right. */
  words: RecognizedWord[];
}

/** A clean scan is recognised with a confidence above 85, and text in a wrong language with less than this. */
export const LOW_CONFIDENCE = 75;

/** In ems: how far recognised letters are taken to reach from their baseline. */
export const [ASCENT, DESCENT] = [0.8, 0.2];

/** In ems. Recognition knows where a word is; these share its length among its letters, as most typefaces would. */
export const ADVANCES = { space: 0.2, narrow: 0.3, usual: 0.5, capital: 0.68, wide: 0.82, square: 1 } as const;

export function advanceOf(character: string): number {
  if (character === " ") return ADVANCES.space;
  if (SQUARE_SCRIPT.test(character)) return ADVANCES.square;
  if (/[fijlrtI.,:;!'‘’|/()[\]-]/.test(character)) return ADVANCES.narrow;
  if (/[mwMW@%—]/.test(character)) return ADVANCES.wide;
  return /\p{Lu}/u.test(character) ? ADVANCES.capital : ADVANCES.usual;
}

const segmenter = lazy(() => new Intl.Segmenter());

/** From left to right. */
export function charactersOf({ text }: RecognizedWord): string[] {
  const characters = /^[ -~]*$/.test(text) ? [...text] : Array.from(segmenter().segment(text), (each) => each.segment);
  return RIGHT_TO_LEFT.test(text) ? characters.reverse() : characters;
}

/** From distances along and below the baseline to the picture or page. */
export function frameOf({ x, y, angle }: Pick<RecognizedLine, "x" | "y" | "angle">): Matrix {
  const [cos, sin] = [Math.cos(angle * Math.PI / 180), Math.sin(angle * Math.PI / 180)];
  return [cos, sin, -sin, cos, x, y];
}

export function boxOfPart(line: RecognizedLine, { start, end }: Pick<RecognizedWord, "start" | "end">): Box {
  return transformBox(
    { left: start, top: -ASCENT * line.size, right: end, bottom: DESCENT * line.size },
    frameOf(line),
  );
}

/** The matrix may turn, move and scale evenly. */
export function transformLine(line: RecognizedLine, [a, b, c, d, e, f]: Matrix): RecognizedLine {
  const scale = Math.hypot(a, b);
  return {
    x: a * line.x + c * line.y + e,
    y: b * line.x + d * line.y + f,
    angle: (line.angle + Math.atan2(b, a) * 180 / Math.PI + 720) % 360,
    size: line.size * scale,
    words: line.words.map((word) => ({ ...word, start: word.start * scale, end: word.end * scale })),
  };
}

export function keepWords(
  lines: readonly RecognizedLine[],
  keeps: (word: RecognizedWord, line: RecognizedLine) => boolean,
): RecognizedLine[] {
  return lines.map((line) => ({ ...line, words: line.words.filter((word) => keeps(word, line)) }))
    .filter(({ words }) => words.length > 0);
}

export function lengthOf(lines: readonly RecognizedLine[]): number {
  return lines.flatMap(({ words }) => words).reduce((sum, { text }) => sum + text.length, 0);
}

/** The mean over characters, from 0 to 100; 0 if there are none. */
export function confidenceOf(lines: readonly RecognizedLine[]): number {
  const total = lines.flatMap(({ words }) => words).reduce((sum, word) => sum + word.confidence * word.text.length, 0);
  return total / (lengthOf(lines) || 1);
}
