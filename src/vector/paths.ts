import svgpath from "svgpath";
import type { Box, Matrix } from "../model/box.ts";
import type { Path, Point, Segment } from "../model/frame.ts";

export interface Outline {
  path: Path;
  /** The segments that end within an arc, where no marker stands. */
  midArc?: Set<Segment>;
  /** Whether the data went wrong after what is here. */
  isCut?: boolean;
}

const CURVE_STEPS = 16;
const LARGEST = 1e12;

/** SVG 2, 9.5.4: data with an error is drawn up to the command that holds it. */
export function outlineFrom(data: string): Outline {
  let parsed = svgpath(data);
  const isCut = parsed.err !== "";
  if (isCut) {
    const read = data.slice(0, Number(parsed.err.match(/at pos (\d+)/)?.[1] ?? 0));
    parsed = svgpath(read);
    if (parsed.err) parsed = svgpath(read.slice(0, Math.max(0, read.search(/[a-df-z][^a-df-z]*$/i))));
  }
  const [path, midArc] = [[] as Path, new Set<Segment>()];
  let isTooFar = false;
  parsed.abs().unshort().iterate((segment, _, x, y) => {
    const [command, ...numbers] = segment as [string, ...number[]];
    const [a, b, c, d] = numbers;
    isTooFar ||= !numbers.every((number) => Math.abs(number) < LARGEST);
    if (isTooFar) return;
    if (command === "H") path.push(["L", a, y]);
    else if (command === "V") path.push(["L", x, a]);
    else if (command === "Q") {
      path.push(["C", (x + 2 * a) / 3, (y + 2 * b) / 3, (c + 2 * a) / 3, (d + 2 * b) / 3, c, d]);
    } else if (command === "A") {
      const curves = svgpath(`M${x} ${y}A${numbers.join(" ")}`).unarc().segments.slice(1) as Segment[];
      for (const curve of curves.slice(0, -1)) midArc.add(curve);
      path.push(...curves);
    } else {
      // A subpath that follows a closed one starts where that one did, which PDF wants said.
      if (path.at(-1)?.[0] === "Z" && !/[MZz]/.test(command)) path.push(["M", x, y]);
      path.push(/z/i.test(command) ? ["Z"] : segment as Segment);
    }
  });
  return { path, midArc, isCut: isCut || isTooFar };
}

export function transformPath(path: Path, [a, b, c, d, e, f]: Matrix): Path {
  return path.map((segment) => {
    const moved = [...segment] as number[];
    for (let at = 1; at < moved.length; at += 2) {
      const [x, y] = [moved[at], moved[at + 1]];
      [moved[at], moved[at + 1]] = [a * x + c * y + e, b * x + d * y + f];
    }
    return moved as unknown as Segment;
  });
}

function cubic(from: number, first: number, second: number, to: number, t: number): number {
  const u = 1 - t;
  return u * u * u * from + 3 * u * t * (u * first + t * second) + t * t * t * to;
}

/** The values at which a cubic turns back. */
function extremes(from: number, first: number, second: number, to: number): number[] {
  const [a, b, c] = [to - from + 3 * (first - second), 2 * (from - 2 * first + second), first - from];
  const root = Math.sqrt(b * b - 4 * a * c);
  const times = Math.abs(a) < 1e-9 ? [-c / b] : [(-b + root) / (2 * a), (-b - root) / (2 * a)];
  return times.filter((t) => t > 0 && t < 1).map((t) => cubic(from, first, second, to, t));
}

/** Tight, where the control points would not be. */
export function pathBox(path: Path): Box | undefined {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  const across = (x: number): void => void ([box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)]);
  const down = (y: number): void => void ([box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)]);
  let [x, y] = [0, 0];
  for (const segment of path) {
    if (segment[0] === "Z") continue;
    if (segment[0] === "C") {
      extremes(x, segment[1], segment[3], segment[5]).forEach(across);
      extremes(y, segment[2], segment[4], segment[6]).forEach(down);
    }
    across(x = segment.at(-2) as number);
    down(y = segment.at(-1) as number);
  }
  return box.left <= box.right ? box : undefined;
}

export interface Station extends Point {
  distance: number;
}

/** The path as short straight steps, each with its distance from the start. */
export function stationsOf(path: Path): Station[] {
  const stations: Station[] = [];
  let start = { x: 0, y: 0 };
  const reach = ({ x, y }: Point, jumps = false): void => {
    const last = stations.at(-1) ?? { x, y, distance: 0 };
    stations.push({ x, y, distance: last.distance + (jumps ? 0 : Math.hypot(x - last.x, y - last.y)) });
  };
  for (const segment of path) {
    if (segment[0] === "M") reach(start = { x: segment[1], y: segment[2] }, true);
    else if (segment[0] === "Z") reach(start);
    else if (segment[0] === "C") {
      const [{ x, y }, [, x1, y1, x2, y2, x3, y3]] = [stations.at(-1) ?? start, segment];
      for (let step = 1; step <= CURVE_STEPS; step++) {
        reach({ x: cubic(x, x1, x2, x3, step / CURVE_STEPS), y: cubic(y, y1, y2, y3, step / CURVE_STEPS) });
      }
    } else reach({ x: segment[1], y: segment[2] });
  }
  return stations;
}

export function lengthOf(stations: Station[]): number {
  return stations.at(-1)?.distance ?? 0;
}

/** Undefined beyond either end. */
export function pointAlong(stations: Station[], distance: number): (Point & { angle: number }) | undefined {
  if (distance < 0 || distance >= lengthOf(stations)) return undefined;
  let [low, high] = [0, stations.length - 1];
  while (high - low > 1) {
    const middle = low + high >> 1;
    if (stations[middle].distance <= distance) low = middle;
    else high = middle;
  }
  const [from, to] = [stations[low], stations[high]];
  const part = (distance - from.distance) / (to.distance - from.distance);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  return { x: from.x + part * dx, y: from.y + part * dy, angle: Math.atan2(dy, dx) };
}
