// Colour, shadows, compositing and transforms.
import type { Position, Shadow, Transform } from "../../model/computed_style.ts";
import { color, colorOrCurrent } from "../values/color.ts";
import { angle, clamp, length, lengthPercentage, number, numberOrPercentage } from "../values/numbers.ts";
import { shortPosition } from "../values/position.ts";
import {
  after,
  anyOrder,
  call,
  keyword,
  map,
  noneOr,
  oneOf,
  optional,
  type Reader,
  repeated,
  separated,
  sequence,
} from "../values/reader.ts";
import { PX } from "../values/units.ts";
import { longhand, longhands, type Properties } from "./property.ts";

function shadows(ofBox: boolean): Reader<Shadow[]> {
  const parts = anyOrder({ lengths: repeated(length, ofBox ? 4 : 3), color, inset: keyword("inset") });
  return noneOr(separated(map(parts, ({ lengths = [], color, inset }, context): Shadow | undefined => {
    const [x, y, blur = 0, spread = 0] = lengths;
    if (y === undefined || blur < 0 || (inset && !ofBox)) return undefined;
    return { x, y, blur, spread, color: color ?? context.surroundings().style.color, inset: inset !== undefined };
  })));
}

const moved = (...translate: Position): Transform => ({ translate });
const scaled = (x: number, y: number): Transform => ({ matrix: [x, 0, 0, y, 0, 0] });
const skewed = (x: number, y: number): Transform => ({ matrix: [1, Math.tan(y), Math.tan(x), 1, 0, 0] });
const turned = (by: number): Transform => ({ matrix: [Math.cos(by), Math.sin(by), -Math.sin(by), Math.cos(by), 0, 0] });

function upToTwo<T>(reader: Reader<T>): Reader<[T, T | null]> {
  return sequence(reader, optional(after(",", reader)));
}

/** Without perspective, depth changes nothing on paper. */
const transformFunction: Reader<Transform> = oneOf(
  map(call("translate", upToTwo(lengthPercentage)), ([x, y]) => moved(x, y ?? 0)),
  map(call("translatex", lengthPercentage), (x) => moved(x, 0)),
  map(call("translatey", lengthPercentage), (y) => moved(0, y)),
  map(call("translatez", length), () => moved(0, 0)),
  map(
    call("translate3d", sequence(lengthPercentage, after(",", lengthPercentage), after(",", length))),
    ([x, y]) => moved(x, y),
  ),
  map(call("scale", upToTwo(numberOrPercentage)), ([x, y]) => scaled(x, y ?? x)),
  map(call("scalex", numberOrPercentage), (x) => scaled(x, 1)),
  map(call("scaley", numberOrPercentage), (y) => scaled(1, y)),
  map(call("scale3d", separated(numberOrPercentage)), (all) => all.length === 3 ? scaled(all[0], all[1]) : undefined),
  map(oneOf(call("rotate", angle), call("rotatez", angle)), turned),
  map(call("rotatex", angle), (by) => scaled(1, Math.cos(by))),
  map(call("rotatey", angle), (by) => scaled(Math.cos(by), 1)),
  map(call("skew", upToTwo(angle)), ([x, y]) => skewed(x, y ?? 0)),
  map(call("skewx", angle), (x) => skewed(x, 0)),
  map(call("skewy", angle), (y) => skewed(0, y)),
  map(
    call("matrix", separated(number)),
    (all) => all.length === 6 ? { matrix: all.map((each, at) => at < 4 ? each : each * PX) } : undefined,
  ),
);

export const EFFECTS: Properties = {
  ...longhands({
    color,
    accentColor: oneOf(keyword("auto"), color),
    opacity: map(numberOrPercentage, (opacity) => clamp(opacity, 0, 1)),
    mixBlendMode: oneOf(
      keyword("normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn"),
      keyword("hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity"),
    ),
    isolation: keyword("auto", "isolate"),
    boxShadow: shadows(true),
    textShadow: shadows(false),
    transformOrigin: map(sequence(shortPosition, optional(length)), ([origin]) => origin),
    translate: noneOr(map(repeated(lengthPercentage, 3), ([x, y = 0]) => [moved(x, y)])),
    rotate: noneOr(map(anyOrder({ by: angle, axis: keyword("z") }), ({ by }) => by === undefined ? by : [turned(by)])),
    scale: noneOr(map(repeated(numberOrPercentage, 3), ([x, y = x]) => [scaled(x, y)])),
  }),
  "-webkit-text-fill-color": longhand("textFillColor", colorOrCurrent),
  transform: longhand("transformList", noneOr(repeated(transformFunction))),
};
