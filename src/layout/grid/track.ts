import { resolve, type TrackSize } from "../../model/computed_style.ts";

type Intrinsic = "auto" | "min-content" | "max-content";

/** A track while it is sized (CSS Grid 1, 11.4). */
export interface Track {
  min: number | Intrinsic;
  max: number | Intrinsic | "flex";
  /** The flex factor, and the argument of `fit-content()` or Infinity. */
  flex: number;
  cap: number;
  base: number;
  limit: number;
}

/** A percentage of a size that is not known counts as `auto`. */
export function trackOf(size: TrackSize, available: number | undefined): Track {
  const breadth = (value: TrackSize["max"]): number | Intrinsic => {
    if (typeof value !== "object") return value;
    return "of" in value && available !== undefined ? Math.max(0, resolve(value, available)) : "auto";
  };
  const min = breadth(size.min);
  const base = typeof min === "number" ? min : 0;
  const track: Track = { min, max: breadth(size.max), flex: 0, cap: Infinity, base, limit: Infinity };
  if (typeof track.max === "number") return { ...track, limit: Math.max(base, track.max) };
  if (typeof size.max !== "object" || "of" in size.max) return track;
  if ("fr" in size.max) return { ...track, max: "flex", flex: size.max.fr };
  const cap = breadth(size.max.fitContent);
  return { ...track, max: "max-content", cap: typeof cap === "number" ? cap : Infinity };
}

export function isFlexible({ max }: Track): boolean {
  return max === "flex";
}

export function hasIntrinsicMin({ min }: Track): boolean {
  return typeof min === "string";
}

export function hasIntrinsicMax({ max }: Track): boolean {
  return typeof max === "string" && max !== "flex";
}

export function hasMaxContentMax({ max }: Track): boolean {
  return max === "max-content" || max === "auto";
}

/** Shares `space` by weight, none taking more than its headroom. Returns each one's share. */
export function shareOut(space: number, headrooms: number[], weights: number[] = headrooms.map(() => 1)): number[] {
  const shares = headrooms.map(() => 0);
  const takers = [...headrooms.keys()].filter((index) => weights[index] > 0 && headrooms[index] > 0);
  let weight = takers.reduce((total, index) => total + weights[index], 0);
  for (const index of takers.sort((a, b) => headrooms[a] / weights[a] - headrooms[b] / weights[b] || 0)) {
    shares[index] = Math.min(headrooms[index], space * weights[index] / weight);
    space -= shares[index];
    weight -= weights[index];
  }
  return shares;
}
