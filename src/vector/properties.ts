// The properties that drawing reads, with their initial values. A reader gives undefined for a value that it cannot use.
import { colorFrom } from "../css/svg_styles.ts";
import { IDENTITY } from "../model/box.ts";
import { type Length, percent, resolve, TRANSPARENT } from "../model/computed_style.ts";
import type { Color } from "../model/style.ts";
import { familiesFrom, featuresFrom, fontSizeFrom, stretchFrom, weightFrom } from "./font_values.ts";
import { fractionFrom, lengthFrom, lengthsFrom, transformFrom, urlFrom, wordsOf } from "./values.ts";

/** What a value is read against: the element's own colour and font size, once they are known, and its parent's weight. */
interface Basis {
  color: Color;
  "font-size": number;
  "font-weight": number;
}

type Read<T> = (text: string, basis: Basis) => T | undefined;

export interface Property<T> {
  initial: T;
  read: Read<T>;
}

/** `color` is a colour, `none`, `currentcolor`, `context-fill` or `context-stroke`; with a `url`, it is the fallback. */
export interface PaintValue {
  url?: string;
  color: string | undefined;
}

const BLACK = "#000000";
const REMEMBERED_COLORS = 1000;
const EDGES = new Map(Object.entries({ left: 0, top: 0, center: 50, right: 100, bottom: 100 }));

function property<T>(initial: T, read: Read<NoInfer<T>>): Property<T> {
  return { initial, read };
}

/** The first is the initial one. */
function keyword<const T extends string>(...words: T[]): Property<T> {
  return property<T>(words[0], (text) => words.find((word) => word.toLowerCase() === text.toLowerCase()));
}

/** A chart names the same few colours thousands of times. */
const colors = new Map<string, Color | undefined>();

