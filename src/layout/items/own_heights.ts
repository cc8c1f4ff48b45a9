import type { Style } from "../../model/computed_style.ts";
import { clamp, frameOf, heightsOf } from "../sizing.ts";
import type { Area } from "../space.ts";

export type Heights = Pick<Area, "height" | "definiteHeight" | "minHeight" | "maxHeight">;

/** What a container's style alone says of its content box's height, which is all there is while it is measured. */
export function ownHeights(style: Style): Heights {
  const frame = frameOf(style, 0);
  const sizes = heightsOf(style, undefined, frame);
  const height = sizes.preferred === undefined ? undefined : clamp(sizes.preferred, sizes) - frame.height;
  return { height, definiteHeight: height, minHeight: sizes.min - frame.height, maxHeight: sizes.max - frame.height };
}
