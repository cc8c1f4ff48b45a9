import { Liquid, LiquidError, toValue } from "liquidjs";
import { Failure, messageOf } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { ARITHMETIC, formatNumber, isNumber, printNumber, requireNumber, sum } from "./amounts.ts";
import { comparingOperators, registerComparing } from "./comparing.ts";
import { dateFilters } from "./dates.ts";
import { builtIn, listOf, valuesOf } from "./liquid_filters.ts";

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
    operators: comparingOperators(),
    // So that `{% if note %}` and `| default` can ask about what may be absent.
    lenientIf: true,
    // No includes: a template reads no file.
    templates: {},
    renderLimit: LIMITS.engineCallSeconds * 1000,
    memoryLimit: LIMITS.inputFileBytes,
    outputEscape: (value) => print(value, escape),
  });
  for (const [name, filter] of [...ARITHMETIC, ...Object.entries(dateFilters(now))]) {
    liquid.registerFilter(name, filter);
  }
  liquid.registerFilter("sum", function* (list, property): Generator<unknown, unknown, unknown[]> {
    return sum(yield valuesOf(this, listOf(list), property));
  });
  liquid.registerFilter("number", formatNumber);
  // Given text, Liquid would join the start and the length where it means to add them.
  liquid.registerFilter("slice", function (value, ...range): unknown {
    return builtIn("slice").call(this, value, ...range.map((each) => requireNumber(each).toNumber()));
  });
  registerComparing(liquid);
  const parsed = explained(name, () => liquid.parse(source));
  return (data) => explained(name, () => liquid.renderSync(parsed, data));
}

function print(wrapped: unknown, escape: (value: string) => string): string {
  if (isNumber(wrapped)) return printNumber(wrapped);
  const value = toValue(wrapped) ?? "";
  if (Array.isArray(value)) return value.map((item) => print(item, escape)).join("");
  if (typeof value === "object") throw new Error("this value is a map; print one of its keys");
  return escape(String(value));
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
