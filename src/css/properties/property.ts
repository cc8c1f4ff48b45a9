import type { Key, Values } from "../extras.ts";
import { anyOrder, fourSides, map, pair, type Reader } from "../values/reader.ts";

/** A key that is left out, or is null, takes its initial value. */
export type Settings = { [K in Key]?: Values[K] | null };

/** A longhand or a shorthand. */
export interface Property {
  keys: readonly Key[];
  read: Reader<Settings>;
  /** Its keys are those for left-to-right text, and are mirrored for the other. */
  isLogical?: boolean;
}

export type Properties = Record<string, Property>;

export const SIDES = ["Top", "Right", "Bottom", "Left"] as const;

export function longhand<K extends Key>(key: K, reader: Reader<Values[K] | null>): Property {
  return { keys: [key], read: map(reader, (value) => ({ [key]: value })) };
}

/** Longhands whose names are their keys, in CSS's spelling. */
export function longhands(readers: { [K in Key]?: Reader<Values[K] | null> }): Properties {
  return Object.fromEntries(
    Object.entries(readers).map(([key, reader]) => [cssName(key), longhand(key as Key, reader)]),
  );
}

function cssName(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** The values that it reads go to the keys in order. */
export function inOrder<K extends Key>(keys: readonly K[], reader: Reader<(Values[K] | null)[]>): Property {
  return { keys, read: map(reader, (values) => Object.fromEntries(keys.map((key, at) => [key, values[at]]))) };
}

export function unordered(readers: { [K in Key]?: Reader<Values[K] | null> }): Property {
  return { keys: Object.keys(readers) as Key[], read: anyOrder(readers) as Reader<Settings> };
}

export function logical(property: Property): Property {
  return { ...property, isLogical: true };
}

/**
 * A property of four sides: its shorthand, its longhands and their logical forms (CSS Logical 1, 4). `name` has a `*`
 * where the side goes, and `keys` start from the top.
 */
export function sided<K extends Key>(name: string, keys: K[], reader: Reader<Values[K]>): Properties {
  const [top, right, bottom, left] = keys;
  const at = (side: string): string => name.replace("*", side);
  return {
    ...Object.fromEntries(keys.map((key) => [cssName(key), longhand(key, reader)])),
    [name.replace("-*", "")]: inOrder(keys, fourSides(reader)),
    [at("block")]: inOrder([top, bottom], pair(reader)),
    [at("block-start")]: longhand(top, reader),
    [at("block-end")]: longhand(bottom, reader),
    [at("inline")]: logical(inOrder([left, right], pair(reader))),
    [at("inline-start")]: logical(longhand(left, reader)),
    [at("inline-end")]: logical(longhand(right, reader)),
  };
}

export function mirrored(key: Key): Key {
  return key.replace(
    /[Ll]eft|[Rr]ight/,
    (side) => ({ Left: "Right", Right: "Left", left: "right" })[side] ?? "left",
  ) as Key;
}
