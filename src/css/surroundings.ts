import { INITIAL_STYLE, type Style } from "../model/computed_style.ts";
import type { Context, FontUnits, Surroundings } from "./values/reader.ts";

const SERIF: FontUnits = { ex: 0.459, ch: 0.5, cap: 0.655 };
const SANS: FontUnits = { ex: 0.528, ch: 0.556, cap: 0.688 };
const MONOSPACE: FontUnits = { ex: 0.528, ch: 0.6, cap: 0.659 };

/** The measures of the built-in font that stands for the style's families. */
export function builtInUnits({ fontFamily }: Style): FontUnits {
  for (const family of fontFamily) {
    if (/mono|courier|cousine/i.test(family)) return MONOSPACE;
    if (/sans|arial|helvetica|arimo|system-ui/i.test(family)) return SANS;
    if (/serif|times|tinos/i.test(family)) break;
  }
  return SERIF;
}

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
