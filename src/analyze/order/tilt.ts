// The text of a crooked scan climbs or falls along its lines, whether or not its letters lean with it.
import { splitWhere } from "../split_where.ts";
import type { Placed } from "./directions.ts";

// In ems: from one glyph to the next in a line, and the length of a line whose slope counts.
const [WIDEST_GAP, HIGHEST_STEP, SHORTEST_LINE] = [2, 0.3, 6];
/** A tenth of a degree. */
const LEAST_SLOPE = 0.0017;

function isUnpainted({ glyph: { style } }: Placed): boolean {
  return style.recognized || style.hidden === "invisible";
}

function goesOn(before: Placed, next: Placed): boolean {
  return next.left > before.left && next.left - before.right < WIDEST_GAP * before.size &&
    Math.abs(next.baseline - before.baseline) < HIGHEST_STEP * before.size &&
    (next.size === before.size || isUnpainted(next));
}

/** The median, by length. */
function slopeOf(lines: readonly Placed[][]): number {
  const spans = lines.map((line) => {
    const [first, last] = [line[0], line.at(-1)!], length = last.left - first.left;
    return {
      length: length > SHORTEST_LINE * first.size ? length : 0,
      slope: (last.baseline - first.baseline) / length,
    };
  }).filter(({ length }) => length > 0).sort((a, b) => a.slope - b.slope);
  let left = spans.reduce((sum, { length }) => sum + length, 0) / 2;
  return spans.find(({ length }) => (left -= length) <= 0)?.slope ?? 0;
}

/** Turns tilted text level, and sets each of its lines on one baseline, since paper bends and lines differ. */
export function levelled(placed: Placed[]): Placed[] {
  const lines = splitWhere(placed, (before, next) => !goesOn(before, next)), slope = slopeOf(lines);
  const isTilted = Math.abs(slope) > LEAST_SLOPE;
  if (!isTilted && !placed.some(isUnpainted)) return placed;
  const turn = isTilted ? slope : 0;
  return lines.flatMap((line) => {
    if (!isTilted && !isUnpainted(line[0])) return line;
    const baseline = line.reduce((sum, each) => sum + each.baseline - turn * each.left, 0) / line.length;
    const shift = turn * line[0].baseline;
    return line.map((each) => ({ ...each, left: each.left + shift, right: each.right + shift, baseline }));
  });
}
