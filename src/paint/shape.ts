// Rectangles with rounded corners (CSS Backgrounds 3, 4).
import { type BoxArea, resolve, type Style } from "../model/computed_style.ts";
import type { BoxFragment } from "../model/fragment.ts";
import { type Edges, type Item, type Paint, type Path, type Rect, rect, rectPath } from "../model/frame.ts";
import type { Color } from "../model/style.ts";

type Radii = [x: number, y: number][];

export interface Shape extends Rect {
  /** Clockwise from the top left; undefined where all corners are square. */
  radii?: Radii;
}

/** A border box on the page, with what lies within it. */
export interface Framed extends Shape {
  border: Edges;
  padding: Edges;
}

/** Clockwise, so that side `n` runs from corner `n` to the next. */
export const SIDES = ["top", "right", "bottom", "left"] as const;
export const QUARTER = Math.PI / 2;
/** Rectangles that are this near each other meet. */
const TOLERANCE = 0.001;

export function framedAt(fragment: BoxFragment, x: number, y: number): Framed {
  const { width, height, border, padding, style, collapsed } = fragment;
  const radii = collapsed || !isRounded(style) ? undefined : radiiOf(style, fragment, cutSides(fragment));
  return { x, y, width, height, radii, border, padding };
}

function isRounded(style: Style): boolean {
  return style.borderTopLeftRadius[0] !== 0 || style.borderTopRightRadius[0] !== 0 ||
    style.borderBottomRightRadius[0] !== 0 || style.borderBottomLeftRadius[0] !== 0;
}

/** The sides on which a box goes on elsewhere, and so has no edge (CSS Fragmentation 3, 5.4). */
export function cutSides({ box, style, opens, closes }: BoxFragment): (keyof Edges)[] {
  if ((opens && closes) || style.boxDecorationBreak === "clone") return [];
  const [start, end]: (keyof Edges)[] = box.kind !== "inline"
    ? ["top", "bottom"]
    : style.direction === "ltr"
    ? ["left", "right"]
    : ["right", "left"];
  return [...opens ? [] : [start], ...closes ? [] : [end]];
}

export function radiiOf(style: Style, box: Rect, cut: (keyof Edges)[] = []): Radii | undefined {
  const given = [
    style.borderTopLeftRadius,
    style.borderTopRightRadius,
    style.borderBottomRightRadius,
    style.borderBottomLeftRadius,
  ];
  const radii = given.map(([x, y], corner): Radii[0] =>
    cut.includes(SIDES[corner]) || cut.includes(SIDES[(corner + 3) % 4])
      ? [0, 0]
      : [resolve(x, box.width), resolve(y, box.height)]
  );
  return fitted(radii, box);
}

/** 4.5: where the curves of a side would overlap, all shrink alike. */
function fitted(wanted: Radii, { width, height }: Rect): Radii | undefined {
  const radii = wanted.map(([x, y]): Radii[0] => x > 0 && y > 0 ? [x, y] : [0, 0]);
  const shares = radii.map((radius, corner) => {
    const needed = radius[corner % 2] + radii[(corner + 1) % 4][corner % 2];
    return needed ? (corner % 2 ? height : width) / needed : 1;
  });
  const scale = Math.min(1, ...shares);
  return scale > 0 && radii.some(([x]) => x) ? radii.map(([x, y]) => [x * scale, y * scale]) : undefined;
}

/** `share` of the way in through the edges. */
export function inset(shape: Shape, edges: Edges, share = 1): Shape {
  const top = edges.top * share, right = edges.right * share, bottom = edges.bottom * share, left = edges.left * share;
  const inner: Shape = {
    x: shape.x + left,
    y: shape.y + top,
    width: Math.max(0, shape.width - left - right),
    height: Math.max(0, shape.height - top - bottom),
  };
  if (!shape.radii) return inner;
  const taken = [[left, top], [right, top], [right, bottom], [left, bottom]];
  const radii = shape.radii.map(([x, y], corner): Radii[0] =>
    x ? [x - taken[corner][0], y - taken[corner][1]] : [0, 0]
  );
  return { ...inner, radii: fitted(radii, inner) };
}

