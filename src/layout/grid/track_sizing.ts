// The track sizing algorithm (CSS Grid 1, 11.3).
import type { TrackSize } from "../../model/computed_style.ts";
import { largest } from "../items/arrangement.ts";
import { clamp, sum } from "../sizing.ts";
import type { Extent } from "./explicit.ts";
import { type Claim, resolveIntrinsicSizes } from "./intrinsic_tracks.ts";
import { isFlexible, shareOut, type Track, trackOf } from "./track.ts";

export interface Sizing extends Extent {
  gap: number;
  /** Whether `auto` tracks take up what is left. */
  stretches: boolean;
  /** Under a min-content constraint no track grows beyond its base size. */
  minContent?: boolean;
}

export function sizeTracks(sizes: TrackSize[], claims: Claim[], sizing: Sizing): number[] {
  const { size, gap } = sizing;
  const tracks = sizes.map((each) => trackOf(each, size));
  const bases = (): number[] => tracks.map(({ base }) => base);
  const freeIn = (size: number): number => Math.max(0, size - lengthOf(bases(), gap));
  resolveIntrinsicSizes(tracks, claims, gap);
  if (sizing.minContent) return bases();

  const headrooms = tracks.map(({ base, limit }) => limit - base);
  const growth = size === undefined ? headrooms : shareOut(freeIn(size), headrooms);
  for (const [index, track] of tracks.entries()) track.base += growth[index];

  if (tracks.some(isFlexible)) {
    const fraction = size === undefined ? contentFraction(tracks, claims, sizing) : fractionIn(tracks, size, gap);
    for (const track of tracks) track.base = Math.max(track.base, track.flex * fraction);
  }

  const stretched = sizing.stretches ? tracks.filter(({ max }) => max === "auto") : [];
  const free = freeIn(size ?? sizing.min);
  for (const track of stretched) track.base += free / stretched.length;
  return bases();
}

export function lengthOf(sizes: number[], gap: number): number {
  return sum(sizes) + gap * Math.max(0, sizes.length - 1);
}

/** 11.7.1: the size of 1fr with which these tracks fill `space`. */
function fractionIn(tracks: Track[], space: number, gap: number): number {
  let flexible = tracks.filter(isFlexible);
  const free = space - lengthOf(tracks.map(({ base }) => base), gap);
  // Each round takes at least one track for inflexible.
  for (;;) {
    const fraction = (free + sum(flexible.map(({ base }) => base))) /
      Math.max(1, sum(flexible.map(({ flex }) => flex)));
    const remaining = flexible.filter(({ base, flex }) => fraction * flex >= base);
    if (remaining.length === flexible.length) return fraction;
    flexible = remaining;
  }
}

/** 11.7: the least size of 1fr that gives each item its max-content size, within the container's limits. */
function contentFraction(tracks: Track[], claims: Claim[], sizing: Sizing): number {
  const { gap } = sizing;
  const ofTracks = tracks.filter(isFlexible).map(({ base, flex }) => base / Math.max(1, flex));
  const ofItems = claims.map(({ start, end, demand }) => {
    const spanned = tracks.slice(start, end);
    return spanned.some(isFlexible) ? fractionIn(spanned, demand().maxContent, gap) : 0;
  });
  const fraction = largest(ofItems, largest(ofTracks));
  const length = lengthOf(tracks.map(({ base, flex }) => Math.max(base, flex * fraction)), gap);
  const allowed = clamp(length, sizing);
  return allowed === length ? fraction : fractionIn(tracks, allowed, gap);
}
