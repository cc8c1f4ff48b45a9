// The values of font properties, as SVG's attributes and sheets write them.
import { resolve } from "../model/computed_style.ts";
import { lengthFrom } from "./values.ts";

const SIZES = new Map(
  Object.entries({ "xx-small": 9, "x-small": 10, small: 13, medium: 16, large: 18, "x-large": 24, "xx-large": 32 }),
);
const SIZE_STEP = 1.2;
const STRETCHES = new Map(Object.entries({
  "ultra-condensed": 50,
  "extra-condensed": 62.5,
  "condensed": 75,
  "semi-condensed": 87.5,
  "normal": 100,
  "semi-expanded": 112.5,
  "expanded": 125,
  "extra-expanded": 150,
  "ultra-expanded": 200,
}));
const VARIANTS = new Map(Object.entries({
  "small-caps": "smcp=1",
  "all-small-caps": "smcp=1,c2sc=1",
  "lining-nums": "lnum=1",
  "oldstyle-nums": "onum=1",
  "proportional-nums": "pnum=1",
  "tabular-nums": "tnum=1",
  "diagonal-fractions": "frac=1",
  "slashed-zero": "zero=1",
  "none": "liga=0,clig=0,calt=0",
  "no-common-ligatures": "liga=0,clig=0",
  "discretionary-ligatures": "dlig=1",
}));
const SHORTHAND =
  /^((?:(?:[a-z-]+|[1-9]00)\s+){0,4}?)([\d.]+(?:[a-z]+|%)|(?:x+-)?(?:small|large)r?|medium)(?:\s*\/\s*(\S+))?\s*(\S.*)$/is;

export function fontSizeFrom(text: string, parent: number): number | undefined {
  if (text === "larger" || text === "smaller") return text === "larger" ? parent * SIZE_STEP : parent / SIZE_STEP;
  const size = SIZES.get(text) ?? lengthFrom(text, parent);
  return size && Math.max(0, resolve(size, parent));
}

export function weightFrom(text: string, parent: number): number | undefined {
  if (text === "bolder") return parent < 350 ? 400 : parent < 550 ? 700 : 900;
  if (text === "lighter") return parent < 550 ? 100 : parent < 750 ? 400 : 700;
  const weight = text === "normal" ? 400 : text === "bold" ? 700 : Number(text);
  return weight >= 1 && weight <= 1000 ? weight : undefined;
}

export function stretchFrom(text: string): number | undefined {
  return STRETCHES.get(text) ?? (/^[\d.]+%$/.test(text) ? parseFloat(text) : undefined);
}

export function familiesFrom(text: string): string[] | undefined {
  const names = text.split(",").map((name) => name.trim().replace(/^["']|["']$/g, "")).filter(Boolean);
  return names.length ? names : undefined;
}

/** From `"liga" off, "wght" 650` to `liga=0,wght=650`. */
export function featuresFrom(text: string): string {
  return Array.from(
    text.matchAll(/["'](\w{4})["']\s*(-?[\d.]+|off)?/g),
    ([, tag, value = "1"]) => `${tag}=${value === "off" ? 0 : value}`,
  ).join();
}

export function variantFeatures(keywords: string): string[] {
  return keywords.split(/\s+/).flatMap((word) => VARIANTS.get(word) ?? []);
}

/** The longhands of `font`. */
export function fontLonghands(text: string): [name: string, value: string][] | undefined {
  const [, leading, size, lineHeight = "normal", family] = text.match(SHORTHAND) ?? [];
  const among = (test: RegExp): string => leading.match(test)?.[0] ?? "normal";
  if (text === "inherit") return [["font-family", text], ["font-size", text]];
  return family === undefined ? undefined : Object.entries({
    "font-style": among(/italic|oblique/),
    "font-variant": among(/small-caps/),
    "font-weight": among(/bold(er)?|lighter|\d+/),
    "font-stretch": among(/\S*(condensed|expanded)/),
    "font-size": size,
    "line-height": lineHeight,
    "font-family": family,
  });
}
