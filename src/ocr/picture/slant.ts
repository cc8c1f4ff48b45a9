import { type Box, heightOf, middleX, middleY, widthOf } from "../../model/box.ts";

/** In degrees. */
const [MOST_SKEW, COARSE_STEP, FINE_STEP] = [20, 0.5, 0.05];
/** With fewer letters than this, any line through them is chance. */
const FEWEST_LETTERS = 12;
/** In letter sizes. */
const [NEIGHBOURHOOD, BAND] = [2, 0.15];

/** The letters by the square of this side that their middle is in, with a way to ask for those around a letter. */
function neighbourFinder<T extends Box>(letters: readonly T[], side: number): (letter: Box) => T[] {
  const key = (letter: Box, across = 0, down = 0): number =>
    (Math.floor(middleY(letter) / side) + down) * 65536 + Math.floor(middleX(letter) / side) + across;
  const squares = Map.groupBy(letters, (letter) => key(letter));
  return (letter) =>
    [-1, 0, 1].flatMap((down) => [-1, 0, 1].flatMap((across) => squares.get(key(letter, across, down)) ?? []));
}

/** Letters stand closer to their neighbours in a line than to those in the next. */
function runsDown(letters: readonly Box[], size: number): boolean {
  const around = neighbourFinder(letters, NEIGHBOURHOOD * size);
  let votes = 0;
  for (const letter of letters) {
    let nearest = Infinity, vote = 0;
    for (const other of around(letter)) {
      const [across, down] = [middleX(other) - middleX(letter), middleY(other) - middleY(letter)].map(Math.abs);
      const distance = Math.hypot(across, down);
      if (other !== letter && distance < nearest) [nearest, vote] = [distance, Math.sign(down - across)];
    }
    votes += vote;
  }
  return votes > 0;
}

/** How well the letters' heads and feet fall into lines that run at this angle. */
function alignment(letters: readonly Box[], size: number, angle: number): number {
  const [cos, sin] = [Math.cos(angle * Math.PI / 180), Math.sin(angle * Math.PI / 180)];
  const places = letters.flatMap((letter) => {
    const middle = cos * middleY(letter) - sin * middleX(letter);
    const reach = (Math.abs(cos) > Math.abs(sin) ? heightOf(letter) : widthOf(letter)) / 2;
    return [(middle - reach) / (BAND * size), (middle + reach) / (BAND * size)];
  });
  const [least, most] = [places.reduce((a, b) => Math.min(a, b)), places.reduce((a, b) => Math.max(a, b))];
  const bands = new Float64Array(Math.ceil(most - least) + 2);
  for (const place of places) {
    const band = Math.floor(place - least), part = place - least - band;
    bands[band] += 1 - part;
    bands[band + 1] += part;
  }
  return bands.reduce((sum, count, i) => sum + (count + (bands[i + 1] ?? 0)) ** 2, 0);
}

/** The skew of the lines of text in degrees clockwise, and whether they run down the picture rather than across. */
export function findSlant(letters: readonly Box[], size: number): { skew: number; down: boolean } {
  if (letters.length < FEWEST_LETTERS) return { skew: 0, down: false };
  const down = runsDown(letters, size);
  const score = (skew: number): number => alignment(letters, size, skew + (down ? 90 : 0));
  const best = (middle: number, reach: number, step: number): number =>
    Array.from({ length: Math.round(2 * reach / step) + 1 }, (_, i) => middle - reach + i * step)
      .map((skew) => ({ skew, score: score(skew) })).reduce((a, b) => b.score > a.score ? b : a).skew;
  const skew = best(best(0, MOST_SKEW, COARSE_STEP), COARSE_STEP, FINE_STEP);
  return { skew: score(skew) > 1.03 * score(0) ? skew : 0, down };
}
