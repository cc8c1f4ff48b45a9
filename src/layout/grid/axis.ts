// Sized tracks in their places (CSS Grid 1, 10.5).
import type { Alignment } from "../../model/computed_style.ts";
import { type Axis, distribute } from "../items/alignment.ts";
import type { Range } from "./structure.ts";
import { lengthOf } from "./track_sizing.ts";

/** From the left or the top of the content box. */
export interface Interval {
  from: number;
  size: number;
}

export function stretchesTracks(alignment: Alignment): boolean {
  return alignment === "normal" || alignment === "stretch";
}

export function alignTracks(sizes: number[], gap: number, size: number, alignment: Alignment, axis: Axis): Interval[] {
  const { lead, between } = distribute(alignment, size - lengthOf(sizes, gap), sizes.length, axis);
  let at = lead;
  const tracks = (axis.start === 0 ? sizes : sizes.toReversed()).map((size) => {
    const from = at;
    at += size + gap + between;
    return { from, size };
  });
  return axis.start === 0 ? tracks : tracks.reverse();
}

export function intervalOf(tracks: Interval[], { start, end }: Range): Interval {
  const [first, last] = [tracks[start], tracks[end - 1]];
  const from = Math.min(first.from, last.from);
  return { from, size: Math.max(first.from + first.size, last.from + last.size) - from };
}
