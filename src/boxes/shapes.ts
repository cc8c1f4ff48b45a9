// The small drawings of markers and form controls, each in a square with sides of 1.
import type { Item, Path, PathItem } from "../model/frame.ts";
import { rectPath } from "../model/frame.ts";
import type { Picture } from "../model/picture.ts";
import type { Color } from "../model/style.ts";

/** The handle of a Bézier curve that draws a quarter of a circle with a radius of 1. */
const KAPPA = 0.5523;

export function drawing(width: number, height: number, items: Item[]): Picture {
  return {
    width,
    height,
    draw: (size) => [{ kind: "group", items, transform: [size.width, 0, 0, size.height, 0, 0] }],
  };
}

export function filled(fill: Color, ...paths: Path[]): PathItem {
  return { kind: "path", path: paths.flat(), fill, evenOdd: true };
}

export function square(inset = 0): Path {
  return rectPath({ x: inset, y: inset, width: 1 - 2 * inset, height: 1 - 2 * inset });
}

export function circle(radius = 0.5): Path {
  const [near, far, low, high] = [-radius, radius, -KAPPA * radius, KAPPA * radius].map((offset) => 0.5 + offset);
  return [
    ["M", far, 0.5],
    ["C", far, high, high, far, 0.5, far],
    ["C", low, far, near, high, near, 0.5],
    ["C", near, low, low, near, 0.5, near],
    ["C", high, near, far, low, far, 0.5],
    ["Z"],
  ];
}

export function polygon(...points: [x: number, y: number][]): Path {
  return [...points.map(([x, y], at): Path[number] => [at ? "L" : "M", x, y]), ["Z"]];
}

export const TICK = polygon([0.2, 0.53], [0.3, 0.43], [0.43, 0.57], [0.71, 0.23], [0.82, 0.32], [0.44, 0.78]);
