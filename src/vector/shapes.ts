// The outlines of the basic shapes, which start and run as SVG 2, chapter 10, has them.
import type { Box } from "../model/box.ts";
import { attribute, type Element } from "../model/element.ts";
import { type Path, rectPath, type Segment } from "../model/frame.ts";
import { type Context, geometry, lengthAttribute } from "./context.ts";
import { type Outline, outlineFrom, pathBox } from "./paths.ts";
import { numbersFrom } from "./values.ts";

export interface Shape extends Outline {
  box: Box | undefined;
}

/** How far a quarter circle's control points lie along its tangents. */
const KAPPA = 0.5522847498;

const OUTLINES: Record<string, (element: Element, context: Context) => Outline> = {
  path: (element) => outlineFrom(attribute(element, "d")?.replace(/^\s*none\s*$/, "") ?? ""),
  polyline: (element) => ({ path: polyline(element) }),
  polygon(element): Outline {
    const path = polyline(element);
    return { path: path.length ? [...path, ["Z"]] : path };
  },
  line(element, context): Outline {
    const end = (number: number): [number, number] => [
      lengthAttribute(element, `x${number}`, "x", context) ?? 0,
      lengthAttribute(element, `y${number}`, "y", context) ?? 0,
    ];
    return { path: [["M", ...end(1)], ["L", ...end(2)]] };
  },
  circle: (_, context) => ellipse(context, geometry(context, "r") ?? 0, geometry(context, "r") ?? 0),
  ellipse: (_, context) => ellipse(context, ...radii(context)),
  rect: (_, context) => ({ path: rectangle(context) }),
};

/** These depend on nothing but their own data, and may be long. */
const FIXED = ["path", "polyline", "polygon"];
const fixedShapes = new WeakMap<Element, Shape>();

export const SHAPES = Object.keys(OUTLINES);

export function shapeOf(element: Element, context: Context): Shape {
  let shape = fixedShapes.get(element);
  if (!shape) {
    const outline = OUTLINES[element.tagName](element, context);
    shape = { ...outline, box: pathBox(outline.path) };
    if (FIXED.includes(element.tagName)) fixedShapes.set(element, shape);
  }
  if (shape.isCut) context.drawing.warn(element, "a path's data has an error, and is drawn only up to it");
  return shape;
}

function polyline(element: Element): Path {
  const numbers = numbersFrom(attribute(element, "points"));
  return Array.from({ length: numbers.length >> 1 }, (_, at) => [at ? "L" : "M", numbers[2 * at], numbers[2 * at + 1]]);
}

function radii(context: Context): [x: number, y: number] {
  const [x, y] = [geometry(context, "rx"), geometry(context, "ry")];
  return [x ?? y ?? 0, y ?? x ?? 0];
}

/** A quarter ellipse from one point to another, around the corner between them. */
function quarter(fromX: number, fromY: number, x: number, y: number, toX: number, toY: number): Segment {
  const toward = (end: number, corner: number): number => end + KAPPA * (corner - end);
  return ["C", toward(fromX, x), toward(fromY, y), toward(toX, x), toward(toY, y), toX, toY];
}

function ellipse(context: Context, rx: number, ry: number): Outline {
  if (rx <= 0 || ry <= 0) return { path: [] };
  const [x, y] = [geometry(context, "cx") ?? 0, geometry(context, "cy") ?? 0];
  const [left, top, right, bottom] = [x - rx, y - ry, x + rx, y + ry];
  return {
    path: [
      ["M", right, y],
      quarter(right, y, right, bottom, x, bottom),
      quarter(x, bottom, left, bottom, left, y),
      quarter(left, y, left, top, x, top),
      quarter(x, top, right, top, right, y),
      ["Z"],
    ],
  };
}

function rectangle(context: Context): Path {
  const [x, y, width, height] = (["x", "y", "width", "height"] as const).map((name) => geometry(context, name) ?? 0);
  if (width <= 0 || height <= 0) return [];
  const [rx, ry] = radii(context).map((radius, axis) => Math.min(radius, (axis ? height : width) / 2));
  if (rx <= 0 || ry <= 0) return rectPath({ x, y, width, height });
  const [right, bottom] = [x + width, y + height];
  return [
    ["M", x + rx, y],
    ["L", right - rx, y],
    quarter(right - rx, y, right, y, right, y + ry),
    ["L", right, bottom - ry],
    quarter(right, bottom - ry, right, bottom, right - rx, bottom),
    ["L", x + rx, bottom],
    quarter(x + rx, bottom, x, bottom, x, bottom - ry),
    ["L", x, y + ry],
    quarter(x, y + ry, x, y, x + rx, y),
    ["Z"],
  ];
}