function color(text: string, basis: Basis): Color | undefined {
  const key = basis.color + text;
  if (colors.size > REMEMBERED_COLORS) colors.clear();
  // A colour may be followed by an ICC colour, for which it stands in.
  if (!colors.has(key)) colors.set(key, colorFrom(text.replace(/\sicc-color\(.*/s, ""), basis.color));
  return colors.get(key);
}

const length: Read<Length> = (text, basis) => lengthFrom(text, basis["font-size"]);
const asText: Read<string> = (text) => text;

function paint(text: string, basis: Basis): PaintValue | undefined {
  const [url, rest] = urlFrom(text) ?? [undefined, text];
  const own = /^(none|currentcolor|context-(fill|stroke))$/i.test(rest) ? rest.toLowerCase() : color(rest, basis);
  return url === undefined && !own ? undefined : { url, color: own };
}

function absolute(text: string, basis: Basis): number | undefined {
  const value = text === "normal" ? 0 : length(text, basis);
  return value && resolve(value, basis["font-size"]);
}

function origin(text: string, basis: Basis): Length[] | undefined {
  const [first, second = "center"] = wordsOf(text);
  const words = /top|bottom/.test(first) || /left|right/.test(second) ? [second, first] : [first, second];
  const [x, y] = words.map((word) => EDGES.has(word) ? percent(EDGES.get(word)!) : length(word, basis));
  return x === undefined || y === undefined ? undefined : [x, y];
}

const OPACITY = property(1, (text) => {
  const fraction = fractionFrom(text);
  return fraction && Math.min(1, Math.max(0, fraction));
});
/** The URL, or nothing. */
const REFERENCE = property("", (text) => text === "none" ? "" : urlFrom(text)?.[0]);
const FILL_RULE = keyword("nonzero", "evenodd");
const GEOMETRY = property<Length | "auto">("auto", (text, basis) => text === "auto" ? text : length(text, basis));
const BASELINE = keyword(
  ...["auto", "alphabetic", "baseline", "middle", "central", "hanging", "mathematical", "ideographic"] as const,
  ...["text-before-edge", "before-edge", "text-top", "text-after-edge", "after-edge", "text-bottom"] as const,
);

/** Those that others are read against come first. */
export const INHERITED = {
  "color": property(BLACK, color),
  "font-size": property(16, (text, basis) => fontSizeFrom(text, basis["font-size"])),
  "font-weight": property(400, (text, basis) => weightFrom(text, basis["font-weight"])),
  "font-family": property(["serif"], familiesFrom),
  "font-style": property<"normal" | "italic">(
    "normal",
    (text) => text === "normal" ? text : /^(italic|oblique)/.test(text) ? "italic" : undefined,
  ),
  "font-stretch": property(100, stretchFrom),
  "font-variant": property("", asText),
  "font-variant-caps": property("", asText),
  "font-variant-numeric": property("", asText),
  "font-variant-ligatures": property("", asText),
  "font-kerning": keyword("auto", "normal", "none"),
  "font-feature-settings": property("", featuresFrom),
  "font-variation-settings": property("", featuresFrom),
  "lang": property<string | undefined>(undefined, asText),
  "letter-spacing": property(0, absolute),
  "word-spacing": property(0, absolute),
  "text-anchor": keyword("start", "middle", "end"),
  "text-transform": keyword("none", "uppercase", "lowercase", "capitalize"),
  "dominant-baseline": BASELINE,
  "direction": keyword("ltr", "rtl"),
  "writing-mode": keyword("horizontal-tb", "lr", "lr-tb", "rl", "rl-tb"),
  "white-space": keyword("normal", "nowrap", "pre", "pre-wrap", "pre-line", "break-spaces"),
  "text-align": keyword("start", "left", "center", "right", "end", "justify"),
  /** A factor of the font size, or a length. */
  "line-height": property<{ factor: number } | number>(0, (text, basis) => {
    const factor = text.endsWith("%") ? undefined : fractionFrom(text);
    return factor === undefined ? absolute(text, basis) : { factor };
  }),
  "visibility": keyword("visible", "hidden", "collapse"),
  "fill": property<PaintValue>({ color: BLACK }, paint),
  "fill-opacity": OPACITY,
  "fill-rule": FILL_RULE,
  "clip-rule": FILL_RULE,
  "stroke": property<PaintValue>({ color: "none" }, paint),
  "stroke-opacity": OPACITY,
  "stroke-width": property<Length>(1, length),
  "stroke-linecap": keyword("butt", "round", "square"),
  "stroke-linejoin": keyword("miter", "round", "bevel"),
  "stroke-miterlimit": property(4, (text) => Number(text) >= 0 ? Math.max(1, Number(text)) : undefined),
  "stroke-dasharray": property<Length[]>(
    [],
    (text, basis) => text === "none" ? [] : lengthsFrom(text, basis["font-size"]),
  ),
  "stroke-dashoffset": property<Length>(0, length),
  "paint-order": property(
    ["fill", "stroke", "markers"],
    (text) => [...new Set([...text.match(/fill|stroke|markers/g) ?? [], "fill", "stroke", "markers"])],
  ),
  "marker-start": REFERENCE,
  "marker-mid": REFERENCE,
  "marker-end": REFERENCE,
};

export const NOT_INHERITED = {
  "display": property("inline", asText),
  "overflow": keyword("hidden", "visible", "auto", "scroll", "clip"),
  "opacity": OPACITY,
  "mix-blend-mode": keyword(
    ...["normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn"] as const,
    ...["hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity"] as const,
  ),
  "transform": property(IDENTITY, transformFrom),
  "transform-origin": property<Length[] | undefined>(undefined, origin),
  "transform-box": keyword("view-box", "fill-box", "stroke-box", "content-box", "border-box"),
  "clip-path": REFERENCE,
  "mask": REFERENCE,
  "mask-type": keyword("luminance", "alpha"),
  "filter": property("none", asText),
  "text-shadow": keyword("none"),
  "vector-effect": keyword("none", "non-scaling-stroke"),
  "stop-color": property(BLACK, color),
  "stop-opacity": OPACITY,
  "flood-color": property(BLACK, color),
  "flood-opacity": OPACITY,
  "background-color": property(TRANSPARENT, color),
  "text-decoration": property("", asText),
  "alignment-baseline": BASELINE,
  "baseline-shift": property<number | "sub" | "super">(
    0,
    (text, basis) => text === "sub" || text === "super" ? text : text === "baseline" ? 0 : absolute(text, basis),
  ),
  "x": GEOMETRY,
  "y": GEOMETRY,
  "cx": GEOMETRY,
  "cy": GEOMETRY,
  "r": GEOMETRY,
  "rx": GEOMETRY,
  "ry": GEOMETRY,
  "width": GEOMETRY,
  "height": GEOMETRY,
};

type Values<Table> = { [Name in keyof Table]: Table[Name] extends Property<infer T> ? T : never };

export type Inherited = Values<typeof INHERITED>;
export type Own = Values<typeof NOT_INHERITED>;
