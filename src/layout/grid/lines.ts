// From an item's placement properties to lines (CSS Grid 1, 8.3). The explicit grid's first line is 0.
import type { GridLine } from "../../model/computed_style.ts";
import { type ExplicitGrid, MOST_TRACKS } from "./explicit.ts";

/** Without a start it is placed automatically. */
export interface Placement {
  start: number | undefined;
  span: number;
}

export function isAuto({ span, number, name }: GridLine): boolean {
  return !span && number === undefined && name === undefined;
}

export function placementOf(startLine: GridLine, endLine: GridLine, grid: ExplicitGrid): Placement {
  const start = lineOf(startLine, "start", grid);
  const end = lineOf(endLine, "end", grid);
  if (start !== undefined) return between(start, end ?? (endLine.span ? step(start, endLine, 1, grid) : start + 1));
  if (end !== undefined) return between(startLine.span ? step(end, startLine, -1, grid) : end - 1, end);
  const spanning = startLine.span ? startLine : endLine;
  return { start: undefined, span: spanning.name === undefined ? Math.min(spanning.number ?? 1, MOST_TRACKS) : 1 };
}

/** Undefined for `auto` and for a span. */
export function lineOf(line: GridLine, side: "start" | "end", grid: ExplicitGrid): number | undefined {
  if (line.span || isAuto(line)) return undefined;
  const edge = line.number === undefined ? grid.lines.get(`${line.name}-${side}`)?.[0] : undefined;
  return edge ?? ((line.number ?? 1) > 0 ? step(-1, line, 1, grid) : step(grid.count + 1, line, -1, grid));
}

/** The nth line of a name, counted from `from`. Beyond the explicit grid every line has every name. */
function step(from: number, { number = 1, name }: GridLine, direction: 1 | -1, grid: ExplicitGrid): number {
  const steps = Math.abs(number);
  if (name === undefined) return from + direction * steps;
  const ahead = (grid.lines.get(name) ?? []).filter((line) => (line - from) * direction > 0);
  if (steps <= ahead.length) return ahead.at(direction > 0 ? steps - 1 : -steps)!;
  return (direction > 0 ? Math.max(from, grid.count) : Math.min(from, 0)) + direction * (steps - ahead.length);
}

function between(one: number, other: number): Placement {
  const start = Math.max(-MOST_TRACKS, Math.min(one, other, MOST_TRACKS - 1));
  return { start, span: Math.max(1, Math.min(Math.max(one, other), MOST_TRACKS) - start) };
}
