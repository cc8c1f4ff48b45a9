// `clip-path` (CSS Masking 1, 5.1).
import { type BasicShape, type Length, resolve } from "../model/computed_style.ts";
import type { BoxFragment } from "../model/fragment.ts";
import type { GroupItem, Path, Rect } from "../model/frame.ts";
import { areaOf, framedAt, hasArea, inset, pathOf, rounded, type Shape } from "./shape.ts";

/** Its path is empty where nothing is left. */
export function clipPathOf(fragment: BoxFragment, x: number, y: number): GroupItem["clip"] {
  if (!fragment.style.clipPath) return undefined;
  const { shape, area } = fragment.style.clipPath;
  const box = areaOf(framedAt(fragment, x, y), area);
  if (shape?.kind !== "polygon") {
    const outline = !shape ? box : shape.kind === "inset" ? insetIn(box, shape) : ellipseIn(box, shape);
    return { path: hasArea(outline) ? pathOf(outline) : [] };
  }
  const path: Path = shape.points.map(([across, down], at) => [
    at ? "L" : "M",
    box.x + resolve(across, box.width),
    box.y + resolve(down, box.height),
  ]);
  return { path: path.length > 2 ? [...path, ["Z"]] : [], evenOdd: shape.evenOdd };
}

function insetIn({ x, y, width, height }: Rect, { sides, radii }: BasicShape & { kind: "inset" }): Shape {
  const [top, right, bottom, left] = sides.map((side, at) => resolve(side, at % 2 ? width : height));
  const inner = inset({ x, y, width, height }, { top, right, bottom, left });
  return rounded(inner, radii.map(([across, down]) => [resolve(across, width), resolve(down, height)]));
}

function ellipseIn({ x, y, width, height }: Rect, { radii, at }: BasicShape & { kind: "ellipse" }): Shape {
  const [cx, cy] = [resolve(at[0], width), resolve(at[1], height)];
  const [across, down] = [[cx, width - cx].map(Math.abs), [cy, height - cy].map(Math.abs)];
  const reach = (radius: Length | string, toSides: number[], base: number): number =>
    typeof radius !== "string" ? resolve(radius, base) : (radius === "closest-side" ? Math.min : Math.max)(...toSides);
  const [rx, ry = rx] = radii.length === 1
    ? [reach(radii[0], [...across, ...down], Math.hypot(width, height) / Math.SQRT2)]
    : [reach(radii[0], across, width), reach(radii[1], down, height)];
  return rounded({ x: x + cx - rx, y: y + cy - ry, width: 2 * rx, height: 2 * ry }, Array(4).fill([rx, ry]));
}
