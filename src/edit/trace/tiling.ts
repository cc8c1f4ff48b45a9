import { getNumber, getRectangle, type PDFRawStream } from "../../pdf/mod.ts";
import {
  apply,
  type Bounds,
  centreOf,
  invert,
  type Matrix,
  multiply,
  transformed,
  translation,
  UNIT,
} from "../content/geometry.ts";
import { matrixOf } from "../objects/annotations.ts";

/** A tiling pattern that has been selected, and how far it has been painted with. */
export interface Tiling {
  index: number;
  cell: PDFRawStream;
  painted: Bounds;
}

/** The matrix of the tile in the middle of what was painted, and whether the paint stays within that tile. */
export function placeTile(
  { cell, painted }: Tiling,
  base: Matrix,
): { matrix: Matrix; single: boolean; repeats: boolean } {
  const matrix = multiply(matrixOf(cell), base);
  const box = getRectangle(cell, "BBox") ?? UNIT;
  const reach = transformed(painted, invert(matrix));
  const steps = ["XStep", "YStep"].map((key, axis) => Math.abs(getNumber(cell, key) || box[axis + 2] - box[axis]));
  const [x, y] = steps.map((step, axis) =>
    Math.round((centreOf(reach)[axis] - centreOf(box)[axis]) / step) * step || 0
  );
  const middle = apply(translation(x, y), ...centreOf(box));
  const single = reach.every((edge, side) => Math.abs(edge - middle[side % 2]) <= steps[side % 2] * 0.525);
  const repeats = steps.some((step, axis) => reach[axis + 2] - reach[axis] >= 2 * step);
  return { matrix: multiply(translation(x, y), matrix), single, repeats };
}
