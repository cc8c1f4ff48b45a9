import { mmToPoints, pointsToMm, round } from "../base/units.ts";

/** In points from the top left of the page as it is shown. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** PDF's [a b c d e f]. */
export type Matrix = readonly number[];

export const UNBOUNDED: Box = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export function translation(x: number, y: number): Matrix {
  return [1, 0, 0, 1, x, y];
}

/** `first`, and then `second`. */
export function multiply(first: Matrix, second: Matrix): Matrix {
  // Called for every object on a page, and destructuring an array costs more than the sums.
  const a = first[0], b = first[1], c = first[2], d = first[3], e = first[4], f = first[5];
  const g = second[0], h = second[1], i = second[2], j = second[3], k = second[4], l = second[5];
  return [a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + l];
}

/** A flat matrix gives NaN or infinities, which no containment test accepts. */
export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const det = a * d - b * c;
  return [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det];
}

/** The upright box around a transformed one. `top` is always the smaller y, whichever way the new axis points. */
export function transformBox(box: Box, matrix: Matrix): Box {
  const x1 = matrix[0] * box.left, x2 = matrix[0] * box.right, x3 = matrix[2] * box.top, x4 = matrix[2] * box.bottom;
  const y1 = matrix[1] * box.left, y2 = matrix[1] * box.right, y3 = matrix[3] * box.top, y4 = matrix[3] * box.bottom;
  return {
    left: Math.min(x1, x2) + Math.min(x3, x4) + matrix[4],
    top: Math.min(y1, y2) + Math.min(y3, y4) + matrix[5],
    right: Math.max(x1, x2) + Math.max(x3, x4) + matrix[4],
    bottom: Math.max(y1, y2) + Math.max(y3, y4) + matrix[5],
  };
}

export function enclose(boxes: readonly Box[]): Box {
  let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
  for (let at = 0; at < boxes.length; at++) {
    // Boxes come in many shapes, which makes each reading of an edge slow.
    const { left: x1, top: y1, right: x2, bottom: y2 } = boxes[at];
    if (x1 < left) left = x1;
    if (y1 < top) top = y1;
    if (x2 > right) right = x2;
    if (y2 > bottom) bottom = y2;
  }
  return { left, top, right, bottom };
}

/** Where they do not overlap, its width or its height is negative. */
export function intersect(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function grow({ left, top, right, bottom }: Box, margin: number): Box {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

export function transformPoint(x: number, y: number, matrix: Matrix): [x: number, y: number] {
  return [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]];
}

export function widthOf(box: Box): number {
  return box.right - box.left;
}

export function heightOf(box: Box): number {
  return box.bottom - box.top;
}

export function middleX(box: Box): number {
  return (box.left + box.right) / 2;
}

export function middleY(box: Box): number {
  return (box.top + box.bottom) / 2;
}

/** Whether two boxes overlap, or come within `margin` of each other. */
export function touches(a: Box, b: Box, margin = 0): boolean {
  return a.left <= b.right + margin && b.left <= a.right + margin &&
    a.top <= b.bottom + margin && b.top <= a.bottom + margin;
}

export function holdsMiddleOf(outer: Box, inner: Box): boolean {
  const x = middleX(inner), y = middleY(inner);
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

const SAMPLES_A_SIDE = 40;

/** About how much of `whole` lies under one box or another, from 0 to 1. */
export function coveredShare(whole: Box, boxes: readonly Box[]): number {
  const covered = new Uint8Array(SAMPLES_A_SIDE ** 2);
  const sample = (offset: number, length: number): number =>
    Math.max(0, Math.min(SAMPLES_A_SIDE, Math.round(SAMPLES_A_SIDE * offset / length)));
  for (const box of boxes) {
    const [left, right] = [box.left, box.right].map((x) => sample(x - whole.left, widthOf(whole)));
    const [top, bottom] = [box.top, box.bottom].map((y) => sample(y - whole.top, heightOf(whole)));
    for (let row = top; row < bottom; row++) covered.fill(1, row * SAMPLES_A_SIDE + left, row * SAMPLES_A_SIDE + right);
  }
  return covered.reduce((sum, each) => sum + each, 0) / covered.length;
}

/** A box as results give it: in millimetres from the top left. */
export function toBbox(box: Box): { x: number; y: number; width: number; height: number } {
  const mm = (points: number): number => round(pointsToMm(points), 1);
  return { x: mm(box.left), y: mm(box.top), width: mm(widthOf(box)), height: mm(heightOf(box)) };
}

export function fromBbox({ x, y, width, height }: ReturnType<typeof toBbox>): Box {
  return { left: mmToPoints(x), top: mmToPoints(y), right: mmToPoints(x + width), bottom: mmToPoints(y + height) };
}
