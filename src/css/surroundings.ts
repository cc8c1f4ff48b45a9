import { INITIAL_STYLE } from "../model/computed_style.ts";
import { builtInUnits } from "./font_units.ts";
import type { Context, Surroundings } from "./values/reader.ts";

/** For what belongs to no element: descriptors, media queries, and the test of whether a value is valid. */
export const FIXED_SURROUNDINGS: Surroundings = {
  style: INITIAL_STYLE,
  parent: INITIAL_STYLE,
  root: INITIAL_STYLE,
  viewport: () => ({ width: 600, height: 800 }),
  fontUnits: builtInUnits,
};

export function fixedContext(own: Partial<Surroundings> = {}): Context {
  return {
    surroundings: () => ({ ...FIXED_SURROUNDINGS, ...own }),
    image: () => ({ kind: "url", picture: () => undefined }),
    quirks: false,
  };
}
