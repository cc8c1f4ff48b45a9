import { Liquid, LiquidError, toValue } from "liquidjs";
import { Failure, messageOf, quote } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { ARITHMETIC, isNumber, printNumber, requireNumber, sum } from "./amounts.ts";
import { barcode, Markup } from "./barcode_filter.ts";
import { comparingOperators, registerComparing } from "./comparing.ts";
import { dateFilters } from "./dates.ts";
import { builtIn, listOf, valuesOf } from "./liquid_filters.ts";
import type { Locales } from "./locales.ts";
import { numberFilters } from "./number_filters.ts";
import { partialFiles, type Partials } from "./partials.ts";

/** `locales` is asked only by a filter that has no locale of its own. */
export type Template = (data: object, locales?: () => Locales) => string;

export interface Surroundings {
  now?: Date;
  /** Without them, a template reads no file. */
  partials?: Partials;
}

const LISTED_NAMES = 12;
const NO_LOCALES = (): Locales => ({});

/** A Liquid template. Every text that it prints goes through `escape`, unless it ends in `| raw`. */
export function compileTemplate(
  source: string,
  name: string,
  escape: (value: string) => string,
  { now = new Date(), partials }: Surroundings = {},
): Template {
  const names = new Map([[source, name]]);
  let current = NO_LOCALES;
  const liquid = new Liquid({
    strictVariables: true,
    strictFilters: true,
    operators: comparingOperators(),
    // So that `{% if note %}` and `| default` can ask about what may be absent.
    lenientIf: true,
    ...partials ? { fs: partialFiles(names, partials), root: [""], cache: true } : { templates: {} },
    renderLimit: LIMITS.engineCallSeconds * 1000,
    memoryLimit: LIMITS.inputFileBytes,
    outputEscape: (value) => print(value, escape),
  });
  const filters = { ...dateFilters(now, () => current()), ...numberFilters(() => current()), barcode };
  for (const [name, filter] of [...ARITHMETIC, ...Object.entries(filters)]) liquid.registerFilter(name, filter);
  liquid.registerFilter("sum", function* (list, property): Generator<unknown, unknown, unknown[]> {
    return sum(yield valuesOf(this, listOf(list), property));
  });
  // Given text, Liquid would join the start and the length where it means to add them.
  liquid.registerFilter("slice", function (value, ...range): unknown {
    return builtIn("slice").call(this, value, ...range.map((each) => requireNumber(each).toNumber()));
  });
  registerComparing(liquid);
  const parsed = explained(names, () => liquid.parse(source));
  return (data, locales = NO_LOCALES) => {
    current = locales;
    return explained(names, () => liquid.renderSync(parsed, data), data);
  };
}

function print(wrapped: unknown, escape: (value: string) => string): string {
  if (wrapped instanceof Markup) return wrapped.html;
  if (isNumber(wrapped)) return printNumber(wrapped);
  const value = toValue(wrapped) ?? "";
  if (Array.isArray(value)) return value.map((item) => print(item, escape)).join("");
  if (typeof value === "object") throw new Error("this value is a map; print one of its keys");
  return escape(String(value));
}

/** `files` has each file's name under its text, the template's first. */
function explained<T>(files: Map<string, string>, action: () => T, data: object = {}): T {
  try {
    return action();
  } catch (error) {
    const { token, originalError } = error instanceof LiquidError ? error : {} as Partial<LiquidError>;
    const [name] = files.values();
    const place = token ? `${files.get(token.input) ?? name}, line ${token.getPosition()[0]}` : name;
    const message = messageOf(error).replace(/(, file:.*)?, line:\d+, col:\d+$/, "");
    if (/call stack/.test(message)) throw new Failure(`${place}: a file includes itself without end`);
    const cause = originalError instanceof Failure ? originalError : undefined;
    const [, missing] = message.match(/^undefined variable: (.*)/) ?? [];
    if (!missing) throw new Failure(`${place}: ${message}`, cause?.hint, cause?.code);
    const names = Object.keys(data);
    const known = names.length && !names.includes(missing.split(".")[0]) ? `; the data has ${listed(names)}` : "";
    throw new Failure(`${place}: ${message}${known}`, 'add it to the data, or write | default: "" after it');
  }
}

function listed(names: string[]): string {
  const shown = names.slice(0, LISTED_NAMES).map((name) => /^\w{1,40}$/.test(name) ? name : quote(name));
  return shown.join(", ") + (names.length > LISTED_NAMES ? " and more" : "");
}
