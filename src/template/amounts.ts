// A template's numbers. Sums are worked in decimal: in binary, 1234.56 minus 1200 is 34.5599999999999.
import { Decimal } from "decimal.js";
import { Drop, toValue } from "liquidjs";
import { quote } from "../base/failure.ts";
import { unshield } from "../model/shield.ts";
import { LocalValue } from "./local_values.ts";

const PLAIN_NUMBER = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?\s*$/i;
/** Such as 1,234.50 or 12,50: a number to its author, but which one depends on their language. */
const LOCAL_NUMBER = /^\s*[-+]?\d[\d.' ]*,[\d,.]*\d\s*$/;
/** What some language reads as an amount. */
const SPELT_NUMBER = /^[-+(\p{Sc}\s]*\d[\d.,'’\s]*[-)\p{Sc}\s]*$/u;
/** Accounts write -5.25 as (5.25) or as 5.25-. */
const BOOKED_NEGATIVE = /^\(([\d.]+)\)$|^([\d.]+)-$/;
/** A double holds this many digits faithfully. */
const SURE_DIGITS = 15;
/** A quotient is carried to twice as many digits as count, so that a third times three is one. */
const COUNTED_PLACES = 40;
/** A result with more is taken for one that does not end. */
const PRINTED_PLACES = 20;

const Exact = Decimal.clone({ precision: 2 * COUNTED_PLACES, maxE: 308, modulo: Decimal.ROUND_FLOOR });

/** A result that a double cannot hold. Liquid's own filters see the nearest one. */
class Amount extends Drop {
  constructor(readonly exact: Decimal) {
    super();
  }

  override valueOf(): number {
    return Number(digitsOf(this.exact));
  }

  override toString(): string {
    return digitsOf(this.exact);
  }

  toJSON(): number {
    return this.valueOf();
  }
}

/** Whether it is a number by type, and not text that spells one. */
export function isNumber(value: unknown): boolean {
  return typeof toValue(value) === "number";
}

/** The number that a value is or spells, if any. */
export function numberIn(wrapped: unknown): Decimal | undefined {
  if (wrapped instanceof Amount) return settled(wrapped.exact);
  const value = toValue(wrapped);
  // Data from another program's sums may carry their binary noise, as 0.30000000000000004 does.
  if (typeof value === "number") return Number.isInteger(value) ? new Exact(value) : shortened(new Exact(value));
  const text = spellingOf(wrapped);
  return PLAIN_NUMBER.test(text) ? new Exact(text.trim()) : undefined;
}

/** Text with the digits and the minus sign of ASCII. */
function spellingOf(value: unknown): string {
  const text = value instanceof LocalValue ? value.plainSpelling : toValue(value);
  if (typeof text !== "string") return "";
  return unshield(text).replace(/[−－＋．０-９]/g, (char) => char === "−" ? "-" : char.normalize("NFKC"));
}

/** Liquid takes "12,50" for 0. A wrong total is worse than none. */
export function requireNumber(value: unknown): Decimal {
  const number = numberIn(value) ?? numberIn(spellingOf(value).replace(BOOKED_NEGATIVE, "-$1$2"));
  if (number) return number;
  const text = spellingOf(value);
  const advice = (toValue(value) ?? "") === ""
    ? "; where an empty value means 0, write | default: 0 after it"
    : SPELT_NUMBER.test(text)
    ? "; --input-locale names the language that it is written in, such as de or en"
    : "";
  throw new Error(`${quote(toValue(value))} is not a plain number such as 1234.5${advice}`);
}

/** For ordering, where other text is welcome, but "1,200.00" would silently come before "950". */
export function orderedNumberIn(value: unknown): Decimal | undefined {
  const text = spellingOf(value);
  // "(1)" is more often a label than an amount.
  const isAmount = LOCAL_NUMBER.test(text) || BOOKED_NEGATIVE.test(text) && /\.\d\d/.test(text);
  return isAmount ? requireNumber(value) : numberIn(value);
}

export function printNumber(value: unknown): string {
  return digitsOf(finite(requireNumber(value)));
}

const OPERATIONS: Record<string, (value: Decimal, ...args: Decimal[]) => Decimal> = {
  abs: (value) => value.abs(),
  at_least: (value, least) => Exact.max(value, least),
  at_most: (value, most) => Exact.min(value, most),
  ceil: (value) => settled(value).ceil(),
  divided_by: (value, divisor, whole) =>
    whole?.isZero() === false ? settled(value.div(divisor)).floor() : value.div(divisor),
  floor: (value) => settled(value).floor(),
  minus: (value, other) => value.minus(other),
  modulo: (value, divisor) => settled(value).mod(settled(divisor)),
  plus: (value, other) => value.plus(other),
  round: (value, places = new Exact(0)) =>
    settled(value).toNearest(Exact.pow(10, places.trunc().neg()), Decimal.ROUND_HALF_UP),
  times: (value, other) => value.times(other),
};

export const ARITHMETIC = Object.entries(OPERATIONS).map(([name, operate]) => {
  const filter = (value: unknown, ...args: unknown[]): unknown => {
    if (args.length === 0 && operate.length > 1) throw new Error(`${name} needs a number, as in | ${name}: 2`);
    return resultOf(operate(operandOf(value), ...args.map(operandOf)));
  };
  return [name, filter] as const;
});

export function sum(values: unknown[]): unknown {
  return resultOf(values.reduce<Decimal>((total, value) => total.plus(operandOf(value)), new Exact(0)));
}

/** For Intl, which formats such text exactly. */
export function exactDigits(value: unknown): `${number}` {
  return finite(requireNumber(value)).toFixed() as `${number}`;
}

function operandOf(value: unknown): Decimal {
  return value instanceof Amount ? value.exact : requireNumber(value);
}

function resultOf(result: Decimal): number | Amount {
  // Adding 0 turns -0 into 0.
  return finite(result).precision(true) <= SURE_DIGITS ? result.toNumber() + 0 : new Amount(result);
}

function finite(number: Decimal): Decimal {
  if (number.isFinite()) return number;
  throw new Error("this sum comes to no number: it divides by zero, or is too large");
}

function settled(number: Decimal): Decimal {
  return number.toDecimalPlaces(COUNTED_PLACES);
}

/** However large it is, an amount keeps its cents. */
function shortened(number: Decimal): Decimal {
  return number.isFinite() ? number.toDecimalPlaces(Math.max(SURE_DIGITS - 1 - number.e, 4)) : number;
}

function digitsOf(exact: Decimal): string {
  const number = settled(exact);
  return (number.decimalPlaces() > PRINTED_PLACES ? shortened(number) : number).toFixed();
}
