// How many columns there are, and where (CSS Multi-column 1, 3.4 and 4).
import { resolve, type Style } from "../../model/computed_style.ts";
import type { RuleFragment } from "../../model/fragment.ts";
import { TOLERANCE } from "../space.ts";

export interface Geometry {
  count: number;
  width: number;
  gap: number;
  /** The left edge of a column. */
  xOf(index: number): number;
}

/** No column is narrower or lower than a pixel. */
export const LEAST_SIZE = 0.75;

export function gapOf({ columnGap, fontSize }: Style, base: number): number {
  return columnGap === "normal" ? fontSize : Math.max(0, resolve(columnGap, base));
}

export function geometryOf(style: Style, available: number): Geometry {
  const { columnCount, columnWidth, direction } = style;
  const gap = gapOf(style, available);
  const fitting = columnWidth === "auto"
    ? Infinity
    : Math.max(1, Math.floor((available + gap + TOLERANCE) / (Math.max(columnWidth, LEAST_SIZE) + gap)));
  const count = Math.min(fitting, columnCount === "auto" ? Infinity : columnCount);
  const width = Math.max(0, (available + gap) / count - gap);
  const xOf = (index: number): number =>
    direction === "ltr" ? index * (width + gap) : available - width - index * (width + gap);
  return { count, width, gap, xOf };
}

/** Rules stand only between the `filled` columns that have content. */
export function rulesOf(
  style: Style,
  { gap, xOf }: Geometry,
  filled: number,
  y: number,
  height: number,
): RuleFragment[] {
  const { columnRuleWidth: width, columnRuleStyle: line, columnRuleColor: color } = style;
  if (width === 0 || height <= 0 || style.visibility !== "visible") return [];
  return Array.from({ length: filled - 1 }, (_, index) => {
    const x = Math.max(xOf(index), xOf(index + 1)) - (gap + width) / 2;
    return { kind: "rule", vertical: true, x, y, width, height, line, color };
  });
}
