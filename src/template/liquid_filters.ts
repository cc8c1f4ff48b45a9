import { type FilterImplOptions, filters, toValue } from "liquidjs";
import { quote } from "../base/failure.ts";

export type Filters = Record<string, (value: unknown, ...args: unknown[]) => unknown>;

type Handler = Extract<FilterImplOptions, (...args: never[]) => unknown>;

/** Liquid's own filter, for one of ours to build on. Many are generators, whose result is had by yielding them. */
export function builtIn(name: string): Handler {
  const filter = filters[name];
  return typeof filter === "function" ? filter : filter.handler;
}

export function listOf(value: unknown): unknown[] {
  return [toValue(value) ?? []].flat();
}

/** To be yielded: each item's `property`, or without one the items themselves. */
export function valuesOf(filter: ThisParameterType<Handler>, items: unknown[], property: unknown): unknown {
  return property === undefined ? items : builtIn("map").call(filter, items, property);
}

/** A filter's arguments, given in the order of `names` or by name. Liquid hands `name: value` over as a pair. */
export function argumentsOf<Name extends string>(
  filter: string,
  args: unknown[],
  names: readonly Name[],
): Partial<Record<Name, unknown>> {
  const entries = args.map((arg, at) => {
    const [name, value] = Array.isArray(arg) ? arg : [names[at] ?? arg, arg];
    if (!names.includes(name)) throw new Error(`${filter} takes ${names.join(", ")}, and not ${quote(name)}`);
    return [name, toValue(value) === null ? undefined : value];
  });
  return Object.fromEntries(entries);
}
