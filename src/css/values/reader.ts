// The value definition syntax (CSS Values 4, 2) as functions. A reader parses and computes in one step.
import type { CssImage, Style } from "../../model/computed_style.ts";
import type { Size } from "../../model/frame.ts";
import type { FontUnits } from "../font_units.ts";
import { isDelim, type Token } from "../syntax/tokens.ts";

/** All that can make a value differ from one element to the next. */
export interface Surroundings {
  /** As far as it is computed. It holds the parent's font, line height and colour until it has its own. */
  style: Style;
  parent: Style;
  root: Style;
  viewport(): Size;
  fontUnits(style: Style): FontUnits;
}

export interface Context {
  /** A value that is read without calling this is the same for every element, and is read only once. */
  surroundings(): Surroundings;
  image(url: string): CssImage;
  quirks: boolean;
}

export interface Input {
  tokens: Token[];
  at: number;
  context: Context;
}

/** Moves past what it reads. Where it gives undefined, it has not moved. */
export type Reader<T> = (input: Input) => T | undefined;
type Read<R> = R extends Reader<infer T> ? T : never;

export const WIDE_KEYWORDS = ["inherit", "initial", "unset", "revert", "revert-layer"] as const;

export function readAll<T>(reader: Reader<T>, tokens: Token[], context: Context): T | undefined {
  const input = { tokens, at: 0, context };
  const value = reader(input);
  return input.at === tokens.length ? value : undefined;
}

export function single<T>(read: (token: Token, context: Context) => T | undefined): Reader<T> {
  return (input) => {
    const value = input.at < input.tokens.length ? read(input.tokens[input.at], input.context) : undefined;
    if (value !== undefined) input.at++;
    return value;
  };
}

export function keyword<const K extends string[]>(...names: K): Reader<K[number]> {
  return single(({ kind, lower }) => kind === "ident" && names.includes(lower) ? lower : undefined);
}

/** Keywords, each with its meaning. */
export function named<const T>(meanings: Record<string, T>): Reader<T> {
  return single(({ kind, lower }) => kind === "ident" && Object.hasOwn(meanings, lower) ? meanings[lower] : undefined);
}

export function delim(char: string): Reader<true> {
  return single((token) => isDelim(token, char) || undefined);
}

export const string: Reader<string> = single(({ kind, text }) => kind === "string" ? text : undefined);

export function customIdent(...reserved: string[]): Reader<string> {
  const excluded = [...WIDE_KEYWORDS, "default", ...reserved];
  return single(({ kind, text, lower }) => kind === "ident" && !excluded.includes(lower) ? text : undefined);
}

export function call<T>(name: string, reader: Reader<T>): Reader<T> {
  return single(({ kind, lower, children }, context) =>
    kind === "function" && lower === name ? readAll(reader, children, context) : undefined
  );
}

/** `convert` refuses a value by giving undefined. */
export function map<T, U>(reader: Reader<T>, convert: (value: T, context: Context) => U | undefined): Reader<U> {
  return (input) => {
    const start = input.at;
    const value = reader(input);
    const converted = value === undefined ? undefined : convert(value, input.context);
    if (converted === undefined) input.at = start;
    return converted;
  };
}

export function oneOf<R extends Reader<unknown>[]>(...readers: R): Reader<Read<R[number]>> {
  return (input) => {
    for (const reader of readers) {
      const value = reader(input);
      if (value !== undefined) return value as Read<R[number]>;
    }
  };
}

export function sequence<R extends Reader<unknown>[]>(...readers: R): Reader<{ [K in keyof R]: Read<R[K]> }> {
  return (input) => {
    const start = input.at;
    const values: unknown[] = [];
    for (const reader of readers) {
      const value = reader(input);
      if (value === undefined) return void (input.at = start);
      values.push(value);
    }
    return values as { [K in keyof R]: Read<R[K]> };
  };
}

/** Null where it is left out. */
export function optional<T>(reader: Reader<T>): Reader<T | null> {
  return (input) => reader(input) ?? null;
}

/** After a comma, a slash or a keyword. */
export function after<T>(mark: string, reader: Reader<T>): Reader<T> {
  return map(sequence(mark.length > 1 ? keyword(mark) : delim(mark), reader), ([, value]) => value);
}

export function repeated<T>(reader: Reader<T>, most = Infinity): Reader<T[]> {
  return (input) => {
    const values: T[] = [];
    for (let value; values.length < most && (value = reader(input)) !== undefined;) values.push(value);
    return values.length ? values : undefined;
  };
}

export function separated<T>(reader: Reader<T>, mark = ","): Reader<T[]> {
  return map(sequence(reader, optional(repeated(after(mark, reader)))), ([first, rest]) => [first, ...rest ?? []]);
}

/** `a || b`: one or more of them, each at most once. */
export function anyOrder<R extends Record<string, Reader<unknown>>>(
  readers: R,
): Reader<{ [K in keyof R]?: Read<R[K]> }> {
  return (input) => {
    const values: Record<string, unknown> = {};
    const start = input.at;
    const takes = (name: string): boolean => {
      const value = name in values ? undefined : readers[name](input);
      if (value !== undefined) values[name] = value;
      return value !== undefined;
    };
    while (Object.keys(readers).some(takes));
    return input.at > start ? values as { [K in keyof R]?: Read<R[K]> } : undefined;
  };
}

/** One value stands for both. */
export function pair<T>(reader: Reader<T>): Reader<[T, T]> {
  return map(repeated(reader, 2), ([first, second = first]): [T, T] => [first, second]);
}

/** Top, right, bottom and left, from one to four values. */
export function fourSides<T>(reader: Reader<T>): Reader<T[]> {
  return map(repeated(reader, 4), ([top, right = top, bottom = top, left = right]) => [top, right, bottom, left]);
}

/** `none` is the empty list. */
export function noneOr<T>(reader: Reader<T[]>): Reader<T[]> {
  return oneOf(map(keyword("none"), (): T[] => []), reader);
}
