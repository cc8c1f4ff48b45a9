// The syntax of SVG's numbers, lengths, angles and transforms. Each reader gives undefined for what it cannot read.
import { IDENTITY, type Matrix, multiply, translation } from "../model/box.ts";
import { type Length, percent } from "../model/computed_style.ts";

export const POINTS_PER_PIXEL = 0.75;

const NUMBER = /[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?/gi;
const DIMENSION = new RegExp(`^(${NUMBER.source})([a-z]*|%)$`, "i");
const LARGEST = 1e12;
const PIXELS = new Map(
  Object.entries({ "": 1, px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, q: 24 / 25.4, rem: 16 }),
);
const EMS = new Map(Object.entries({ em: 1, ex: 0.5, ch: 0.5 }));
const DEGREES = new Map(Object.entries({ "": 1, deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 }));

function dimension(text: string | undefined): [amount: number, unit: string] | undefined {
  const match = text?.trim().match(DIMENSION);
  return match && Math.abs(Number(match[1])) < LARGEST ? [Number(match[1]), match[2].toLowerCase()] : undefined;
}

export function numbersFrom(text = ""): number[] {
  return (text.match(NUMBER) ?? []).map((each) => Math.max(-LARGEST, Math.min(LARGEST, Number(each))));
}

/** A number, or a percentage of one. */
export function fractionFrom(text: string | undefined): number | undefined {
  const [amount, unit] = dimension(text) ?? [];
  return unit === "%" ? amount! / 100 : unit === "" ? amount : undefined;
}

/** In user units. */
export function lengthFrom(text: string | undefined, fontSize: number): Length | undefined {
  const [amount, unit] = dimension(text) ?? [];
  if (unit === undefined) return undefined;
  if (unit === "%") return percent(amount!);
  const scale = PIXELS.get(unit) ?? (EMS.has(unit) ? EMS.get(unit)! * fontSize : undefined);
  return scale && amount! * scale;
}

export function wordsOf(text = ""): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

export function lengthsFrom(text: string | undefined, fontSize: number): Length[] | undefined {
  const lengths = wordsOf(text).map((word) => lengthFrom(word, fontSize));
  return lengths.includes(undefined) ? undefined : lengths as Length[];
}

/** In radians. */
export function angleFrom(text: string | undefined): number | undefined {
  const [amount, unit] = dimension(text) ?? [];
  return DEGREES.has(unit!) ? amount! * DEGREES.get(unit!)! * Math.PI / 180 : undefined;
}

/** What `url(…)` holds, and what follows it. */
export function urlFrom(text: string): [url: string, rest: string] | undefined {
  const match = text.match(/^url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))\s*\)(.*)$/is);
  return match ? [match[1] ?? match[2] ?? match[3], match[4].trim()] : undefined;
}

export function scaling(x: number, y = x): Matrix {
  return [x, 0, 0, y, 0, 0];
}

export function rotation(angle: number): Matrix {
  return [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0];
}

export function about(matrix: Matrix, x: number, y: number): Matrix {
  return multiply(multiply(translation(-x, -y), matrix), translation(x, y));
}

export function isInvertible([a, b, c, d, e, f]: Matrix): boolean {
  return a * d !== b * c && Number.isFinite(a * d - b * c + e + f);
}

/** In the syntax of the attribute or of CSS. */
export function transformFrom(text: string): Matrix | undefined {
  if (text === "none") return IDENTITY;
  const functions = text.split(")");
  if (functions.pop()!.trim()) return undefined;
  let whole = IDENTITY;
  for (const each of functions) {
    const [name, list = ""] = each.split("(");
    const matrix = transformOf(wordsOf(name).join().toLowerCase(), list.match(ARGUMENT) ?? []);
    if (!matrix?.every(Number.isFinite)) return undefined;
    whole = multiply(matrix, whole);
  }
  return whole;
}

const ARGUMENT = new RegExp(`${NUMBER.source}[a-z%]*`, "gi");

function transformOf(name: string, words: string[]): Matrix | undefined {
  const lengths = words.map((word) => Number(lengthFrom(word, 16)));
  const [x = NaN, y] = lengths;
  const [first = NaN, second = 0] = words.map((word) => angleFrom(word) ?? NaN);
  switch (name) {
    case "matrix":
      return lengths.length === 6 ? lengths : undefined;
    case "translate":
    case "translatex":
    case "translate3d":
      return translation(x, y ?? 0);
    case "translatey":
      return translation(0, x);
    case "scale":
      return scaling(x, y);
    case "scalex":
      return scaling(x, 1);
    case "scaley":
      return scaling(1, x);
    case "rotate":
      return about(rotation(first), y ?? 0, lengths[2] ?? 0);
    case "skew":
    case "skewx":
      return [1, Math.tan(second), Math.tan(first), 1, 0, 0];
    case "skewy":
      return [1, Math.tan(first), 0, 1, 0, 0];
  }
}
