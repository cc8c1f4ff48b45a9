// The explicit grid on one axis (CSS Grid 1, 7).
import { resolve, type TrackEntry, type TrackSize } from "../../model/computed_style.ts";
import { sum } from "../sizing.ts";
import { TOLERANCE } from "../space.ts";

/** No line is numbered, and nothing spans or repeats, beyond this (5.4). Automatic placement may add more rows. */
export const MOST_TRACKS = 10_000;

export interface ExplicitGrid {
  /** Those that the template sizes. Named areas may make `count` greater. */
  sizes: TrackSize[];
  count: number;
  /** The lines of each name, ascending, from 0. */
  lines: Map<string, number[]>;
  /** The tracks of `repeat(auto-fit)`. */
  collapsible: [start: number, end: number];
}

/** The content box on one axis. */
export interface Extent {
  size: number | undefined;
  min: number;
  max: number;
}

/** `areas` has one list of names for each track of this axis. */
export function explicitGrid(template: TrackEntry[], areas: string[][], extent: Extent, gap: number): ExplicitGrid {
  const sizes: TrackSize[] = [];
  const named = new Map<string, Set<number>>();
  const name = (name: string, line: number): void => void named.set(name, (named.get(name) ?? new Set()).add(line));
  const add = (entry: string[] | TrackSize): void => {
    if (Array.isArray(entry)) { for (const each of entry) name(each, sizes.length); }
    else sizes.push(entry);
  };
  let collapsible: ExplicitGrid["collapsible"] = [0, 0];
  for (const entry of template) {
    if (!("repeat" in entry)) add(entry);
    else {
      const start = sizes.length;
      for (let left = repetitions(template, entry.entries, extent, gap); left > 0; left--) entry.entries.forEach(add);
      if (entry.repeat === "auto-fit") collapsible = [start, sizes.length];
    }
  }
  for (const [index, names] of areas.entries()) {
    for (const area of new Set(names)) {
      if (area === ".") continue;
      if (!areas[index - 1]?.includes(area)) name(`${area}-start`, index);
      if (!areas[index + 1]?.includes(area)) name(`${area}-end`, index + 1);
    }
  }
  const lines = new Map([...named].map(([name, lines]) => [name, [...lines].sort((a, b) => a - b)]));
  return { sizes, count: Math.max(sizes.length, areas.length), lines, collapsible };
}

/** A repeated track counts as at least one pixel (7.2.3.2). */
const LEAST_TRACK = 0.75;

/** As many as fit the size or its maximum; failing those, as few as reach its minimum. */
function repetitions(template: TrackEntry[], repeated: TrackEntry[], { size, min, max }: Extent, gap: number): number {
  const most = size ?? (max === Infinity ? undefined : Math.max(min, max));
  const fixed = (breadth: TrackSize["max"]): number =>
    typeof breadth === "number" || typeof breadth === "object" && "of" in breadth ? resolve(breadth, most ?? min) : 0;
  const lengths = (entries: TrackEntry[], least: number): number[] =>
    entries.filter((entry) => "min" in entry).map((track) => Math.max(fixed(track.min), fixed(track.max), least) + gap);
  const once = lengths(repeated, LEAST_TRACK);
  const times = ((most ?? min) + gap - sum(lengths(template, 0))) / sum(once);
  const slack = TOLERANCE / sum(once);
  const count = most === undefined ? Math.ceil(times - slack) : Math.floor(times + slack);
  return Math.max(1, Math.min(count, Math.floor(MOST_TRACKS / once.length)));
}
