// From Tesseract's words, each with an upright box, to lines with a baseline and a size.
import { type Box, enclose, invert, middleX, transformBox, widthOf } from "../model/box.ts";
import { ASCENT, frameOf, type RecognizedLine, type RecognizedWord } from "../model/recognition.ts";
import { SQUARE_SCRIPT, UNSPACED_SCRIPT } from "../model/scripts.ts";

type Corners = Record<"x0" | "y0" | "x1" | "y1", number>;

export interface ResultIterator {
  Next(level: number): boolean;
  Empty(level: number): boolean;
  IsAtBeginningOf(level: number): boolean;
  GetUTF8Text(level: number): string;
  Confidence(level: number): number;
  getBoundingBox(level: number): Corners;
  getBaseline(level: number): Corners;
  getRowAttributes(): { row_height: number };
}

interface Row {
  baseline: Corners;
  height: number;
  words: { text: string; confidence: number; box: Box }[];
}

const [PARAGRAPH, LINE, WORD] = [1, 2, 3];
/** An em, by the height of a line from its descenders to its ascenders. */
const EM = 1.05;
/** In ems. A shorter line's slope is mostly error. */
const SHORTEST_SLOPE = 8;
/** Tesseract's heights for lines in one size of type differ by up to this factor. */
const SAME_SIZE = 1.25;

function paragraphsFrom(results: ResultIterator): Row[][] {
  const paragraphs: Row[][] = [];
  do {
    if (results.Empty(WORD)) continue;
    if (paragraphs.length === 0 || results.IsAtBeginningOf(PARAGRAPH)) paragraphs.push([]);
    const rows = paragraphs.at(-1)!;
    if (rows.length === 0 || results.IsAtBeginningOf(LINE)) {
      rows.push({ baseline: results.getBaseline(LINE), height: results.getRowAttributes().row_height, words: [] });
    }
    const text = results.GetUTF8Text(WORD).trim(), { x0, y0, x1, y1 } = results.getBoundingBox(WORD);
    const box = { left: x0, top: y0, right: x1, bottom: y1 };
    if (text) rows.at(-1)!.words.push({ text, confidence: results.Confidence(WORD), box });
  } while (results.Next(WORD));
  return paragraphs.map((rows) => rows.filter(({ words }) => words.length > 0)).filter((rows) => rows.length > 0);
}

/** Tesseract divides Japanese into words, whose boxes overlap and stray; only a run of them has true ends. */
function joinUnspaced(words: RecognizedWord[], size: number): RecognizedWord[] {
  const joined: RecognizedWord[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    const ends = last ? [last.text.at(-1)!, word.text[0]].filter((end) => UNSPACED_SCRIPT.test(end)).length : 0;
    if (!last || ends === 0 || word.start - last.end > size) joined.push({ ...word });
    else {
      const text = last.text + word.text;
      const confidence = (last.confidence * last.text.length + word.confidence * word.text.length) / text.length;
      Object.assign(last, { text, confidence, end: Math.max(last.end, word.end) });
    }
  }
  return joined;
}

function toLine({ baseline: { x0, y0, x1, y1 }, height, words }: Row): RecognizedLine {
  const slope = Math.atan2(y1 - y0, x1 - x0) * 180 / Math.PI, length = Math.hypot(x1 - x0, y1 - y0);
  const angle = length > SHORTEST_SLOPE * height ? slope : 90 * Math.round(slope / 90);
  const line = { x: (x0 + x1) / 2, y: (y0 + y1) / 2, angle, size: EM * height };
  const square = words.filter(({ text }) => SQUARE_SCRIPT.test(text)).length > words.length / 2;
  if (square && Math.round(angle / 90) % 2 !== 0) {
    // A vertical line has no baseline: its characters are centred.
    const column = enclose(words.map(({ box }) => box)), size = widthOf(column);
    Object.assign(line, { x: middleX(column) - (ASCENT - 0.5) * size, angle: 90, size });
  }
  const toLine = invert(frameOf(line));
  const placed = words.map(({ box, ...word }) => {
    const { left, right } = transformBox(box, toLine);
    return { ...word, start: left, end: right };
  });
  const inOrder = joinUnspaced(placed, line.size).sort((a, b) => a.start - b.start);
  // A box may reach over the next word.
  inOrder.forEach((word, i) =>
    word.end = Math.max(word.start + 1, Math.min(word.end, inOrder[i + 1]?.start ?? Infinity))
  );
  return { ...line, words: inOrder };
}

function usualSize(lines: readonly RecognizedLine[]): number {
  const sizes = lines.flatMap(({ size, words }) => words.map(() => size)).sort((a, b) => a - b);
  return sizes[sizes.length >> 1];
}

/** Readers start a paragraph where the size changes, so sizes that are about the usual one become that. */
export function evenSizes(lines: RecognizedLine[]): RecognizedLine[] {
  const usual = usualSize(lines);
  return lines.map((line) =>
    line.size < SAME_SIZE * usual && usual < SAME_SIZE * line.size ? { ...line, size: usual } : line
  );
}

export function linesFrom(results: ResultIterator): RecognizedLine[] {
  return paragraphsFrom(results).flatMap((rows) => evenSizes(rows.map(toLine)));
}
