// `calc()` and its kin (CSS Values 4, 10).
import { isDelim, splitAtCommas, type Token } from "../syntax/tokens.ts";
import type { Context } from "./reader.ts";
import { type Dimension, unitOf } from "./units.ts";

export interface Quantity {
  dimension: Dimension;
  /** `base` is what 100% comes to. */
  of(base: number): number;
  hasPercentage: boolean;
}

export interface MathScope {
  context: Context;
  /** What a percentage measures, where one is allowed. */
  percentages?: Dimension;
  /** Further constants, such as the channels of a relative colour. */
  names?: Record<string, number>;
}

/** `takes` is what the arguments must measure, if not just all the same; `gives` is left out where it is that. */
interface MathFunction {
  counts: [least: number, most: number];
  takes?: Dimension[];
  gives?: Dimension;
  apply(...values: number[]): number;
}

const CONSTANTS: Record<string, number> = {
  e: Math.E,
  pi: Math.PI,
  infinity: Infinity,
  "-infinity": -Infinity,
  nan: NaN,
};
const ROUNDINGS: Record<string, (value: number) => number> = {
  nearest: Math.round,
  up: Math.ceil,
  down: Math.floor,
  "to-zero": Math.trunc,
};
const MANY = 100;

const FUNCTIONS = new Map<string, MathFunction>([
  ["calc", { counts: [1, 1], apply: (value) => value }],
  ["min", { counts: [1, MANY], apply: Math.min }],
  ["max", { counts: [1, MANY], apply: Math.max }],
  ["hypot", { counts: [1, MANY], apply: Math.hypot }],
  ["clamp", { counts: [3, 3], apply: (least, value, most) => Math.max(least, Math.min(value, most)) }],
  ["mod", { counts: [2, 2], apply: (a, b) => a - b * Math.floor(a / b) }],
  ["rem", { counts: [2, 2], apply: (a, b) => a % b }],
  ["abs", { counts: [1, 1], apply: Math.abs }],
  ["sign", { counts: [1, 1], gives: "number", apply: Math.sign }],
  ["atan2", { counts: [2, 2], gives: "angle", apply: Math.atan2 }],
  ["pow", { counts: [2, 2], takes: ["number"], apply: Math.pow }],
  ["sqrt", { counts: [1, 1], takes: ["number"], apply: Math.sqrt }],
  ["exp", { counts: [1, 1], takes: ["number"], apply: Math.exp }],
  ["log", { counts: [1, 2], takes: ["number"], apply: (value, base = Math.E) => Math.log(value) / Math.log(base) }],
  ...(["sin", "cos", "tan"] as const).flatMap((name): [string, MathFunction][] => [
    [name, { counts: [1, 1], takes: ["number", "angle"], gives: "number", apply: Math[name] }],
    [`a${name}`, { counts: [1, 1], takes: ["number"], gives: "angle", apply: Math[`a${name}`] }],
  ]),
]);

/** A number with or without a unit, a math function, or one of the scope's names. */
export function quantityOf(token: Token, scope: MathScope): Quantity | undefined {
  const { kind, lower, number } = token;
  if (kind === "function") return applied(token, scope);
  if (kind === "ident") return constant(lower, scope.names ?? {});
  if (kind !== "number") return undefined;
  if (lower === "%") {
    return scope.percentages &&
      { dimension: scope.percentages, of: (base) => base * number / 100, hasPercentage: true };
  }
  const unit = unitOf(lower, scope.context);
  return unit && { dimension: unit[0], of: () => number * unit[1], hasPercentage: false };
}

function constant(name: string, values: Record<string, number>): Quantity | undefined {
  return Object.hasOwn(values, name)
    ? { dimension: "number", of: () => values[name], hasPercentage: false }
    : undefined;
}

function applied({ lower: name, children }: Token, scope: MathScope): Quantity | undefined {
  if (name !== "round" && !FUNCTIONS.has(name)) return undefined;
  const parts = splitAtCommas(children);
  const { counts, takes, gives, apply } = FUNCTIONS.get(name) ?? rounding(parts);
  if (parts.length < counts[0] || parts.length > counts[1]) return undefined;
  const operands = parts.map((part) => sum(part, scope));
  const dimension = operands[0]?.dimension;
  if (!dimension || operands.some((each) => each?.dimension !== dimension)) return undefined;
  return !takes || takes.includes(dimension) ? derived(gives ?? dimension, operands as Quantity[], apply) : undefined;
}

/** Takes the strategy from the front of `parts`. */
function rounding(parts: Token[][]): MathFunction {
  const round = ROUNDINGS[Object.hasOwn(ROUNDINGS, parts[0][0]?.lower) ? parts.shift()![0].lower : "nearest"];
  return { counts: [1, 2], apply: (value, step = 1) => round(value / Math.abs(step)) * Math.abs(step) };
}

function derived(dimension: Dimension, operands: Quantity[], apply: (...values: number[]) => number): Quantity {
  const hasPercentage = operands.some((each) => each.hasPercentage);
  const of = (base: number): number => apply(...operands.map((each) => each.of(base)));
  const value = hasPercentage ? 0 : of(0);
  return { dimension, hasPercentage, of: hasPercentage ? of : () => value };
}

function sum(tokens: Token[], scope: MathScope): Quantity | undefined {
  const signs = [1];
  const terms: Token[][] = [[]];
  for (const [at, token] of tokens.entries()) {
    if (!isDelim(token, "+") && !isDelim(token, "-")) terms.at(-1)!.push(token);
    else if (!token.spaced || !tokens[at + 1]?.spaced || terms.length > MANY) return undefined;
    else {
      signs.push(token.text === "+" ? 1 : -1);
      terms.push([]);
    }
  }
  const operands = terms.map((term) => product(term, scope));
  const dimension = operands[0]?.dimension;
  if (!dimension || operands.some((each) => each?.dimension !== dimension)) return undefined;
  const add = (...values: number[]): number => values.reduce((total, value, at) => total + signs[at] * value, 0);
  return derived(dimension, operands as Quantity[], add);
}

function product(tokens: Token[], scope: MathScope): Quantity | undefined {
  if (tokens.length % 2 === 0 || tokens.length > MANY) return undefined;
  let left = factor(tokens[0], scope);
  for (let at = 1; left && at < tokens.length; at += 2) {
    const right = factor(tokens[at + 1], scope);
    if (!right) return undefined;
    if (isDelim(tokens[at], "*") && (left.dimension === "number" || right.dimension === "number")) {
      left = derived(left.dimension === "number" ? right.dimension : left.dimension, [left, right], (a, b) => a * b);
    } else if (isDelim(tokens[at], "/") && (right.dimension === "number" || right.dimension === left.dimension)) {
      left = derived(right.dimension === "number" ? left.dimension : "number", [left, right], (a, b) => a / b);
    } else return undefined;
  }
  return left;
}

function factor(token: Token, scope: MathScope): Quantity | undefined {
  if (token.kind === "block") return token.text === "(" ? sum(token.children, scope) : undefined;
  return quantityOf(token, scope) ?? (token.kind === "ident" ? constant(token.lower, CONSTANTS) : undefined);
}
