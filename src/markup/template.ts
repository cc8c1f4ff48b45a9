import {
  defaultOperators,
  EchoTag,
  type FilterImplOptions,
  filters,
  Liquid,
  LiquidError,
  type Operators,
  toValue,
} from "liquidjs";
import { Failure, messageOf, quote } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { unshield } from "../model/shield.ts";
import { isoDate } from "./dates.ts";

const ARITHMETIC = "abs at_least at_most ceil divided_by floor minus modulo plus round times".split(" ");
const DATES = "date date_to_string date_to_long_string date_to_rfc822 date_to_xmlschema".split(" ");
const PLAIN_NUMBER = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;

export type Template = (data: object) => string;

/** A Liquid template. Every text that it prints goes through `escape`, unless it ends in `| raw`. */
export function compileTemplate(
  source: string,
  name: string,
  escape: (value: string) => string,
  now = new Date(),
): Template {
  const liquid = new Liquid({
    strictVariables: true,
    strictFilters: true,
    operators: numericOperators(),
    // So that `{% if note %}` and `| default` can ask about what may be absent.
    lenientIf: true,
    // No includes: a template reads no file.
    templates: {},
    timezoneOffset: 0,
    preserveTimezones: true,
    locale: "en-US",
    renderLimit: LIMITS.engineCallSeconds * 1000,
    memoryLimit: LIMITS.inputFileBytes,
    outputEscape: (value) => print(value, escape),
  });
  for (const filter of ARITHMETIC) liquid.registerFilter(filter, onNumbers(filters[filter]));
  for (const filter of DATES) liquid.registerFilter(filter, onDates(filters[filter], now));
  liquid.registerFilter("sum", function* (list, property): Generator<unknown, number, unknown[]> {
    const values = property === undefined
      ? [toValue(list)].flat()
      : yield handlerOf(filters.map).call(this, list, property);
    return values.reduce<number>((total, value) => total + toNumber(value), 0);
  });
  liquid.registerFilter("number", formatNumber);
  // `echo` is the one way to print that Liquid itself does not escape.
  liquid.registerTag(
    "echo",
    class extends EchoTag {
      override *render(...[context, emitter]: Parameters<EchoTag["render"]>): ReturnType<EchoTag["render"]> {
        yield* super.render(context, { buffer: "", write: (value: unknown) => emitter.write(print(value, escape)) });
      }
    },
  );
  const parsed = explained(name, () => liquid.parse(source));
  return (data) => explained(name, () => liquid.renderSync(parsed, data));
}

function print(wrapped: unknown, escape: (value: string) => string): string {
  const value = toValue(wrapped) ?? "";
  if (Array.isArray(value)) return value.map((item) => print(item, escape)).join("");
  if (typeof value === "object") throw new Error("this value is a map; print one of its keys");
  if (typeof value !== "number") return escape(String(value));
  if (!Number.isFinite(value)) throw new Error(`this sum comes to ${value}`);
  // 0.1 plus 0.2 is 0.3 to anyone who reads an invoice.
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}

/** Liquid takes "12,50" for 0. A wrong total is worse than none. */
function toNumber(wrapped: unknown): number {
  const value = toValue(wrapped);
  if (typeof value === "number") return value;
  if (typeof value === "string" && PLAIN_NUMBER.test(unshield(value))) return Number(unshield(value));
  throw new Error(`${quote(value)} is not a plain number such as 1234.5`);
}

/** Every CSV value is text, and as text "9" is more than "10". Two texts are still equal only if spelt alike. */
function numericOperators(): Operators {
  const numeric = (value: unknown): unknown =>
    typeof value === "string" && PLAIN_NUMBER.test(value) ? Number(value) : value;
  const operators = { ...defaultOperators };
  for (const name of ["<", ">", "<=", ">=", "==", "!="]) {
    const compare = defaultOperators[name] as (left: unknown, right: unknown) => boolean;
    operators[name] = (left: unknown, right: unknown): boolean => {
      const asNumbers = /[<>]/.test(name) || typeof left === "number" || typeof right === "number";
      return asNumbers ? compare(numeric(left), numeric(right)) : compare(left, right);
    };
  }
  return operators;
}

function handlerOf(filter: FilterImplOptions): Extract<FilterImplOptions, (...args: never[]) => unknown> {
  return typeof filter === "function" ? filter : filter.handler;
}

function onNumbers(filter: FilterImplOptions): FilterImplOptions {
  return function (value, ...args): unknown {
    return handlerOf(filter).call(this, toNumber(value), ...args.map(toNumber));
  };
}

function onDates(filter: FilterImplOptions, now: Date): FilterImplOptions {
  return function (value, ...args): unknown {
    const text = unshield(String(toValue(value) ?? ""));
    return text &&
      handlerOf(filter).call(this, /^(now|today)$/.test(text) ? now.toISOString() : isoDate(text), ...args);
  };
}

const formats = new Map<string, Intl.NumberFormat>();

/** `{{ 1234.5 | number: 2, "de" }}` is 1.234,50. */
function formatNumber(value: unknown, decimals = 0, locale = "en"): string {
  const key = `${decimals} ${locale}`;
  if (!formats.has(key)) {
    formats.set(
      key,
      new Intl.NumberFormat(locale, { minimumFractionDigits: decimals, maximumFractionDigits: decimals }),
    );
  }
  return formats.get(key)!.format(Number(toNumber(value).toPrecision(15)));
}

function explained<T>(name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const line = error instanceof LiquidError ? `, line ${error.token.getPosition()[0]}` : "";
    const message = messageOf(error).replace(/, line:\d+, col:\d+$/, "");
    const isMissing = message.startsWith("undefined variable");
    throw new Failure(
      `${name}${line}: ${message}`,
      isMissing ? 'add it to the data, or write | default: "" after it' : undefined,
    );
  }
}
