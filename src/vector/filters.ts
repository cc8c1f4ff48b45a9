// PDF has no filters. Those that come to shadows and blurs are worked out here as layers, with no pixels.
import { colorFrom } from "../css/svg_styles.ts";
import { alphaOf, channelsOf } from "../model/color.ts";
import { attribute, childElements, type Element } from "../model/element.ts";
import type { Color } from "../model/style.ts";
import type { Context } from "./context.ts";
import type { Target } from "./drawing.ts";
import { faded } from "./paints.ts";
import { lengthFrom, numbersFrom } from "./values.ts";

/** The element's silhouette, moved, widened and blurred. */
export interface Shade {
  dx: number;
  dy: number;
  spread: number;
  deviation: number;
  /** Undefined keeps the element's own paint. */
  color?: Color;
  /** Whether the element's own place is left clear. */
  isCutOut?: boolean;
}

/** From the bottom up. */
export type Layers = (Shade | "source")[];
/** A colour alone fills the whole region. */
type Result = Layers | Color;

const IN_PLACE: Shade = { dx: 0, dy: 0, spread: 0, deviation: 0 };
const BLACK = "#000000";
const MOST_LAYERS = 16;

/** CSS's `drop-shadow()` or `blur()`; undefined for any other. */
export function functionLayers(text: string, { inherited }: Context): Layers | undefined {
  const [, name, list] = text.match(/^(drop-shadow|blur)\((.*)\)$/is) ?? [];
  const words = list?.match(/[^\s(]+(?:\(.*\))?/g) ?? [];
  const lengths = words.map((word) => lengthFrom(word, inherited["font-size"]));
  const [first, second, third = 0] = lengths.filter((length) => typeof length === "number");
  if (name === "blur") return first >= 0 ? [{ ...IN_PLACE, deviation: first }] : undefined;
  const color = colorFrom(
    words.filter((_, at) => lengths[at] === undefined).join(" ") || "currentcolor",
    inherited.color,
  );
  if (second === undefined || !color) return undefined;
  return [{ ...IN_PLACE, dx: first, dy: second, deviation: third, color }, "source"];
}

/** Undefined where the filter does more than cast shadows or blur. */
export function filterLayers({ element, drawing }: Target): Layers | undefined {
  if (attribute(element, "primitiveUnits") === "objectBoundingBox") return undefined;
  const named = new Map<string, Result>([["SourceGraphic", ["source"]], ["SourceAlpha", [{
    ...IN_PLACE,
    color: BLACK,
  }]]]);
  let last: Result = ["source"];
  for (const step of childElements(element).filter(({ tagName }) => tagName.startsWith("fe"))) {
    const previous: Result = last;
    const input = (of: Element, name = "in"): Result => named.get(attribute(of, name) ?? "") ?? previous;
    const { own } = drawing.styleOf(step);
    const result = resultOf(step, input, faded(own["flood-color"], own["flood-opacity"]));
    if (!result || result.length > MOST_LAYERS) return undefined;
    named.set(attribute(step, "result") ?? "\0", last = result);
  }
  return typeof last === "string" ? undefined : last;
}

function resultOf(step: Element, input: (of: Element, name?: string) => Result, flood: Color): Result | undefined {
  const number = (name: string, initial = 0): number => numbersFrom(attribute(step, name))[0] ?? initial;
  const [first, second] = [input(step), input(step, "in2")];
  const operator = attribute(step, "operator");
  switch (step.tagName) {
    case "feFlood":
      return alphaOf(flood) === 0 ? [] : flood;
    case "feOffset":
      return changed(first, ({ dx, dy }) => ({ dx: dx + number("dx"), dy: dy + number("dy") }));
    case "feGaussianBlur":
      return changed(first, ({ deviation }) => ({ deviation: Math.hypot(deviation, number("stdDeviation")) }));
    case "feMorphology":
      return changed(first, ({ spread }) => ({ spread: spread + number("radius") * (operator === "dilate" ? 1 : -1) }));
    case "feDropShadow": {
      const cast = { dx: number("dx", 2), dy: number("dy", 2), deviation: number("stdDeviation", 2), color: flood };
      return stacked([changed(first, () => cast), first]);
    }
    case "feColorMatrix":
      return changed(first, ({ color }) => recolored(color, numbersFrom(attribute(step, "values"))));
    case "feComponentTransfer": {
      const [only, other] = childElements(step);
      const isFade = !other && only?.tagName === "feFuncA" && attribute(only, "type") === "linear";
      const slope = Math.min(1, Math.max(0, numbersFrom(only && attribute(only, "slope"))[0] ?? 1));
      return changed(first, ({ color }) => isFade && color ? { color: faded(color, slope) } : undefined);
    }
    case "feMerge":
      return stacked(childElements(step, "feMergeNode").map((node) => input(node)));
    case "feBlend":
      return (attribute(step, "mode") ?? "normal") === "normal" ? stacked([second, first]) : undefined;
    case "feComposite":
      return composite(operator ?? "over", first, second);
  }
}

function changed(input: Result, change: (shade: Shade) => Partial<Shade> | undefined): Layers | undefined {
  if (typeof input === "string" || input.length !== 1) return undefined;
  const shade = input[0] === "source" ? IN_PLACE : input[0];
  const changes = change(shade);
  return changes && [{ ...shade, ...changes }];
}

function stacked(results: (Result | undefined)[]): Layers | undefined {
  return results.every((result) => typeof result === "object") ? results.flat() : undefined;
}

function composite(operator: string, first: Result, second: Result): Layers | undefined {
  if (operator === "over") return stacked([second, first]);
  if (operator === "in" && typeof first === "string") {
    return changed(second, ({ color = BLACK }) => ({ color: faded(first, alphaOf(color)) }));
  }
  const isInPlace = changed(
    second,
    ({ dx, dy, spread, deviation }) => dx || dy || spread || deviation ? undefined : {},
  );
  return operator === "out" && isInPlace ? changed(first, () => ({ isCutOut: true })) : undefined;
}

/** Without a colour to start from, the matrix must not depend on one. */
function recolored(color: Color | undefined, matrix: number[]): { color: Color } | undefined {
  if (matrix.length !== 20 || (!color && matrix.some((factor, at) => at % 5 < 3 && factor))) return undefined;
  const before = [...channelsOf(color ?? BLACK).map((channel) => channel / 255), alphaOf(color ?? BLACK), 1];
  const after = [0, 5, 10, 15].map((row) => before.reduce((sum, value, at) => sum + value * matrix[row + at], 0));
  const hex = after.map((value) => Math.round(255 * Math.min(1, Math.max(0, value))).toString(16).padStart(2, "0"));
  return { color: faded(`#${hex.join("")}`, 1) };
}
