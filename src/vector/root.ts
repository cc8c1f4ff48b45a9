// The outermost `svg` element of a file or of a page.
import type { Matrix } from "../model/box.ts";
import { alphaOf } from "../model/color.ts";
import { attribute } from "../model/element.ts";
import { type Rect, rect, type Size } from "../model/frame.ts";
import { type Context, type Drawn, grouped, joined, transformed } from "./context.ts";
import type { Drawing } from "./drawing.ts";
import { withEffects } from "./effects.ts";
import { clippedTo, drawChildren, fit, viewBoxOf } from "./viewports.ts";

/** In pixels. */
export interface Dimensions extends Partial<Size> {
  ratio?: number;
}

/** The size of a replaced element that has none (CSS 2.1, 10.3.2). */
const DEFAULT_SIZE = { width: 300, height: 150 };

export function dimensionsOf(drawing: Drawing): Dimensions {
  const { own } = drawing.styleOf(drawing.root);
  const [width, height] = [own.width, own.height].map((side) =>
    typeof side === "number" && side > 0 ? side : undefined
  );
  const viewBox = viewBoxOf(drawing.root);
  return { width, height, ratio: width && height ? width / height : viewBox && viewBox.width / viewBox.height };
}

/** The size at which it is shown where nothing else decides. */
export function usualSize(drawing: Drawing): Size {
  const { width, height, ratio } = dimensionsOf(drawing);
  const across = width ?? (height && ratio ? height * ratio : DEFAULT_SIZE.width);
  return { width: across, height: height ?? (ratio ? across / ratio : DEFAULT_SIZE.height) };
}

/** A file with a size and no view box scales as a bitmap does; an inline drawing does not. */
export function viewOf(drawing: Drawing, port: Rect): { viewBox: Rect; transform: Matrix } {
  const own = viewBoxOf(drawing.root);
  const { width = port.width, height = port.height } = drawing.isInline ? port : dimensionsOf(drawing);
  const viewBox = own ?? { x: 0, y: 0, width, height };
  return { viewBox, transform: fit(viewBox, port, own ? attribute(drawing.root, "preserveAspectRatio") : "none") };
}

/** What it holds, in the units of its view box. */
export function drawContent(
  drawing: Drawing,
  port: Rect,
  around: Pick<Context, "pass" | "toPicture" | "depth">,
): Drawn {
  const { viewBox, transform } = viewOf(drawing, port);
  const { pass, toPicture, depth } = around;
  const context = transformed(
    { pass, toPicture, depth, drawing, viewport: viewBox, ...drawing.styleOf(drawing.root) },
    transform,
  );
  pass.drawings.add(drawing);
  return withEffects(drawChildren(drawing.root, context), drawing.root, context);
}

/** Puts the content into its viewport, over its background. */
export function framed(content: Drawn, drawing: Drawing, port: Rect): Drawn {
  const { own } = drawing.styleOf(drawing.root);
  const color = own["background-color"];
  const background = { items: alphaOf(color) > 0 ? [rect(port.x, port.y, port.width, port.height, color)] : [] };
  const whole = joined([background, grouped(content, { transform: viewOf(drawing, port).transform })]);
  return clippedTo(port, whole, drawing.isInline ? own.overflow : "hidden");
}
