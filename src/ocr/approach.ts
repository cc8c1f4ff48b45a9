// Which way up a picture is, and in which language. The engine's own detection is not in this build, so a few words are
// read in each way until one gives sense.
import { type Box, enclose, heightOf, holdsMiddleOf, intersect, middleX, middleY, widthOf } from "../model/box.ts";
import { confidenceOf, type GreyPicture, keepWords, lengthOf, type RecognizedLine } from "../model/recognition.ts";
import { SQUARE_SCRIPT } from "../model/scripts.ts";
import { type Languages, verticalOf } from "./languages.ts";
import { lengthOfBlot } from "./picture/blots.ts";
import { grown, viewOf, wholeOf } from "./picture/view.ts";
import { LAYOUTS, type Tesseract } from "./tesseract.ts";

export interface Approach {
  /** Degrees anticlockwise by which to turn the picture. */
  angle: number;
  languages: string[];
  vertical: boolean;
  /** Whether Japanese is tried though no one named it. */
  isGuess: boolean;
}

/** A picture, and what has been measured in it. */
export interface Subject {
  picture: GreyPicture;
  blots: Box[];
  letters: Box[];
  letterSize: number;
  /** That at which its letters are read best. */
  scale: number;
  skew: number;
  down: boolean;
}

/** In letter sizes: a sample's length along the lines of text, and across them. */
const [SAMPLE_LENGTH, SAMPLE_DEPTH] = [26, 7];
/** Text that is upside down or in another script stays below this confidence. */
const CONVINCING = 80;
/** A few characters prove little, so confidence is diluted as if there were this many more, of none. */
const DOUBT = 2;
/** In points of confidence: how much better an approach must be than a likelier one. */
const MARGIN = 6;
/** Formulas and foreign words keep a reading from convincing, but one this good and this far above its inverse is upright. */
const UPRIGHT = { least: 65, lead: 25 };

/** Likeliest first. */
export function approachesTo({ skew, down }: Subject, { choices, models }: Languages): Approach[] {
  const [along, across] = down ? [[90, 270], [0, 180]] : [[0, 180], [90, 270]];
  const turned = (turns: number[], sets: string[][], vertical: boolean): Approach[] =>
    sets.flatMap((languages) =>
      turns.map((turn) => ({
        angle: skew + turn,
        languages,
        vertical,
        isGuess: choices.length > 1 && languages !== choices[0],
      }))
    );
  const verticals = choices.filter(([first]) => models.has(verticalOf(first))).map((
    [first],
  ) => [verticalOf(first), first]);
  return [
    ...turned(along, choices, false),
    ...turned(across, verticals, true),
    ...turned(across, choices, false),
    ...turned(along, verticals, true),
  ];
}

/** The area that holds the most letters. */
function densest({ letters, letterSize }: Subject, tall: boolean): Box {
  const sides = [SAMPLE_LENGTH * letterSize, SAMPLE_DEPTH * letterSize],
    [width, height] = tall ? sides.reverse() : sides;
  const cell = (letter: Box): string =>
    `${Math.floor(middleX(letter) / width)} ${Math.floor(middleY(letter) / height)}`;
  const most = [...Map.groupBy(letters, cell).values()].reduce((a, b) => b.length > a.length ? b : a);
  const [x, y] = [middleX, middleY].map((middle) => most.reduce((sum, each) => sum + middle(each), 0) / most.length);
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

/** Only whole letters, with their dots and accents: rules and halves of letters would read badly in any way. */
function sampleOf(subject: Subject, tall: boolean): GreyPicture {
  const { picture, blots, letterSize } = subject, area = densest(subject, tall);
  const taken = blots.filter((blot) => holdsMiddleOf(area, blot) && lengthOfBlot(blot) < 4 * letterSize);
  // With the grey edge around each.
  const boxes = taken.map((blot) => intersect(grown(blot, 1, 1), wholeOf(picture))), frame = enclose(boxes);
  const width = widthOf(frame), height = heightOf(frame), data = new Uint8Array(width * height).fill(255);
  for (const { left, top, right, bottom } of boxes) {
    for (let y = top; y < bottom; y++) {
      const row = picture.data.subarray(y * picture.width + left, y * picture.width + right);
      data.set(row, (y - frame.top) * width + left - frame.left);
    }
  }
  return { width, height, data };
}

/**
 * From 0 to 100. Latin text that lies on its side reads as vertical writing too, but is none. Nor is it Japanese because
 * that model is surer of it.
 */
function scoreOf(lines: RecognizedLine[], { vertical, isGuess }: Approach): number {
  const square = keepWords(lines, ({ text }) => SQUARE_SCRIPT.test(text));
  const counted = vertical || (isGuess && lengthOf(square) === 0) ? square : lines;
  return confidenceOf(counted) * lengthOf(counted) / (lengthOf(lines) + DOUBT);
}

/** The approach that reads a sample of the letters best, and its confidence. */
export function bestApproach(
  engine: Tesseract,
  subject: Subject,
  approaches: readonly Approach[],
): { approach: Approach; confidence: number } {
  let best = { approach: approaches[0], confidence: -Infinity };
  let isUpright = false;
  const scores = new Map<Approach, number>();
  for (const approach of approaches) {
    const { angle, languages, vertical } = approach;
    if (isUpright && !liesAs(best.approach, approach)) continue;
    const sample = sampleOf(subject, (Math.round(angle / 90) % 2 !== 0) !== vertical);
    const view = viewOf(sample, wholeOf(sample), { angle, scale: subject.scale, margin: 10 });
    const lines = engine.read(view, languages, vertical ? LAYOUTS.verticalBlock : LAYOUTS.block);
    const confidence = scoreOf(lines, approach);
    if (confidence > best.confidence + MARGIN) best = { approach, confidence };
    if (best.confidence >= CONVINCING) break;
    scores.set(approach, confidence);
    const inverse = approaches.find((other) =>
      liesAgainst(best.approach, other) && other.languages === best.approach.languages
    );
    isUpright ||= best.confidence >= Math.max(UPRIGHT.least, (scores.get(inverse!) ?? Infinity) + UPRIGHT.lead);
  }
  return best;
}

export function liesAs(one: Approach, other: Approach): boolean {
  return one.angle === other.angle && one.vertical === other.vertical;
}

export function liesAgainst(one: Approach, other: Approach): boolean {
  return Math.round(Math.abs(one.angle - other.angle)) === 180 && one.vertical === other.vertical;
}
