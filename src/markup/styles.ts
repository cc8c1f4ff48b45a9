// What an element's name, attributes and inline style say about its look. Style sheets are not read.
import type { Length, Marks } from "../model/blocks.ts";
import { parseColor } from "../model/color.ts";
import { type Align, ALIGNMENTS, type Color } from "../model/style.ts";
import { attribute, type Element } from "./dom.ts";

export type Declarations = Record<string, string | undefined>;

export const PAPER = "#ffffff";

const POINTS_PER_UNIT: Record<string, number> = {
  "": 0.75,
  px: 0.75,
  pt: 1,
  pc: 12,
  mm: 72 / 25.4,
  cm: 72 / 2.54,
  in: 72,
};
const NAMED_SIZES: Record<string, number> = {
  "x-small": 0.7,
  small: 0.85,
  smaller: 0.85,
  large: 1.2,
  larger: 1.2,
  "x-large": 1.5,
};
/** Attributes of old HTML, and the property that each stands for. */
const PRESENTATIONAL: Record<string, string> = {
  align: "text-align",
  valign: "vertical-align",
  bgcolor: "background",
  color: "color",
  dir: "direction",
  face: "font-family",
  width: "width",
  height: "height",
};
const BY_NAME: [names: string, marks: Marks][] = [
  ["b strong dt summary", { bold: true }],
  ["i em cite dfn var address", { italic: true }],
  ["u ins", { underline: true }],
  ["s del strike", { strike: true }],
  ["code kbd samp tt", { code: true }],
  ["sup", { script: "super" }],
  ["sub", { script: "sub" }],
  ["mark", { background: "#fff1a8" }],
  ["small", { size: { fraction: 0.85 } }],
  ["big", { size: { fraction: 1.2 } }],
];
const MARKS = new Map(BY_NAME.flatMap(([names, marks]) => names.split(" ").map((name) => [name, marks])));

export function declarationsOf(element: Element): Declarations {
  const declared: Declarations = Object.create(null);
  for (const { name } of element.attrs) {
    if (Object.hasOwn(PRESENTATIONAL, name)) {
      declared[PRESENTATIONAL[name]] = attribute(element, name)!.trim().toLowerCase();
    }
  }
  for (const declaration of attribute(element, "style")?.toLowerCase().split(";") ?? []) {
    const [property, value = ""] = declaration.split(":");
    declared[property.trim()] = value.replace("!important", "").trim();
  }
  return declared;
}

export function parseLength(text: string | undefined): Length | undefined {
  const [, amount, unit] = text?.match(/^(\d{1,6}(?:\.\d*)?|\.\d+) ?([a-z%]*)$/) ?? [];
  if (!(Number(amount) > 0)) return undefined;
  if (unit === "%") return { fraction: Number(amount) / 100 };
  return Object.hasOwn(POINTS_PER_UNIT, unit) ? { points: Number(amount) * POINTS_PER_UNIT[unit] } : undefined;
}

export function alignOf(declared: Declarations): Align | undefined {
  return ALIGNMENTS.find((align) => align === declared["text-align"]);
}

/** Of a gradient or a shorthand, its first colour: the text was coloured to be read on it. */
export function backgroundOf(declared: Declarations): Color | undefined {
  const value = declared["background-color"] ?? declared.background ?? declared["background-image"];
  if (value === undefined) return undefined;
  return parseColor(value) ?? value.match(/(?:rgba?|url)\([^()]*\)|#\w+|[a-z]+/g)?.map(parseColor).find(Boolean);
}

/** The marks of text within the element. `findFamily` knows which fonts there are. */
export function marksWithin(
  element: Element,
  declared: Declarations,
  outer: Marks,
  findFamily: (name: string) => string | undefined,
): Marks {
  const named = MARKS.get(element.tagName);
  if (element.attrs.length === 0) return named ? { ...outer, ...named } : outer;
  const { "font-weight": weight, "font-style": style, "font-size": size = "", "font-family": families } = declared;
  const decoration = declared["text-decoration"] ?? declared["text-decoration-line"];
  const ems = Object.hasOwn(NAMED_SIZES, size) ? NAMED_SIZES[size] : Number(size.match(/^([\d.]+)r?em$/)?.[1]);
  const own: Marks = {
    bold: weight ? /bold/.test(weight) || Number(weight) >= 600 : undefined,
    italic: style ? /italic|oblique/.test(style) : undefined,
    underline: decoration?.includes("underline"),
    strike: decoration?.includes("line-through"),
    size: ems > 0 ? { fraction: ems } : parseLength(size),
    color: parseColor(declared.color ?? ""),
    family: families?.split(",").map((name) => findFamily(name.replace(/["']/g, "").trim())).find(Boolean),
  };
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  return named || given.length ? { ...outer, ...named, ...Object.fromEntries(given) } : outer;
}
