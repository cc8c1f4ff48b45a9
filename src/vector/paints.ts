// Fills and strokes: colours, gradients and patterns.
import { type Box, IDENTITY, type Matrix, multiply, translation } from "../model/box.ts";
import { alphaOf } from "../model/color.ts";
import { resolve } from "../model/computed_style.ts";
import { attribute, childElements, type Element } from "../model/element.ts";
import type { Gradient, Paint, Pattern, Stroke } from "../model/frame.ts";
import type { Color } from "../model/style.ts";
import {
  type Axis,
  type Context,
  contextOf,
  entering,
  grouped,
  measure,
  spend,
  transformed,
  unitsOf,
} from "./context.ts";
import { hrefOf, type Target } from "./drawing.ts";
import { fractionFrom, isInvertible, lengthFrom, scaling, transformFrom } from "./values.ts";
import { drawChildren, fit, viewBoxFrom } from "./viewports.ts";

const SERVERS = ["linearGradient", "radialGradient", "pattern"];
const LONGEST_CHAIN = 16;
const UNIT_SQUARE = { width: 1, height: 1 };

export function faded(color: Color, opacity: number): Color {
  const alpha = Math.round(255 * alphaOf(color) * opacity);
  return color.slice(0, 7) + (alpha === 255 ? "" : alpha.toString(16).padStart(2, "0"));
}

/** `box` is the painted element's. */
export function paintOf(
  kind: "fill" | "stroke",
  element: Element,
  box: Box | undefined,
  context: Context,
): Paint | undefined {
  if (context.clips) return kind === "fill" ? "#ffffff" : undefined;
  const opacity = context.inherited[`${kind}-opacity`];
  const borrowed = context.inherited[kind].color?.match(/^context-(fill|stroke)/)?.[1] as typeof kind | undefined;
  const owner = borrowed ? context.host : context.inherited;
  if (!owner || opacity === 0) return undefined;
  const { url, color } = owner[borrowed ?? kind];
  const server = url && context.drawing.find(url, color ? undefined : element, ...SERVERS);
  if (server) {
    const chain = chainFrom(server);
    return server.element.tagName === "pattern"
      ? entering(server, context, () => patternOf(chain, box, opacity, context))
      : gradientOf(chain, box, opacity, context);
  }
  const plain = color === "currentcolor" ? owner.color : color;
  return plain?.startsWith("#") && alphaOf(plain) > 0 ? faded(plain, opacity) : undefined;
}

/** `dashScale` is the outline's real length over its `pathLength`. */
export function strokeOf(element: Element, box: Box | undefined, context: Context, dashScale = 1): Stroke | undefined {
  const { inherited: style, viewport } = context;
  const width = measure(style["stroke-width"], "both", viewport);
  const paint = width > 0 ? paintOf("stroke", element, box, context) : undefined;
  if (!paint) return undefined;
  const given = style["stroke-dasharray"].map((dash) => dashScale * measure(dash, "both", viewport));
  const dashes = given.length % 2 ? [...given, ...given] : given;
  const isDashed = dashes.some((dash) => dash > 0) && dashes.every((dash) => dash >= 0);
  const period = dashes.reduce((sum, dash) => sum + dash, 0);
  const offset = dashScale * measure(style["stroke-dashoffset"], "both", viewport);
  return {
    paint,
    width,
    cap: style["stroke-linecap"],
    join: style["stroke-linejoin"],
    miterLimit: style["stroke-miterlimit"],
    // Viewers disagree about a phase that is negative, or that passes an odd number of dashes.
    ...isDashed && { dashes, dashOffset: (offset % period + period) % period },
  };
}

/** A paint server, and the templates that give what it leaves out. */
function chainFrom(server: Target): Target[] {
  const chain = [server];
  for (let last: Target | undefined = server; last && chain.length < LONGEST_CHAIN;) {
    const href = hrefOf(last.element);
    last = href ? last.drawing.find(href, last.element, ...SERVERS) : undefined;
    if (last) chain.push(last);
  }
  return chain;
}

function attributeOf(chain: Target[], name: string): string | undefined {
  return chain.map(({ element }) => attribute(element, name)).find((value) => value !== undefined);
}

/** Reads lengths in the server's units. */
function lengthsOf(chain: Target[], byBox: boolean, { viewport, inherited }: Context) {
  return (name: string, axis: Axis): number | undefined => {
    const length = lengthFrom(attributeOf(chain, name), inherited["font-size"]);
    return length && (byBox ? resolve(length, 1) : measure(length, axis, viewport));
  };
}

