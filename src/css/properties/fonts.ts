// CSS Fonts 4.
import { INHERITED } from "../../model/computed_style.ts";
import { extrasOf, type Key } from "../extras.ts";
import {
  angle,
  clamp,
  fontRelative,
  integerFrom,
  number,
  positiveLengthPercentage,
  positiveNumber,
  positivePercentage,
} from "../values/numbers.ts";
import {
  after,
  anyOrder,
  customIdent,
  keyword,
  map,
  named,
  oneOf,
  optional,
  type Reader,
  repeated,
  separated,
  sequence,
  single,
  string,
} from "../values/reader.ts";
import { PX } from "../values/units.ts";
import { longhand, longhands, type Properties, type Settings } from "./property.ts";

const GENERIC = /^(?:(?:ui-)?(?:serif|sans-serif|monospace)|cursive|fantasy|system-ui|ui-rounded|math|emoji)$/i;

export const familyName: Reader<string> = oneOf(
  string,
  map(repeated(customIdent()), (words) => words.join(" ").replace(GENERIC, (name) => name.toLowerCase())),
);
const fontFamily = separated(familyName);

/** In pixels, where `medium` is 16. */
const sizeKeyword = named({
  "xx-small": 9,
  "x-small": 10,
  small: 13,
  medium: 16,
  large: 18,
  "x-large": 24,
  "xx-large": 32,
  "xxx-large": 48,
});
const sizeFactor = oneOf(
  named({ larger: 1.2, smaller: 1 / 1.2 }),
  single(({ kind, lower, number }) =>
    kind !== "number" || number < 0 ? undefined : lower === "em" ? number : lower === "%" ? number / 100 : undefined
  ),
);
/** As in browsers. */
const LARGEST_FONT = 10_000 * PX;

const fontSize: Reader<Settings> = oneOf(
  map(sizeKeyword, (pixels) => ({ fontSize: pixels * PX, fontScale: pixels * PX / INHERITED.fontSize })),
  map(sizeFactor, (factor, context) => {
    const { parent } = context.surroundings();
    const fontSize = Math.min(parent.fontSize * factor, LARGEST_FONT);
    return { fontSize, fontScale: fontSize < LARGEST_FONT ? extrasOf(parent).fontScale * factor : 0 };
  }),
  map(fontRelative(positiveLengthPercentage), (size) => ({ fontSize: Math.min(size, LARGEST_FONT), fontScale: 0 })),
);

export const absoluteWeight = oneOf(
  named({ normal: 400, bold: 700 }),
  map(number, (weight) => weight === clamp(weight, 1, 1000) ? weight : undefined),
);
const fontWeight = oneOf(
  absoluteWeight,
  map(keyword("bolder", "lighter"), (change, context) => {
    const weight = context.surroundings().parent.fontWeight;
    if (change === "bolder") return weight < 350 ? 400 : weight < 550 ? 700 : Math.max(weight, 900);
    return weight < 550 ? Math.min(weight, 100) : weight < 750 ? 400 : 700;
  }),
);

export const fontStyle = oneOf(
  keyword("normal", "italic"),
  map(
    after("oblique", optional(map(repeated(angle, 2), (angles) => angles.some(Boolean)))),
    (slants) => slants === false ? "normal" as const : "oblique" as const,
  ),
);

const stretchKeyword = named({
  "ultra-condensed": 50,
  "extra-condensed": 62.5,
  condensed: 75,
  "semi-condensed": 87.5,
  normal: 100,
  "semi-expanded": 112.5,
  expanded: 125,
  "extra-expanded": 150,
  "ultra-expanded": 200,
});
export const fontStretch = oneOf(stretchKeyword, positivePercentage);

const lineHeight = oneOf(
  keyword("normal"),
  map(positiveNumber, (factor) => ({ factor })),
  fontRelative(positiveLengthPercentage),
);

const normal = named({ normal: "" });

function tagged(value: Reader<number>): Reader<string> {
  const tag = map(string, (text) => /^[\w ]{4}$/.test(text) ? text : undefined);
  return oneOf(normal, map(separated(sequence(tag, value)), (all) => all.map((each) => each.join("=")).join()));
}

export const featureSettings = tagged(
  map(optional(oneOf(integerFrom(0), named({ on: 1, off: 0 }))), (value) => value ?? 1),
);

/** At most one keyword of each group. */
function features(...groups: Record<string, string>[]): Reader<string> {
  const readers = Object.fromEntries(groups.map((group, at) => [at, named(group)]));
  return map(anyOrder(readers), (chosen) => Object.values(chosen).join());
}

