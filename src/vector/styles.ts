import { quote } from "../base/failure.ts";
import type { Declared } from "../css/svg_styles.ts";
import { type Element, SVG } from "../model/element.ts";
import type { FontStyle } from "../model/font.ts";
import { fontLonghands, variantFeatures } from "./font_values.ts";
import { INHERITED, type Inherited, NOT_INHERITED, type Own, type Property } from "./properties.ts";
import { POINTS_PER_PIXEL } from "./values.ts";

/** What an element has from its parent is kept apart, so that most elements share it. */
export interface SvgStyle {
  inherited: Inherited;
  own: Own;
  variables?: Declared["variables"];
}

const PROPERTIES = new Map<string, Property<unknown>>(Object.entries({ ...INHERITED, ...NOT_INHERITED }));
/** They would change what is drawn, so they are warned about. */
const UNSUPPORTED = ["d", "mask-image", "backdrop-filter", "translate", "rotate", "scale", "offset-path"];
const FIRST = ["color", "font-size"];
const MARKERS = ["marker-start", "marker-mid", "marker-end"];
/** On these, `x` and `y` are lists. */
const TEXT_ELEMENTS = ["text", "tspan"];
/** Editors write these where they have no value to give, and browsers pass over them. */
const MEANS_NOTHING = /^(none|null|undefined|auto|inherit|initial|unset|revert)$/;

function initialValues<T>(table: Record<string, Property<unknown>>): T {
  return Object.fromEntries(Object.entries(table).map(([name, { initial }]) => [name, initial])) as T;
}

export const INITIAL: SvgStyle = {
  inherited: initialValues(INHERITED),
  own: initialValues(NOT_INHERITED),
};

/** An element's presentation attributes and then its declarations, so that a later one wins where it can be read. */
export function specifiedValues({ attrs, tagName, namespaceURI }: Element, declared: Map<string, string>): string[][] {
  const values: string[][] = [];
  for (const { name, value, prefix } of attrs) {
    if (name === "lang") values.push([name, value]);
    else if (prefix === "xml" && name === "space") {
      values.push(["white-space", value === "preserve" ? "pre" : "normal"]);
    } else if (namespaceURI !== SVG || (name.length === 1 && TEXT_ELEMENTS.includes(tagName))) continue;
    else if (PROPERTIES.has(name) && value.trim() && !value.includes("var(")) values.push([name, value.trim()]);
  }
  for (const [name, value] of declared) {
    if (name === "font") values.push(...fontLonghands(value) ?? [[name, value]]);
    else if (name === "marker") values.push(...MARKERS.map((each) => [each, value]));
    else if (name === "background") values.push(["background-color", value === "none" ? "transparent" : value]);
    else if (name === "text-decoration-line") values.push(["text-decoration", value]);
    else if (PROPERTIES.has(name) || UNSUPPORTED.includes(name)) values.push([name, value]);
  }
  return values.sort(([a], [b]) => Number(FIRST.includes(b)) - Number(FIRST.includes(a)));
}

export function computeStyle(specified: string[][], parent: SvgStyle, warn: (message: string) => void): SvgStyle {
  let [inherited, own] = [parent.inherited, INITIAL.own];
  for (const [name, text] of specified) {
    const isInherited = name in INHERITED;
    const basis = FIRST.includes(name) || name === "font-weight" ? parent.inherited : inherited;
    const value = text === "inherit" || (isInherited && text === "unset")
      ? Reflect.get(isInherited ? parent.inherited : parent.own, name)
      : text === "initial" || text === "unset"
      ? PROPERTIES.get(name)?.initial
      : PROPERTIES.get(name)?.read(text, basis);
    if (value === undefined) {
      if (!MEANS_NOTHING.test(text)) warn(`${name}: ${quote(text)} is not supported`);
    } else if (!isInherited) Reflect.set(own === INITIAL.own ? own = { ...own } : own, name, value);
    else Reflect.set(inherited === parent.inherited ? inherited = { ...inherited } : inherited, name, value);
  }
  return { inherited, own };
}

const fontStyles = new WeakMap<Inherited, FontStyle>();

export function fontStyleOf(style: Inherited): FontStyle {
  if (!fontStyles.has(style)) {
    const variants = ["", "-caps", "-numeric", "-ligatures"] as const;
    const features = variants.flatMap((kind) => variantFeatures(style[`font-variant${kind}`]));
    if (style["font-kerning"] === "none") features.push("kern=0");
    fontStyles.set(style, {
      fontFamily: style["font-family"],
      fontSize: style["font-size"] * POINTS_PER_PIXEL,
      fontWeight: style["font-weight"],
      fontStyle: style["font-style"],
      fontStretch: style["font-stretch"],
      fontFeatures: [...features, style["font-feature-settings"]].filter(Boolean).join(),
      fontVariations: style["font-variation-settings"],
      language: style.lang,
      letterSpacing: style["letter-spacing"],
    });
  }
  return fontStyles.get(style)!;
}

/** The style around an inline drawing. */
export function pageStyle(page: FontStyle & { color: string }): SvgStyle {
  const inherited: Inherited = {
    ...INITIAL.inherited,
    "color": page.color,
    "font-family": page.fontFamily,
    "font-size": page.fontSize / POINTS_PER_PIXEL,
    "font-weight": page.fontWeight,
    "font-style": page.fontStyle === "normal" ? "normal" : "italic",
    "font-stretch": page.fontStretch,
    "font-feature-settings": page.fontFeatures,
    "font-variation-settings": page.fontVariations,
    "letter-spacing": (page.letterSpacing ?? 0) / POINTS_PER_PIXEL,
    "lang": page.language,
  };
  return { inherited, own: INITIAL.own };
}
