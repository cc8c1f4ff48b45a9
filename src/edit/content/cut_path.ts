import { apply, corners, type Matrix, type Point, type Region } from "./geometry.ts";
import { numbersOf, type Operation, operation } from "./operation.ts";

const POINT_COUNTS = new Map([["m", 1], ["l", 1], ["c", 3], ["v", 2], ["y", 2], ["h", 0], ["re", 2]]);

export function buildsPath(operator: string): boolean {
  return POINT_COUNTS.has(operator);
}

/** The points that a path operation names, in user space. */
export function pointsOf(step: Operation): Point[] {
  const numbers = numbersOf(step, 2 * (POINT_COUNTS.get(step.operator) ?? 0));
  const [x, y, width, height] = numbers;
  if (step.operator === "re") return corners([x, y, x + width, y + height]);
  const points: Point[] = [];
  for (let at = 0; at < numbers.length; at += 2) points.push([numbers[at], numbers[at + 1]]);
  return points;
}

const SAMPLES = Array.from({ length: 9 }, (_, index) => index / 8);

function pointsAlong(from: Point, step: Operation): Point[] {
  const points = pointsOf(step);
  if (step.operator === "re") return points;
  if (points.length < 2) return [from, ...points];
  const [a, b, c] = step.operator === "v" ? [from, ...points] : [...points, points[1]];
  return SAMPLES.map((t) => {
    const s = 1 - t;
    const at = (axis: 0 | 1): number =>
      s ** 3 * from[axis] + 3 * s * t * (s * a[axis] + t * b[axis]) + t ** 3 * c[axis];
    return [at(0), at(1)];
  });
}

export function subpathsOf(steps: readonly Operation[]): Operation[][] {
  const subpaths: Operation[][] = [];
  for (const step of steps) {
    if (step.operator === "m" || step.operator === "re" || subpaths.length === 0) subpaths.push([]);
    subpaths.at(-1)!.push(step);
  }
  return subpaths;
}

function cutSubpath(steps: Operation[], inside: (points: Point[]) => boolean): Operation[] {
  const start = pointsOf(steps[0])[0] ?? [0, 0];
  const kept: Operation[] = [];
  let current = start;
  let inRun = false;
  let whollyInside = true;
  for (const step of steps) {
    const hidden = inside(pointsAlong(current, step));
    const isSegment = !["m", "h", "re"].includes(step.operator);
    current = isSegment ? pointsOf(step).at(-1)! : start;
    if (hidden && isSegment && inRun) kept.pop();
    kept.push(hidden && isSegment && (inRun || step.operator !== "l") ? operation("l", ...current) : step);
    inRun = hidden && isSegment;
    whollyInside &&= hidden;
  }
  return whollyInside ? [] : kept;
}

/**
 * The path without its shape inside the region. A subpath that lies within goes; elsewhere each run of segments
 * within becomes one straight line. The region is convex, so what is filled outside it stays as it was.
 */
export function cutPath(steps: readonly Operation[], matrix: Matrix, region: Region): Operation[] {
  const inside = (points: Point[]): boolean => points.every(([x, y]) => region.contains(apply(matrix, x, y)));
  return subpathsOf(steps).flatMap((subpath) => cutSubpath(subpath, inside));
}
