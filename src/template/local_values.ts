// Numbers and dates as a language writes them: 1.234,50 and 01.03.2026.
import { Drop } from "liquidjs";
import { isRecord } from "../base/parse_data.ts";
import { dateFormat, monthName, numberFormat } from "./locales.ts";

/** It prints as typed, since 1.234 may as well be an article's number. Sums and dates use its plain spelling. */
export class LocalValue extends Drop {
  constructor(readonly typed: string, readonly plainSpelling: string) {
    super();
  }

  get size(): number {
    return this.typed.length;
  }

  override valueOf(): string {
    return this.typed;
  }

  override toString(): string {
    return this.typed;
  }

  toJSON(): string {
    return this.typed;
  }
}

const SPACE = "[ \\xa0\\u202f]";
const CURRENCY = new RegExp(`${SPACE}?\\p{Sc}${SPACE}?`, "u");
const DATE = /^(\d\d?)(?:[./-] ?| de | )(\d\d?|\p{L}+)(?:[./-] ?| de | )(\d{4})(,? \d\d?:.*)?$/u;

export function decimalSignOf(locale: string): string {
  return signOf(locale, "decimal");
}

function signOf(locale: string, type: "decimal" | "group"): string {
  const parts = numberFormat(locale, { numberingSystem: "latn" }).formatToParts(1234567.5);
  return parts.find((part) => part.type === type)!.value;
}

/** Gives a function that marks, at any depth, each text that the locale reads as a number or a date. */
export function localReader(locale: string): <T>(data: T) => T {
  const [number, date] = [numberReader(locale), dateReader(locale)];
  return (data) =>
    replaceLeaves(data, (value) => {
      const plain = typeof value === "string" && (number(value.trim()) ?? date(value.trim()));
      return plain && plain !== value ? new LocalValue(value, plain) : undefined;
    });
}

/** A copy that was sent to another thread has lost its classes. */
export function withLocalValues<T>(data: T): T {
  return replaceLeaves(
    data,
    (value) =>
      isRecord(value) && "plainSpelling" in value
        ? new LocalValue(value.typed as string, value.plainSpelling as string)
        : undefined,
  );
}

/** In place. What several records share is visited once. */
function replaceLeaves<T>(root: T, replace: (value: unknown) => LocalValue | undefined, seen = new Set<unknown>()): T {
  if (typeof root !== "object" || !root || root instanceof LocalValue || seen.has(root)) return root;
  seen.add(root);
  for (const [key, value] of Object.entries(root)) {
    const replaced = replace(value);
    if (replaced) (root as Record<string, unknown>)[key] = replaced;
    else replaceLeaves(value, replace, seen);
  }
  return root;
}

function numberReader(locale: string): (text: string) => string | undefined {
  const group = signOf(locale, "group");
  const separator = `(?:${SPACE}|${/['’]/.test(group) ? "['’]" : `[${group}]`})`;
  // India groups by two, but for the last three digits.
  const indian = group === "," ? "|[1-9]\\d?(?:,\\d\\d)+,\\d{3}" : "";
  const whole = `\\d+|[1-9]\\d{0,2}(?:${separator}\\d{3})+${indian}`;
  const pattern = new RegExp(`^([-+−(]?)(${whole})(?:[${decimalSignOf(locale)}](\\d+))?([-)]?)$`);
  return (text) => {
    const [, before, digits, fraction, after] = text.replace(CURRENCY, "").match(pattern) ?? [];
    return digits && before + digits.replace(/\D/g, "") + (fraction ? `.${fraction}` : "") + after;
  };
}

function dateReader(locale: string): (text: string) => string | undefined {
  const order = dateFormat(locale, {}).formatToParts(0).map(({ type }) => type);
  const isDayFirst = order.indexOf("day") < order.indexOf("month");
  const fold = (name: string): string => name.toLowerCase().replace(/^de |\.$/g, "");
  const months = new Map<string, number>();
  for (let month = 1; month <= 12; month++) {
    for (const width of ["long", "short"] as const) {
      for (const besideDay of [true, false]) months.set(fold(monthName(locale, month, width, besideDay)), month);
    }
  }
  return (text) => {
    const [, first, second, year, time = ""] = text.match(DATE) ?? [];
    if (!year) return undefined;
    const isNamed = /^\D/.test(second);
    // Where the year comes first, a date that ends in it has no usual order.
    if (isNamed ? !months.has(fold(second)) : order[0] === "year") return undefined;
    const parts = isNamed ? [months.get(fold(second)), first] : isDayFirst ? [second, first] : [first, second];
    return [year, ...parts.map((part) => String(part).padStart(2, "0"))].join("-") + time;
  };
}
