import type { Style } from "../model/computed_style.ts";
import type { Typesetter } from "../model/font.ts";

/** In ems. */
export interface FontUnits {
  ex: number;
  ch: number;
  cap: number;
  /** What `line-height: normal` comes to. */
  line: number;
}

const SERIF: FontUnits = { ex: 0.459, ch: 0.5, cap: 0.655, line: 1.15 };
const SANS: FontUnits = { ex: 0.528, ch: 0.556, cap: 0.688, line: 1.15 };
const MONOSPACE: FontUnits = { ex: 0.528, ch: 0.6, cap: 0.659, line: 1.133 };
const ZERO = "0";

/** Those of the built-in font that stands for the style's families, for which no font need be opened. */
export function builtInUnits({ fontFamily }: Style): FontUnits {
  for (const family of fontFamily) {
    if (/mono|courier|cousine/i.test(family)) return MONOSPACE;
    if (/sans|arial|helvetica|arimo|system-ui/i.test(family)) return SANS;
    if (/serif|times|tinos/i.test(family)) break;
  }
  return SERIF;
}

export function measuredUnits(typesetter: Typesetter): (style: Style) => FontUnits {
  return (style) => {
    // The style is still being computed, and the typesetter remembers styles by their identity.
    const font = typesetter.primaryFont({ ...style });
    const { xHeight, capHeight, ascent, descent, lineGap } = font.metrics;
    const ch = font.covers(ZERO.charCodeAt(0)) ? font.shape(ZERO, false).width / 1000 : 0.5;
    return { ex: xHeight, ch, cap: capHeight, line: ascent + descent + lineGap };
  };
}
