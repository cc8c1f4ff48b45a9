import { type Length, percent, resolve } from "../../model/computed_style.ts";
import type { Token } from "../syntax/tokens.ts";
import { quantityOf } from "./math.ts";
import { keyword, map, oneOf, type Reader, single } from "./reader.ts";
import { type Dimension, PX } from "./units.ts";

/** As in browsers, so that `infinity` and what is nearly that stay numbers that a file can hold. */
const LARGEST = 2 ** 25;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value || 0, most));
}

/** CSS Values 4, 10.12: a literal that is out of range is invalid, and a calculation is brought within it. */
function isBelow(token: Token, least: number): boolean {
  return token.kind === "number" && token.number < least;
}

/** With `whole`, a percentage is a share of that. */
export function scalar(dimension: Dimension, least = -LARGEST, whole?: number): Reader<number> {
  return single((token, context) => {
    const quantity = quantityOf(token, { context, percentages: whole === undefined ? undefined : dimension });
    if (!quantity || isBelow(token, least)) return undefined;
    const isBareZero = token.kind === "number" && !token.text && !token.number;
    return quantity.dimension === dimension || isBareZero ? clamp(quantity.of(whole ?? 0), least, LARGEST) : undefined;
  });
}

function lengthFrom(least: number): Reader<Length> {
  return single((token, context) => {
    if (isBelow(token, least)) return undefined;
    if (token.kind === "number") {
      const amount = clamp(token.number, least, LARGEST);
      if (token.text === "%") return percent(amount);
      if (!token.text) return !amount || context.quirks ? amount * PX : undefined;
    }
    const quantity = quantityOf(token, { context, percentages: "length" });
    if (quantity?.dimension !== "length") return undefined;
    const of = (base: number): number => clamp(quantity.of(base), least, LARGEST);
    return quantity.hasPercentage ? { of } : of(0);
  });
}

export function integerFrom(least: number, most = 2 ** 31 - 1): Reader<number> {
  return single((token, context) => {
    if (isBelow(token, least) || (token.kind === "number" && !/^[+-]?\d+$/.test(token.raw))) return undefined;
    const quantity = quantityOf(token, { context });
    return quantity?.dimension === "number" ? clamp(Math.round(quantity.of(0)), least, most) : undefined;
  });
}

const fixed = (value: Length): number | undefined => typeof value === "number" ? value : undefined;

export const number = scalar("number");
export const positiveNumber = scalar("number", 0);
/** 50% is 0.5. */
export const numberOrPercentage = scalar("number", -LARGEST, 1);
export const integer = integerFrom(-(2 ** 31));
export const angle = scalar("angle");
export const lengthPercentage = lengthFrom(-LARGEST);
/** Here and below, positive includes zero. */
export const positiveLengthPercentage = lengthFrom(0);
export const length = map(lengthPercentage, fixed);
export const positiveLength = map(positiveLengthPercentage, fixed);
export const autoLength = oneOf(keyword("auto"), lengthPercentage);
/** In per cent. */
export const positivePercentage: Reader<number> = single((token, context) => {
  const quantity = isBelow(token, 0) ? undefined : quantityOf(token, { context, percentages: "number" });
  return quantity?.hasPercentage ? clamp(quantity.of(100), 0, LARGEST) : undefined;
});

/** A percentage is of the font size. */
export function fontRelative(reader: Reader<Length>): Reader<number> {
  return map(reader, (value, context) => fixed(value) ?? resolve(value, context.surroundings().style.fontSize));
}
