// CSS Values 4, 6 and 7. Lengths come to points, angles to radians and resolutions to dots a pixel.
import type { Style } from "../../model/computed_style.ts";
import type { Context, Surroundings } from "./reader.ts";

export type Dimension = "number" | "length" | "angle" | "resolution";

export const PX = 0.75;

const ABSOLUTE = new Map<string, [Dimension, number]>([
  ["", ["number", 1]],
  ["pt", ["length", 1]],
  ["px", ["length", PX]],
  ["pc", ["length", 12]],
  ["in", ["length", 72]],
  ["cm", ["length", 72 / 2.54]],
  ["mm", ["length", 72 / 25.4]],
  ["q", ["length", 72 / 101.6]],
  ["rad", ["angle", 1]],
  ["deg", ["angle", Math.PI / 180]],
  ["grad", ["angle", Math.PI / 200]],
  ["turn", ["angle", 2 * Math.PI]],
  ["dppx", ["resolution", 1]],
  ["x", ["resolution", 1]],
  ["dpi", ["resolution", 1 / 96]],
  ["dpcm", ["resolution", 2.54 / 96]],
]);

/** What a unit measures, and its size. */
export function unitOf(unit: string, context: Context): [Dimension, number] | undefined {
  const absolute = ABSOLUTE.get(unit);
  if (absolute) return absolute;
  const [, ofRoot, ofFont, axis] = unit.match(/^(?:(r?)(em|ex|ch|cap|ic|lh)|(?:[sld]?v|cq)(w|h|i|b|min|max))$/) ?? [];
  if (!ofFont && !axis) return undefined;
  const around = context.surroundings();
  if (ofFont) return ["length", fontUnit(ofFont, ofRoot ? around.root : around.style, around)];
  const { width, height } = around.viewport();
  const extents = {
    w: width,
    i: width,
    h: height,
    b: height,
    min: Math.min(width, height),
    max: Math.max(width, height),
  };
  return ["length", extents[axis as keyof typeof extents] / 100];
}

function fontUnit(unit: string, style: Style, { fontUnits }: Surroundings): number {
  const { fontSize, lineHeight } = style;
  if (unit === "ex" || unit === "ch" || unit === "cap") return fontSize * fontUnits(style)[unit];
  if (unit !== "lh") return fontSize;
  if (typeof lineHeight === "number") return lineHeight;
  return fontSize * (lineHeight === "normal" ? fontUnits(style).line : lineHeight.factor);
}
