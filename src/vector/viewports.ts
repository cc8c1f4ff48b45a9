import type { Matrix } from "../model/box.ts";
import { attribute, childElements, type Element } from "../model/element.ts";
import { type Rect, rectPath } from "../model/frame.ts";
import { type Context, type Drawn, grouped, joined, NOTHING, transformed } from "./context.ts";
import { numbersFrom } from "./values.ts";

const ALIGNMENTS: Record<string, number> = { Min: 0, Mid: 0.5, Max: 1 };

export function viewBoxFrom(text: string | undefined): Rect | undefined {
  const [x, y, width, height] = numbersFrom(text);
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function viewBoxOf(element: Element): Rect | undefined {
  return viewBoxFrom(attribute(element, "viewBox"));
}

/** SVG 2, 8.2: from a view box into its viewport, as `preserveAspectRatio` says. */
export function fit(viewBox: Rect, port: Rect, preserve = ""): Matrix {
  let [across, down] = [port.width / viewBox.width, port.height / viewBox.height];
  if (!preserve.includes("none")) across = down = (preserve.includes("slice") ? Math.max : Math.min)(across, down);
  const [, alignX = "Mid", alignY = "Mid"] = preserve.match(/x(Min|Mid|Max)Y(Min|Mid|Max)/) ?? [];
  const x = port.x - viewBox.x * across + ALIGNMENTS[alignX] * (port.width - viewBox.width * across);
  const y = port.y - viewBox.y * down + ALIGNMENTS[alignY] * (port.height - viewBox.height * down);
  return [across, 0, 0, down, x, y];
}

export function drawChildren(element: Element, context: Context): Drawn {
  return joined(childElements(element).map((child) => context.pass.draw(child, context)));
}

/** From the element's own user space into `port`. */
export function intoViewport(element: Element, port: Rect): Matrix {
  return fit(viewBoxOf(element) ?? { ...port, x: 0, y: 0 }, port, attribute(element, "preserveAspectRatio"));
}

/** Draws the children of an `svg`, a `symbol` or a `marker` into `port`. */
export function drawViewport(element: Element, port: Rect, context: Context): Drawn {
  if (port.width <= 0 || port.height <= 0) return NOTHING;
  const transform = intoViewport(element, port);
  const inner = { ...transformed(context, transform), viewport: viewBoxOf(element) ?? port };
  return clippedTo(port, grouped(drawChildren(element, inner), { transform }), context.own.overflow);
}

export function clippedTo(port: Rect, drawn: Drawn, overflow: string): Drawn {
  return overflow === "visible" || overflow === "auto" ? drawn : grouped(drawn, { clip: { path: rectPath(port) } });
}
