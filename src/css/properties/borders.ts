import { type Length, percent, type Radius } from "../../model/computed_style.ts";
import { type Key, MEDIUM_BORDER } from "../extras.ts";
import { colorOrCurrent } from "../values/color.ts";
import { imageOrNone } from "../values/image.ts";
import {
  length,
  positiveLength,
  positiveLengthPercentage,
  positiveNumber,
  positivePercentage,
} from "../values/numbers.ts";
import {
  after,
  anyOrder,
  delim,
  fourSides,
  keyword,
  map,
  named,
  oneOf,
  optional,
  pair,
  type Reader,
  sequence,
} from "../values/reader.ts";
import { PX } from "../values/units.ts";
import {
  inOrder,
  logical,
  longhand,
  longhands,
  type Properties,
  type Property,
  type Settings,
  sided,
  SIDES,
  unordered,
} from "./property.ts";

type Side = typeof SIDES[number];

const lineWidth = oneOf(positiveLength, named({ thin: PX, medium: MEDIUM_BORDER, thick: 5 * PX }));
const visibleStyle = keyword("solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset");
const lineStyle = oneOf(keyword("none", "hidden"), visibleStyle);
const line = anyOrder({ Width: lineWidth, Style: lineStyle, Color: colorOrCurrent });

function border(sides: readonly Side[], alsoResets: readonly Key[] = []): Property {
  const parts = sides.flatMap((side) =>
    (["Width", "Style", "Color"] as const).map((part) => ({ key: `border${side}${part}` as const, part }))
  );
  return {
    keys: [...parts.map(({ key }) => key), ...alsoResets],
    read: map(line, (values) => Object.fromEntries(parts.map(({ key, part }) => [key, values[part]]))),
  };
}

const radius: Reader<Radius> = pair(positiveLengthPercentage);
export const radii = map(
  sequence(fourSides(positiveLengthPercentage), optional(after("/", fourSides(positiveLengthPercentage)))),
  ([across, down]) => across.map((x, corner): Radius => [x, down?.[corner] ?? x]),
);

const factor = map(positiveNumber, (factor) => ({ factor }));
const IMAGE = {
  borderImageSource: imageOrNone,
  borderImageSlice: map(
    anyOrder({
      sides: fourSides<Length>(oneOf(positiveNumber, map(positivePercentage, percent))),
      fill: keyword("fill"),
    }),
    ({ sides, fill }) => sides && { sides, fill: fill !== undefined },
  ),
  borderImageWidth: fourSides(oneOf(factor, positiveLengthPercentage, keyword("auto"))),
  borderImageOutset: fourSides(oneOf(factor, positiveLength)),
  borderImageRepeat: pair(keyword("stretch", "repeat", "round", "space")),
};
const IMAGE_KEYS = Object.keys(IMAGE) as Key[];
const imageExtents = oneOf(
  sequence(after("/", optional(IMAGE.borderImageWidth)), after("/", IMAGE.borderImageOutset)),
  map(sequence(delim("/"), IMAGE.borderImageWidth), ([, width]) => [width, null] as const),
);
const borderImage = map(
  anyOrder({
    source: imageOrNone,
    cut: sequence(IMAGE.borderImageSlice, optional(imageExtents)),
    repeat: IMAGE.borderImageRepeat,
  }),
  ({ source, cut, repeat }): Settings => ({
    borderImageSource: source,
    borderImageSlice: cut?.[0],
    borderImageWidth: cut?.[1]?.[0],
    borderImageOutset: cut?.[1]?.[1],
    borderImageRepeat: repeat,
  }),
);

const OUTLINE = {
  outlineWidth: lineWidth,
  outlineStyle: oneOf(keyword("none"), visibleStyle, named({ auto: "solid" })),
  outlineColor: oneOf(colorOrCurrent, named({ invert: null })),
};
const COLUMN_RULE = { columnRuleWidth: lineWidth, columnRuleStyle: lineStyle, columnRuleColor: colorOrCurrent };

export const BORDERS: Properties = {
  ...sided("border-*-width", SIDES.map((side) => `border${side}Width` as const), lineWidth),
  ...sided("border-*-style", SIDES.map((side) => `border${side}Style` as const), lineStyle),
  ...sided("border-*-color", SIDES.map((side) => `border${side}Color` as const), colorOrCurrent),
  ...Object.fromEntries(SIDES.map((side) => [`border-${side.toLowerCase()}`, border([side])])),
  border: border(SIDES, IMAGE_KEYS),
  "border-block": border(["Top", "Bottom"]),
  "border-block-start": border(["Top"]),
  "border-block-end": border(["Bottom"]),
  "border-inline": border(["Left", "Right"]),
  "border-inline-start": logical(border(["Left"])),
  "border-inline-end": logical(border(["Right"])),
  ...longhands({
    borderTopLeftRadius: radius,
    borderTopRightRadius: radius,
    borderBottomRightRadius: radius,
    borderBottomLeftRadius: radius,
    ...IMAGE,
    ...OUTLINE,
    outlineOffset: length,
    ...COLUMN_RULE,
    boxDecorationBreak: keyword("slice", "clone"),
  }),
  "border-radius": inOrder([
    "borderTopLeftRadius",
    "borderTopRightRadius",
    "borderBottomRightRadius",
    "borderBottomLeftRadius",
  ], radii),
  "border-start-start-radius": logical(longhand("borderTopLeftRadius", radius)),
  "border-start-end-radius": logical(longhand("borderTopRightRadius", radius)),
  "border-end-end-radius": logical(longhand("borderBottomRightRadius", radius)),
  "border-end-start-radius": logical(longhand("borderBottomLeftRadius", radius)),
  "border-image": { keys: IMAGE_KEYS, read: borderImage },
  outline: unordered(OUTLINE),
  "column-rule": unordered(COLUMN_RULE),
};
