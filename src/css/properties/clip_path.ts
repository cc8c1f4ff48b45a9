// `clip-path` with the basic shapes of CSS Shapes 1, 3.1.
import { type BasicShape, percent, type Position, type Radius } from "../../model/computed_style.ts";
import { lengthPercentage, positiveLengthPercentage } from "../values/numbers.ts";
import { MIDDLE, position } from "../values/position.ts";
import {
  after,
  anyOrder,
  call,
  delim,
  fourSides,
  keyword,
  map,
  named,
  oneOf,
  optional,
  type Reader,
  separated,
  sequence,
} from "../values/reader.ts";
import { radii } from "./borders.ts";
import { longhand, type Properties } from "./property.ts";

const CENTER: Position = [MIDDLE, MIDDLE];
const SQUARE: Radius[] = Array(4).fill([percent(0), percent(0)]);

const radius = oneOf(keyword("closest-side", "farthest-side"), positiveLengthPercentage);
const centre = map(optional(after("at", position)), (at) => at ?? CENTER);

const shape: Reader<BasicShape> = oneOf(
  map(
    call("inset", sequence(fourSides(lengthPercentage), optional(after("round", radii)))),
    ([sides, radii]): BasicShape => ({ kind: "inset", sides, radii: radii ?? SQUARE }),
  ),
  map(
    call("circle", sequence(optional(radius), centre)),
    ([radius, at]): BasicShape => ({ kind: "ellipse", radii: [radius ?? "closest-side"], at }),
  ),
  map(
    call("ellipse", sequence(optional(sequence(radius, radius)), centre)),
    ([radii, at]): BasicShape => ({ kind: "ellipse", radii: radii ?? ["closest-side", "closest-side"], at }),
  ),
  map(
    call(
      "polygon",
      sequence(
        optional(sequence(keyword("nonzero", "evenodd"), delim(","))),
        separated(sequence(lengthPercentage, lengthPercentage)),
      ),
    ),
    ([rule, points]): BasicShape => ({ kind: "polygon", points, evenOdd: rule?.[0] === "evenodd" }),
  ),
);

const clipPath = map(
  anyOrder({ shape, area: keyword("border-box", "padding-box", "content-box") }),
  ({ shape, area = "border-box" }) => ({ shape, area }),
);

export const CLIP_PATH: Properties = { "clip-path": longhand("clipPath", oneOf(named({ none: null }), clipPath)) };
