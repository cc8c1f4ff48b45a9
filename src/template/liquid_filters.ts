import { type FilterImplOptions, filters, toValue } from "liquidjs";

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
