// Tesseract's page analysis drops text that stands alone, such as a figure in a table. That is found and read apart.
import { type Box, enclose, heightOf, holdsMiddleOf, middleY, widthOf } from "../model/box.ts";
import { boxOfPart, confidenceOf, type GreyPicture, type RecognizedLine, transformLine } from "../model/recognition.ts";
import { type Blot, lettersAmong } from "./picture/blots.ts";
import { grown, viewOf } from "./picture/view.ts";
import { LAYOUTS, type Tesseract } from "./tesseract.ts";

const MOST_PIECES = 400;
const [LEAST_CONFIDENCE, SURE_OF_TURNED] = [70, 85];
/** In heights of a piece. */
const [WIDEST_GAP, MARGIN] = [1.2, 0.4];
/** The share of ink in the margin above which a piece is part of a photograph or a drawing. */
const MOST_INK_AROUND = 0.04;

/** Letters side by side. */
function piecesOf(letters: readonly Blot[]): Box[] {
  const pieces: Box[] = [];
  for (const letter of letters.toSorted((a, b) => a.left - b.left)) {
    const at = pieces.findLastIndex((piece) =>
      letter.left - piece.right < WIDEST_GAP * heightOf(piece) && middleY(letter) > piece.top &&
      middleY(letter) < piece.bottom
    );
    if (at >= 0) pieces[at] = enclose([pieces[at], letter]);
    else if (pieces.push(letter) > 10 * MOST_PIECES) break;
  }
  return pieces;
}

function inkIn(picture: GreyPicture, box: Box, inkLevel: number): number {
  return viewOf(picture, box).data.reduce((sum, level) => sum + (level <= inkLevel ? 1 : 0), 0);
}

function standsClear(picture: GreyPicture, piece: Box, inkLevel: number): boolean {
  const margin = MARGIN * heightOf(piece), inner = grown(piece, 1, 1), outer = grown(inner, margin, margin);
  const around = widthOf(outer) * heightOf(outer) - widthOf(inner) * heightOf(inner);
  return inkIn(picture, outer, inkLevel) - inkIn(picture, inner, inkLevel) < MOST_INK_AROUND * around;
}

/** A level picture with its blots, and what it is read with. */
interface Reading {
  engine: Tesseract;
  picture: GreyPicture;
  blots: readonly Blot[];
  inkLevel: number;
  languages: readonly string[];
}

function readLeftovers(
  { engine, picture, blots, inkLevel, languages }: Reading,
  read: readonly RecognizedLine[],
): RecognizedLine[] {
  const words = read.flatMap((line) =>
    line.words.map((word) => grown(boxOfPart(line, word), line.size / 4, line.size / 8))
  );
  const { letters, size } = lettersAmong(blots);
  const unread = letters.filter((letter) =>
    heightOf(letter) > size / 2 && !words.some((word) => holdsMiddleOf(word, letter))
  );
  const pieces = piecesOf(unread).filter((piece) =>
    heightOf(piece) > 0.7 * size && standsClear(picture, piece, inkLevel)
  );
  return pieces.slice(0, MOST_PIECES).flatMap((piece) => {
    // With room for a sign, a comma or a full stop.
    const view = viewOf(picture, grown(piece, 0.7 * heightOf(piece), 0.3 * heightOf(piece)), { margin: 10 });
    const lines = engine.read(view, languages, LAYOUTS.line);
    const isText = lines.some(({ words }) => words.some(({ text }) => /\p{L}{2}|\p{N}|\p{Lu}/u.test(text)));
    return isText && confidenceOf(lines) >= LEAST_CONFIDENCE
      ? lines.map((line) => transformLine(line, view.toSource))
      : [];
  });
}

/** A column of single figures is often taken for one line that lies on its side. */
function isDoubtful(line: RecognizedLine): boolean {
  return Math.round(line.angle / 90) % 2 !== 0 && confidenceOf([line]) < SURE_OF_TURNED;
}

export function withLeftovers(reading: Reading, read: readonly RecognizedLine[]): RecognizedLine[] {
  const found = readLeftovers(reading, read.filter((line) => !isDoubtful(line)));
  const boxOf = (line: RecognizedLine): Box => enclose(line.words.map((word) => boxOfPart(line, word)));
  const isReplaced = (line: RecognizedLine): boolean =>
    found.filter((piece) => holdsMiddleOf(boxOf(line), boxOf(piece))).length > 1;
  return [...read.filter((line) => !(isDoubtful(line) && isReplaced(line))), ...found];
}