export function evenEdges(width: number): Edges {
  return { top: width, right: width, bottom: width, left: width };
}

/** 6.1.1: a sharp corner stays sharp as the shape grows. */
export function spread(shape: Shape, by: number): Shape {
  const grown = inset(shape, evenEdges(-by));
  if (by <= 0 || !shape.radii) return grown;
  const widened = (radius: number): number => radius + by * (radius < by ? 1 + (radius / by - 1) ** 3 : 1);
  return rounded(grown, shape.radii.map(([x, y]) => [widened(x), widened(y)]));
}

export function rounded(box: Rect, radii: Radii): Shape {
  return { ...box, radii: fitted(radii, box) };
}

export function areaOf(framed: Framed, area: BoxArea): Shape {
  if (area === "border-box") return framed;
  const padded = inset(framed, framed.border);
  return area === "padding-box" ? padded : inset(padded, framed.padding);
}

export function hasArea({ width, height }: Rect): boolean {
  return width > 0 && height > 0;
}

export function covers(outer: Rect, inner: Rect): boolean {
  return outer.x <= inner.x + TOLERANCE && outer.y <= inner.y + TOLERANCE &&
    outer.x + outer.width >= inner.x + inner.width - TOLERANCE &&
    outer.y + outer.height >= inner.y + inner.height - TOLERANCE;
}

/** Adds part of a corner's curve. Angles run from 0, where it leaves the side before it, to a quarter turn. */
export function traceCorner(path: Path, shape: Shape, corner: number, from: number, to: number): void {
  const [rx, ry] = shape.radii?.[corner] ?? [0, 0];
  const cx = corner === 0 || corner === 3 ? shape.x + rx : shape.x + shape.width - rx;
  const cy = corner < 2 ? shape.y + ry : shape.y + shape.height - ry;
  /** The point at an angle, moved along its tangent. */
  const at = (angle: number, along: number): [number, number] => {
    const cos = Math.cos(angle + (corner + 2) * QUARTER), sin = Math.sin(angle + (corner + 2) * QUARTER);
    return [cx + rx * (cos - along * sin), cy + ry * (sin + along * cos)];
  };
  path.push([path.length && path.at(-1)![0] !== "Z" ? "L" : "M", ...at(from, 0)]);
  const handle = 4 / 3 * Math.tan((to - from) / 4);
  if (rx && handle) path.push(["C", ...at(from, handle), ...at(to, -handle), ...at(to, 0)]);
}

export function pathOf(shape: Shape): Path {
  if (!shape.radii) return rectPath(shape);
  const path: Path = [];
  for (let corner = 0; corner < 4; corner++) traceCorner(path, shape, corner, 0, QUARTER);
  path.push(["Z"]);
  return path;
}

export function clipped(items: Item[], shape: Shape): Item {
  return { kind: "group", items, clip: { path: pathOf(shape) } };
}

export function fillShape(out: Item[], shape: Shape, fill: Paint): void {
  if (!shape.radii && typeof fill === "string") fillRect(out, shape.x, shape.y, shape.width, shape.height, fill);
  else if (hasArea(shape)) out.push({ kind: "path", path: pathOf(shape), fill });
}

/** A rectangle that continues the last one joins it: a table's row is then one, and viewers show no seam. */
export function fillRect(out: Item[], x: number, y: number, width: number, height: number, color: Color): void {
  if (!(width > 0 && height > 0)) return;
  const last = out[out.length - 1];
  if (last?.kind === "rect" && last.color === color) {
    if (meet(last.y, y) && meet(last.height, height) && meet(last.x + last.width, x)) return void (last.width += width);
    if (meet(last.x, x) && meet(last.width, width) && meet(last.y + last.height, y)) {
      return void (last.height += height);
    }
  }
  out.push(rect(x, y, width, height, color));
}

function meet(a: number, b: number): boolean {
  return Math.abs(a - b) < TOLERANCE;
}
