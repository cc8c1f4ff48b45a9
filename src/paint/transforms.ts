import { type Matrix, multiply } from "../model/box.ts";
import { resolve } from "../model/computed_style.ts";
import type { BoxFragment } from "../model/fragment.ts";

export function isTransformed({ style, box }: BoxFragment): boolean {
  return style.transform.length > 0 && box.kind !== "inline";
}

/** CSS Transforms 1, 3. The box is at `x` and `y`. */
export function transformOf({ style, width, height }: BoxFragment, x: number, y: number): Matrix {
  const origin = [x + resolve(style.transformOrigin[0], width), y + resolve(style.transformOrigin[1], height)];
  let matrix: Matrix = [1, 0, 0, 1, ...origin];
  for (const step of style.transform) {
    const own = "matrix" in step
      ? step.matrix
      : [1, 0, 0, 1, resolve(step.translate[0], width), resolve(step.translate[1], height)];
    matrix = multiply(own, matrix);
  }
  return multiply([1, 0, 0, 1, -origin[0], -origin[1]], matrix);
}

/** A box that is squashed flat is not shown. */
export function isFlat([a, b, c, d]: Matrix): boolean {
  return Math.abs(a * d - b * c) < 1e-9;
}
