import { quote } from "../base/failure.ts";
import { type Element, SVG } from "../model/element.ts";
import type { FontStyle } from "../model/font.ts";
import { fontLonghands, variantFeatures } from "./font_values.ts";
import { INHERITED, type Inherited, NOT_INHERITED, type Own, type Property } from "./properties.ts";
import { POINTS_PER_PIXEL } from "./values.ts";

/** What an element has from its parent is kept apart, so that most elements share it. */
export interface SvgStyle {
  inherited: Inherited;
  own: Own;
}

const PROPERTIES = new Map<string, Property<unknown>>(Object.entries({ ...INHERITED, ...NOT_INHERITED }));
const FIRST = ["color", "font-size"];
const MARKERS = ["marker-start", "marker-mid", "marker-end"];
/** On these, `x` and `y` are lists. */
const TEXT_ELEMENTS = ["text", "tspan"];
/** Bounds what variables that refer to each other can grow to. */
const LONGEST_VALUE = 10_000;

function initialValues<T>(table: Record<string, Property<unknown>>): T {
  return Object.fromEntries(Object.entries(table).map(([name, { initial }]) => [name, initial])) as T;
}

export const INITIAL: SvgStyle = {
  inherited: { ...initialValues<Inherited>(INHERITED), variables: {} },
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
    else if (PROPERTIES.has(name) && value.trim()) values.push([name, value.trim()]);
  }
  for (const [name, value] of declared) {
    if (name === "font") values.push(...fontLonghands(value) ?? [[name, value]]);
    else if (name === "marker") values.push(...MARKERS.map((each) => [each, value]));
    else if (name === "background") values.push(["background-color", value === "none" ? "transparent" : value]);
    else if (name === "text-decoration-line") values.push(["text-decoration", value]);
    else if (PROPERTIES.has(name) || name.startsWith("--")) values.push([name, value]);
  }
  const rank = ([name]: string[]): number => name.startsWith("--") ? 0 : FIRST.includes(name) ? 1 : 2;
  return values.sort((a, b) => rank(a) - rank(b));
}

export function computeStyle(specified: string[][], parent: SvgStyle, warn: (message: string) => void): SvgStyle {
  const style = { inherited: parent.inherited, own: INITIAL.own };
  const set = (part: keyof SvgStyle, name: string, value: unknown): void => {
    if (style[part] === parent.inherited || style[part] === INITIAL.own) {
      Object.assign(style, { [part]: { ...style[part] } });
    }
    (style[part] as Record<string, unknown>)[name] = value;
  };
  for (const [name, written] of specified) {
    const { variables } = style.inherited;
    const text = written.includes("var(") ? substitute(written, variables) : written;
    if (name === "lang") set("inherited", "language", text);
    else if (name.startsWith("--")) set("inherited", "variables", { ...variables, [name]: text });
    else {
      const [part, property] = [name in INHERITED ? "inherited" as const : "own" as const, PROPERTIES.get(name)];
      const inherits = text === "inherit" || (part === "inherited" && (text === "unset" || text === ""));
      const value = inherits
        ? (parent[part] as Record<string, unknown>)[name]
        : ["initial", "unset", ""].includes(text)
        ? property?.initial
        : property?.read(text, FIRST.includes(name) || name === "font-weight" ? parent.inherited : style.inherited);
      if (value !== undefined) set(part, name, value);
      else if (!inherits && text !== "none") warn(`${name}: ${quote(text)} is not supported`);
    }
  }
  return style;
}

/** A sheet's own `var()` is gone by now; an attribute's is not. */
function substitute(text: string, variables: Record<string, string>): string {
  return text.slice(0, LONGEST_VALUE).replace(
    /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g,
    (_, name, fallback = "") => variables[name] ?? fallback,
  ).slice(0, LONGEST_VALUE).trim();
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
      language: style.language,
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
    "language": page.language,
  };
  return { inherited, own: INITIAL.own };
}