const NO_LIGATURES = "liga=0,clig=0,dlig=0,hlig=0,calt=0";
const VARIANTS = {
  fontVariantLigatures: features(
    { "common-ligatures": "liga=1,clig=1", "no-common-ligatures": "liga=0,clig=0" },
    { "discretionary-ligatures": "dlig=1", "no-discretionary-ligatures": "dlig=0" },
    { "historical-ligatures": "hlig=1", "no-historical-ligatures": "hlig=0" },
    { contextual: "calt=1", "no-contextual": "calt=0" },
  ),
  fontVariantCaps: features({
    "small-caps": "smcp=1",
    "all-small-caps": "smcp=1,c2sc=1",
    "petite-caps": "pcap=1",
    "all-petite-caps": "pcap=1,c2pc=1",
    unicase: "unic=1",
    "titling-caps": "titl=1",
  }),
  fontVariantNumeric: features(
    { "lining-nums": "lnum=1", "oldstyle-nums": "onum=1" },
    { "proportional-nums": "pnum=1", "tabular-nums": "tnum=1" },
    { "diagonal-fractions": "frac=1", "stacked-fractions": "afrc=1" },
    { ordinal: "ordn=1" },
    { "slashed-zero": "zero=1" },
  ),
  fontVariantPosition: features({ sub: "subs=1", super: "sups=1" }),
  fontVariantEastAsian: features(
    { jis78: "jp78=1", jis83: "jp83=1", jis90: "jp90=1", jis04: "jp04=1", simplified: "smpl=1", traditional: "trad=1" },
    { "full-width": "fwid=1", "proportional-width": "pwid=1" },
    { ruby: "ruby=1" },
  ),
  fontVariantAlternates: features({ "historical-forms": "hist=1" }),
};
const VARIANT_KEYS = Object.keys(VARIANTS) as (keyof typeof VARIANTS)[];

/** Those that together make `fontFeatures`, the strongest last. */
export const FEATURE_KEYS = ["fontKerning", ...VARIANT_KEYS, "fontFeatureSettings"] as const;

const fontPrefix = map(
  repeated(
    oneOf(
      named<Settings>({ normal: {}, "small-caps": { fontVariantCaps: "smcp=1" } }),
      map(fontStyle, (fontStyle): Settings => ({ fontStyle })),
      map(fontWeight, (fontWeight): Settings => ({ fontWeight })),
      map(stretchKeyword, (fontStretch): Settings => ({ fontStretch })),
    ),
    4,
  ),
  (parts): Settings | undefined => {
    const keys = parts.flatMap(Object.keys);
    return new Set(keys).size === keys.length ? Object.assign({}, ...parts) : undefined;
  },
);

const font: Reader<Settings> = oneOf(
  map(
    sequence(optional(fontPrefix), fontSize, optional(after("/", lineHeight)), fontFamily),
    ([prefix, size, lineHeight, fontFamily]) => ({ ...prefix, ...size, lineHeight, fontFamily }),
  ),
  map(
    keyword("caption", "icon", "menu", "message-box", "small-caption", "status-bar"),
    () => ({ fontFamily: ["system-ui"], fontSize: 10, fontScale: 0 }),
  ),
);
const SIZE_KEYS: Key[] = ["fontSize", "fontScale"];

export const FONTS: Properties = {
  ...longhands({
    ...Object.fromEntries(VARIANT_KEYS.map((key) => [key, oneOf(normal, VARIANTS[key])])),
    fontVariantLigatures: oneOf(normal, named({ none: NO_LIGATURES }), VARIANTS.fontVariantLigatures),
    fontFamily,
    fontWeight,
    fontStyle,
    fontStretch,
    lineHeight,
    fontKerning: named({ auto: "", normal: "kern=1", none: "kern=0" }),
    fontFeatureSettings: featureSettings,
  }),
  "font-size": { keys: SIZE_KEYS, read: fontSize },
  "font-width": longhand("fontStretch", fontStretch),
  "font-variation-settings": longhand("fontVariations", tagged(number)),
  "font-variant": {
    keys: VARIANT_KEYS,
    read: oneOf(named<Settings>({ normal: {}, none: { fontVariantLigatures: NO_LIGATURES } }), anyOrder(VARIANTS)),
  },
  font: {
    keys: [
      ...SIZE_KEYS,
      "fontFamily",
      "fontWeight",
      "fontStyle",
      "fontStretch",
      "lineHeight",
      "fontVariations",
      ...FEATURE_KEYS,
    ],
    read: font,
  },
};
