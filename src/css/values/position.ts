// `<position>` and `<bg-position>` (CSS Backgrounds 3, 2.6).
import { type Length, percent, type Position, resolve } from "../../model/computed_style.ts";
import { lengthPercentage } from "./numbers.ts";
import { keyword, map, oneOf, optional, type Reader, sequence } from "./reader.ts";

export const MIDDLE = percent(50);

/** An edge or the centre; with `takesOffset`, a distance from the edge may follow. */
function fromEdge(start: string, end: string, takesOffset: boolean): Reader<Length> {
  const edge = sequence(keyword(start, end), takesOffset ? optional(lengthPercentage) : () => null);
  return oneOf(
    map(keyword("center"), () => MIDDLE),
    map(edge, ([side, offset]): Length => {
      if (side === start) return offset ?? percent(0);
      return offset === null ? percent(100) : { of: (base) => base - resolve(offset, base) };
    }),
  );
}

const [keywordX, keywordY] = [fromEdge("left", "right", false), fromEdge("top", "bottom", false)];
const [offsetX, offsetY] = [fromEdge("left", "right", true), fromEdge("top", "bottom", true)];
const swapped = ([y, x]: Position): Position => [x, y];

export const positionX = oneOf(offsetX, lengthPercentage);
export const positionY = oneOf(offsetY, lengthPercentage);

/** One value or two. */
export const shortPosition: Reader<Position> = oneOf(
  sequence(oneOf(keywordX, lengthPercentage), oneOf(keywordY, lengthPercentage)),
  map(sequence(keywordY, keywordX), swapped),
  map(oneOf(keywordX, lengthPercentage), (x): Position => [x, MIDDLE]),
  map(keywordY, (y): Position => [MIDDLE, y]),
);

export const position: Reader<Position> = oneOf(
  sequence(offsetX, offsetY),
  map(sequence(offsetY, offsetX), swapped),
  shortPosition,
);
