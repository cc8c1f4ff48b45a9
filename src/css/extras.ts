// What the cascade keeps beside a style: the longhands that a style holds only in combination.
import { type Decoration, INITIAL_STYLE, type Style, type Transform } from "../model/computed_style.ts";
import type { Variables } from "./variables.ts";

export const CURRENT_COLOR = "currentcolor";
export const MEDIUM_BORDER = 2.25;

const INHERITED_EXTRAS = {
  variables: undefined as Variables | undefined,
  /** The font size as a multiple of `medium`, while it still derives from a keyword; else 0. */
  fontScale: 1,
  /** Each holds OpenType features, as `fontFeatures` does. */
  fontKerning: "",
  fontVariantLigatures: "",
  fontVariantCaps: "",
  fontVariantNumeric: "",
  fontVariantPosition: "",
  fontVariantEastAsian: "",
  fontVariantAlternates: "",
  fontFeatureSettings: "",
  ownWordBreak: "normal" as Style["wordBreak"] | "break-word",
  ownOverflowWrap: "normal" as Style["overflowWrap"],
};

export const OWN_EXTRAS = {
  textDecorationLine: [] as Decoration["line"][],
  textDecorationStyle: "solid" as Decoration["style"],
  textDecorationColor: CURRENT_COLOR,
  textDecorationThickness: "auto" as Decoration["thickness"],
  translate: [] as Transform[],
  rotate: [] as Transform[],
  scale: [] as Transform[],
  transformList: [] as Transform[],
  animationName: [] as string[],
  animationIterationCount: [1],
  animationDirection: ["normal"],
  animationFillMode: ["none"],
  isMarker: false,
  isSticky: false,
  /** Whether its children are flex or grid items, which under `display: contents` its parent decides. */
  holdsItems: false,
  /** The properties that are `currentcolor`, which is what `inherit` gets. */
  currentColors: [] as string[],
};

export type Extras = typeof INHERITED_EXTRAS & typeof OWN_EXTRAS;
export type Values = { -readonly [K in keyof Style]: Style[K] } & Extras;
export type Key = keyof Values;
/** A style while it is being computed. */
export type OpenStyle = Pick<Values, keyof Style>;

export const INITIAL_EXTRAS: Extras = { ...INHERITED_EXTRAS, ...OWN_EXTRAS };

/** Each line's width, style and colour. */
export const LINES = (["borderTop", "borderRight", "borderBottom", "borderLeft", "outline", "columnRule"] as const)
  .map((line) => [`${line}Width`, `${line}Style`, `${line}Color`] as const);

/** The initial values as they are specified, before the rules of adjust_style.ts. */
export const UNADJUSTED_STYLE: OpenStyle = { ...INITIAL_STYLE };
for (const [width, , color] of LINES) {
  UNADJUSTED_STYLE[width] = MEDIUM_BORDER;
  UNADJUSTED_STYLE[color] = CURRENT_COLOR;
}

export function extrasOf(style: Style): Extras {
  return style.extras as Extras | undefined ?? INITIAL_EXTRAS;
}