function transformOf(chain: Target[], name: string): Matrix {
  const [{ element, drawing }, text] = [chain[0], attributeOf(chain, name)];
  const matrix = text === undefined ? IDENTITY : transformFrom(text.trim());
  if (!matrix) drawing.warn(element, `a ${name} cannot be read`);
  return matrix ?? IDENTITY;
}

function stopsOf(chain: Target[], opacity: number): Gradient["stops"] {
  const holder = chain.find(({ element }) => childElements(element, "stop").length > 0);
  let at = 0;
  return (holder ? childElements(holder.element, "stop") : []).map((stop) => {
    const { own } = holder!.drawing.styleOf(stop);
    at = Math.min(1, Math.max(at, fractionFrom(attribute(stop, "offset")) ?? 0));
    return { at, color: faded(own["stop-color"], own["stop-opacity"] * opacity) };
  });
}

function gradientOf(chain: Target[], box: Box | undefined, opacity: number, context: Context): Paint | undefined {
  const stops = stopsOf(chain, opacity);
  spend(context, 0, stops.length);
  const byBox = attributeOf(chain, "gradientUnits") !== "userSpaceOnUse";
  const units = byBox ? unitsOf(box) : IDENTITY;
  if (!units || stops.length === 0) return undefined;
  const transform = multiply(transformOf(chain, "gradientTransform"), units);
  const [length, whole] = [lengthsOf(chain, byBox, context), byBox ? UNIT_SQUARE : context.viewport];

  let coordinates: number[];
  let isFlat: boolean;
  if (chain[0].element.tagName === "linearGradient") {
    coordinates = [
      length("x1", "x") ?? 0,
      length("y1", "y") ?? 0,
      length("x2", "x") ?? whole.width,
      length("y2", "y") ?? 0,
    ];
    isFlat = coordinates[0] === coordinates[2] && coordinates[1] === coordinates[3];
  } else {
    const [x, y] = [length("cx", "x") ?? whole.width / 2, length("cy", "y") ?? whole.height / 2];
    const radius = length("r", "both") ?? Math.hypot(whole.width, whole.height) / Math.SQRT2 / 2;
    coordinates = [
      length("fx", "x") ?? x,
      length("fy", "y") ?? y,
      Math.max(0, length("fr", "both") ?? 0),
      x,
      y,
      radius,
    ];
    isFlat = radius <= 0;
  }
  const [first, last] = [stops[0], stops.at(-1)!];
  if (isFlat || stops.length === 1 || !isInvertible(transform)) return last.color;
  if (first.at > 0) stops.unshift({ ...first, at: 0 });
  if (last.at < 1) stops.push({ ...last, at: 1 });
  const spread = (["repeat", "reflect"] as const).find((each) => each === attributeOf(chain, "spreadMethod")) ?? "pad";
  return { kind: "gradient", coordinates, stops, spread, transform };
}

function patternOf(chain: Target[], box: Box | undefined, opacity: number, context: Context): Pattern | undefined {
  const byBox = attributeOf(chain, "patternUnits") !== "userSpaceOnUse";
  const viewBox = viewBoxFrom(attributeOf(chain, "viewBox"));
  const contentByBox = !viewBox && attributeOf(chain, "patternContentUnits") === "objectBoundingBox";
  const holder = chain.find(({ element }) => childElements(element).length > 0);
  const ofBox = byBox || contentByBox ? unitsOf(box) : IDENTITY;
  if (!ofBox || !holder) return undefined;
  const [across, , , down, left, top] = byBox ? ofBox : IDENTITY;
  const length = lengthsOf(chain, byBox, context);
  const tile = { x: 0, y: 0, width: across * (length("width", "x") ?? 0), height: down * (length("height", "y") ?? 0) };
  const corner = translation(left + across * (length("x", "x") ?? 0), top + down * (length("y", "y") ?? 0));
  const transform = multiply(corner, transformOf(chain, "patternTransform"));
  if (tile.width <= 0 || tile.height <= 0 || !isInvertible(transform)) return undefined;

  const intoTile = viewBox
    ? fit(viewBox, tile, attributeOf(chain, "preserveAspectRatio"))
    : contentByBox
    ? scaling(ofBox[0], ofBox[3])
    : IDENTITY;
  const inner = transformed(contextOf(holder, context), multiply(intoTile, transform));
  const { items } = grouped(drawChildren(holder.element, inner), { transform: intoTile, opacity });
  return items.length ? { kind: "pattern", tile, step: tile, items, transform } : undefined;
}
