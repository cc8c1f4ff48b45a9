import { enclose, holdsMiddleOf, intersect } from "../model/box.ts";
import {
  boxOfPart,
  confidenceOf,
  type GreyPicture,
  lengthOf,
  type RecognizedLine,
  transformLine,
} from "../model/recognition.ts";
import { type Approach, approachesTo, bestApproach, liesAgainst, liesAs, type Subject } from "./approach.ts";
import type { Languages } from "./languages.ts";
import { withLeftovers } from "./leftovers.ts";
import { invertBands, isPanel } from "./picture/bands.ts";
import { findBlots, lettersAmong } from "./picture/blots.ts";
import { evenLighting, inkLevel, negativeOf, withoutGrain } from "./picture/lighting.ts";
import { eraseRules } from "./picture/rules.ts";
import { findSlant } from "./picture/slant.ts";
import { eraseSpecks } from "./picture/specks.ts";
import { grown, viewOf, wholeOf } from "./picture/view.ts";
import { evenSizes } from "./results.ts";
import { LAYOUTS, type Tesseract } from "./tesseract.ts";

/** In pixels: the letter sizes that are read well, and the one to which others are scaled. */
const LETTERS = { smallest: 17, best: 24, largest: 64 };
const MOST_PIXELS = 40_000_000;
/** In degrees. Less is not worth the blur that turning brings. */
const LEAST_SKEW = 0.15;
/** A word below this confidence may be in another language, and that is tried if this share of the letters is. */
const [POOR, MOST_POOR] = [60, 0.15];
/** A whole page that is upside down stays below this confidence. */
const LEAST_UPRIGHT = 70;

function measure(given: GreyPicture): Subject {
  const even = evenLighting(given), ink = inkLevel(even), picture = ink.isGrainy ? withoutGrain(even, ink.level) : even;
  const blots = eraseSpecks(picture, findBlots(picture, inkLevel(picture).level));
  const { letters, size } = lettersAmong(blots), { skew, down } = findSlant(letters, size);
  // Halving is the most that sampling between four pixels does well.
  const wanted = size < LETTERS.smallest ? LETTERS.best / size : size > LETTERS.largest ? 0.5 : 1;
  const scale = Math.min(wanted, Math.sqrt(MOST_PIXELS / picture.data.length));
  return { picture, blots, letters, letterSize: size, scale, skew: Math.abs(skew) < LEAST_SKEW ? 0 : skew, down };
}

/** A dark picture may be light text on a dark ground, or a small sheet on a dark table. */
function subjectOf(picture: GreyPicture): Subject {
  const plain = measure(picture);
  if (inkLevel(picture).share < 0.5) return plain;
  const negative = measure(negativeOf(picture));
  const amount = ({ letters, letterSize }: Subject): number => letters.length * letterSize;
  return amount(negative) > amount(plain) ? negative : plain;
}

function readBy(engine: Tesseract, subject: Subject, { angle, languages, vertical }: Approach): RecognizedLine[] {
  const { picture, scale, letterSize } = subject, { level } = inkLevel(picture);
  const inked = intersect(grown(enclose(subject.blots), letterSize, letterSize), wholeOf(picture));
  const view = viewOf(picture, inked, { angle, scale, margin: 10 });
  eraseRules(view, level, scale * letterSize);
  let blots = findBlots(view, level);
  if (invertBands(view, blots, level, scale * letterSize)) blots = findBlots(view, level);
  const read = engine.read(view, languages, LAYOUTS.page, {
    negatives: blots.some((blot) => isPanel(blot, scale * letterSize)),
  });
  const lines = vertical ? read : withLeftovers({ engine, picture: view, blots, inkLevel: level, languages }, read);
  return evenSizes(lines).map((line) => transformLine(line, view.toSource));
}

/** The lines of text in a picture, in its pixels, whichever way up it is. */
export function recognize(engine: Tesseract, picture: GreyPicture, languages: Languages): RecognizedLine[] {
  const subject = subjectOf(picture);
  if (subject.letters.length === 0) return [];
  const approaches = approachesTo(subject, languages), { approach } = bestApproach(engine, subject, approaches);
  const lines = readBy(engine, subject, approach);

  // The sample may have been a table of figures, or the one English passage of a Japanese page.
  const good = lines.flatMap((line) =>
    line.words.filter((word) => word.confidence >= POOR).map((word) => boxOfPart(line, word))
  );
  const letters = subject.letters.filter((letter) => !good.some((word) => holdsMiddleOf(word, letter)));
  if (letters.length <= MOST_POOR * subject.letters.length) return lines;
  const mayBeInverse = confidenceOf(lines) < LEAST_UPRIGHT;
  const alike = approaches.filter((other) => liesAs(approach, other) || (mayBeInverse && liesAgainst(approach, other)));
  if (alike.length === 1) return lines;
  const second = bestApproach(engine, { ...subject, letters }, [
    approach,
    ...alike.filter((other) => other !== approach),
  ]);
  if (second.approach === approach || second.confidence < POOR) return lines;
  const others = readBy(engine, subject, second.approach);
  return confidenceOf(others) > confidenceOf(lines) && lengthOf(others) > lengthOf(lines) / 3 ? others : lines;
}
