import { IDENTITY, invert, type Matrix, multiply, translation } from "../../model/box.ts";

export { IDENTITY, invert, type Matrix, multiply, translation };

export type Point = readonly [x: number, y: number];
export type Bounds = readonly [left: number, bottom: number, right: number, top: number];

export const UNIT: Bounds = [0, 0, 1, 1];
export const EVERYWHERE: Bounds = [-1e9, -1e9, 1e9, 1e9];
export const NOWHERE: Bounds = [1e9, 1e9, -1e9, -1e9];

export function apply(m: Matrix, x: number, y: number): Point {
  return [x * m[0] + y * m[2] + m[4], x * m[1] + y * m[3] + m[5]];
}

/** The matrix that takes the unit square to these bounds. */
export function onto([left, bottom, right, top]: Bounds): Matrix {
  return [right - left, 0, 0, top - bottom, left, bottom];
}

export function corners([left, bottom, right, top]: Bounds, m: Matrix = IDENTITY): Point[] {
  return [apply(m, left, bottom), apply(m, right, bottom), apply(m, right, top), apply(m, left, top)];
}

export function boundsOf(points: Iterable<Point>): Bounds {
  let left = Infinity, bottom = Infinity, right = -Infinity, top = -Infinity;
  for (const [x, y] of points) {
    if (x < left) left = x;
    if (x > right) right = x;
    if (y < bottom) bottom = y;
    if (y > top) top = y;
  }
  return [left, bottom, right, top];
}

export function transformed(bounds: Bounds, m: Matrix): Bounds {
  return boundsOf(corners(bounds, m));
}

export function union(a: Bounds, b: Bounds): Bounds {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

/** Inside out when the two do not meet. */
export function intersection(a: Bounds, b: Bounds): Bounds {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function overlaps(a: Bounds, b: Bounds): boolean {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

export function areaOf([left, bottom, right, top]: Bounds): number {
  return Math.max(0, right - left) * Math.max(0, top - bottom);
}

export function centreOf([left, bottom, right, top]: Bounds, m: Matrix = IDENTITY): Point {
  return apply(m, (left + right) / 2, (bottom + top) / 2);
}

/** A parallelogram on the page: the image of the unit square. */
export class Region {
  readonly bounds: Bounds;
  private readonly inverse: Matrix;

  constructor(readonly matrix: Matrix) {
    this.bounds = transformed(UNIT, matrix);
    this.inverse = invert(matrix);
  }

  contains([x, y]: Point): boolean {
    const [u, v] = apply(this.inverse, x, y);
    return u >= 0 && u <= 1 && v >= 0 && v <= 1;
  }

  encloses(bounds: Bounds): boolean {
    return corners(bounds).every((corner) => this.contains(corner));
  }
}
