// Resolves intrinsic track sizes (CSS Grid 1, 11.5).
import { sum } from "../sizing.ts";
import type { Range } from "./structure.ts";
import { hasIntrinsicMax, hasIntrinsicMin, hasMaxContentMax, isFlexible, shareOut, type Track } from "./track.ts";

/** What an item asks of its tracks, margins included. */
export interface Demand {
  minContent: number;
  maxContent: number;
  /** Its minimum contribution, with an automatic minimum size taken as 0. */
  least: number;
  /** Whether its minimum size is automatic, and its content may decide it. */
  isAutomatic: boolean;
}

export interface Claim extends Range {
  /** Asked only where a track depends on it. */
  demand(): Demand;
}

interface Spanning extends Demand {
  tracks: Track[];
  gaps: number;
}

export function resolveIntrinsicSizes(tracks: Track[], claims: Claim[], gap: number): void {
  const items = claims.flatMap(({ start, end, demand }) => {
    const spanned = tracks.slice(start, end);
    const matters = spanned.some((track) => hasIntrinsicMin(track) || hasIntrinsicMax(track));
    return matters ? spanning(demand(), spanned, gap * (end - start - 1)) : [];
  });
  const groups = Map.groupBy(items, ({ tracks }) => tracks.some(isFlexible) ? Infinity : tracks.length);
  for (const [span, group] of [...groups].sort(([a], [b]) => a - b)) {
    if (span === 1) group.forEach(fitSingle);
    else fitSpanning(group, span === Infinity);
  }
  for (const track of tracks) if (track.limit === Infinity) track.limit = track.base;
}

/** 6.6: the automatic minimum size is the content's, but no more than tracks of a fixed maximum allow. */
function spanning(demand: Demand, tracks: Track[], gaps: number): Spanning {
  const applies = demand.isAutomatic && tracks.some(({ min }) => min === "auto") &&
    (tracks.length === 1 || !tracks.some(isFlexible));
  const most = sum(tracks.map(({ max }) => typeof max === "number" ? max : Infinity)) + gaps;
  const least = applies ? Math.max(demand.least, Math.min(demand.minContent, most)) : demand.least;
  return { ...demand, least, tracks, gaps };
}

function fitSingle({ tracks: [track], least, minContent, maxContent }: Spanning): void {
  const { min, max } = track;
  if (hasIntrinsicMin(track)) {
    track.base = Math.max(track.base, min === "auto" ? least : min === "min-content" ? minContent : maxContent);
  }
  if (hasIntrinsicMax(track)) {
    const wanted = max === "min-content" ? minContent : Math.min(maxContent, track.cap);
    track.limit = track.limit === Infinity ? wanted : Math.max(track.limit, wanted);
  }
  track.limit = Math.max(track.limit, track.base);
}

/** Steps 3 and 4. Of the tracks of an item that spans a flexible one, only the flexible ones grow. */
function fitSpanning(items: Spanning[], flexible: boolean): void {
  const raiseBases = (need: Need, affects: (track: Track) => boolean, goesBeyond: (track: Track) => boolean): void => {
    const increases = plannedIncreases(items, need, {
      affects: (track) => affects(track) && isFlexible(track) === flexible,
      sizeOf: ({ base }) => base,
      headroomOf: ({ base, limit, cap }) => Math.min(limit, cap) - base,
      goesBeyond,
    });
    for (const [track, increase] of increases) {
      track.base += increase;
      track.limit = Math.max(track.limit, track.base);
    }
  };
  raiseBases("least", hasIntrinsicMin, hasIntrinsicMax);
  raiseBases("minContent", (track) => hasIntrinsicMin(track) && track.min !== "auto", hasIntrinsicMax);
  raiseBases("maxContent", ({ min }) => min === "max-content", hasMaxContentMax);
  if (flexible) return;

  const growable = new Set<Track>();
  const sizeOf = ({ base, limit }: Track): number => limit === Infinity ? base : limit;
  for (const [need, affects] of [["minContent", hasIntrinsicMax], ["maxContent", hasMaxContentMax]] as const) {
    const increases = plannedIncreases(items, need, {
      affects,
      sizeOf,
      headroomOf: (track) => track.limit === Infinity || growable.has(track) ? track.cap - sizeOf(track) : 0,
      goesBeyond: affects,
      capsBeyond: true,
    });
    for (const [track, increase] of increases) {
      if (track.limit === Infinity) growable.add(track);
      track.limit = sizeOf(track) + increase;
    }
  }
}

type Need = "least" | "minContent" | "maxContent";

interface Growth {
  affects(track: Track): boolean;
  sizeOf(track: Track): number;
  headroomOf(track: Track): number;
  /** Whether it takes what is left when all have reached their limits. Where none does, all do. */
  goesBeyond(track: Track): boolean;
  /** Whether the argument of `fit-content()` holds even then. */
  capsBeyond?: boolean;
}

/** 11.5.1. Each track gets the most that any one item asks of it, so that the items' order does not matter. */
function plannedIncreases(items: Spanning[], need: Need, growth: Growth): Map<Track, number> {
  const planned = new Map<Track, number>();
  for (const item of items) {
    const affected = item.tracks.filter(growth.affects);
    const space = Math.max(0, item[need] - item.gaps - sum(item.tracks.map(growth.sizeOf)));
    const weights = affected.some(({ flex }) => flex > 0) ? affected.map(({ flex }) => flex) : undefined;
    const within = shareOut(space, affected.map(growth.headroomOf), weights);
    const anyGoesBeyond = affected.some(growth.goesBeyond);
    const further = affected.map((track, index) => {
      if (anyGoesBeyond && !growth.goesBeyond(track)) return 0;
      return growth.capsBeyond ? track.cap - growth.sizeOf(track) - within[index] : Infinity;
    });
    const beyond = shareOut(Math.max(0, space - sum(within)), further, weights);
    for (const [index, track] of affected.entries()) {
      planned.set(track, Math.max(planned.get(track) ?? 0, within[index] + beyond[index]));
    }
  }
  return planned;
}
