import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { IDENTITY, type Matrix, translation } from "../model/box.ts";
import { resolve } from "../model/computed_style.ts";
import { attribute, childElements, type Element, SVG } from "../model/element.ts";
import type { Rect } from "../model/frame.ts";
import { type Context, type Drawn, entering, geometry, grouped, NOTHING, spend, transformed } from "./context.ts";
import { drawImage } from "./draw_image.ts";
import { drawShape } from "./draw_shape.ts";
import { hrefOf } from "./drawing.ts";
import { withEffects } from "./effects.ts";
import { SHAPES } from "./shapes.ts";
import { drawForeignText } from "./text/foreign_text.ts";
import { drawText } from "./text/draw_text.ts";
import { about, isInvertible } from "./values.ts";
import { drawChildren, drawViewport } from "./viewports.ts";

type Draw = (element: Element, context: Context) => Drawn;

const DRAWERS = new Map<string, Draw>([
  ...SHAPES.map((name): [string, Draw] => [name, drawShape]),
  ["g", drawChildren],
  ["a", drawLink],
  ["switch", drawSwitch],
  ["svg", (element, context) => drawViewport(element, portOf(context), context)],
  ["use", drawUse],
  ["image", drawImage],
  ["text", drawText],
  ["foreignObject", drawForeignText],
]);

/** Drawn only where something refers to them, or of no meaning on paper. */
const UNDRAWN = new Set(
  ("defs symbol clipPath mask marker pattern linearGradient radialGradient filter style title desc metadata script view " +
    "cursor color-profile animate animateMotion animateTransform animateColor set").split(" "),
);

export function drawElement(element: Element, around: Context): Drawn {
  const draw = DRAWERS.get(element.tagName);
  // Editors keep their own notes in namespaces of their own.
  if (element.namespaceURI !== SVG || UNDRAWN.has(element.tagName)) return NOTHING;
  if (draw) return drawWith(draw, element, around);
  around.drawing.warn(element, `<${element.tagName}> is not supported, and is not drawn`);
  return NOTHING;
}

function drawWith(draw: Draw, element: Element, around: Context): Drawn {
  const { drawing, depth } = around;
  if (depth > LIMITS.nesting) throw new Failure(`${drawing.name} is nested past the limit of ${LIMITS.nesting} levels`);
  spend(around, 1, 0);
  const context = { ...around, ...drawing.styleUnder(element, around), depth: depth + 1 };
  const { display, transform } = context.own;
  if (display === "none" || !appliesHere(element, context) || !isInvertible(transform)) return NOTHING;
  // The place of a `use` moves its clip and its mask too.
  const { x, y } = element.tagName === "use" ? portOf(context) : { x: 0, y: 0 };
  const shift = x || y ? translation(x, y) : IDENTITY;
  const inner = transformed(transformed(context, transform), shift);
  const unmoved = withEffects(draw(element, inner), element, inner);
  const drawn = shift === IDENTITY ? unmoved : grouped(unmoved, { transform: shift });
  return transform === IDENTITY ? drawn : grouped(drawn, { transform: aboutOrigin(transform, drawn, context) });
}

function aboutOrigin(transform: Matrix, { box }: Drawn, { own, viewport }: Context): Matrix {
  const [x, y] = own["transform-origin"] ?? [0, 0];
  const { left, top, right, bottom } = own["transform-box"] !== "view-box" && box ||
    { left: 0, top: 0, right: viewport.width, bottom: viewport.height };
  return about(transform, left + resolve(x, right - left), top + resolve(y, bottom - top));
}

/** SVG 2, 5.7: conditional processing. */
function appliesHere(element: Element, { inherited: { lang = "en" } }: Context): boolean {
  const primary = (tag: string): string => tag.trim().toLowerCase().split("-")[0];
  const languages = attribute(element, "systemLanguage")?.split(",").map(primary);
  const extensions = attribute(element, "requiredExtensions");
  return (languages?.includes(primary(lang)) ?? true) && (extensions?.includes("/xhtml") ?? true);
}

/** HTML is drawn only as plain text here, so an alternative that was prepared for that case is taken. */
function drawSwitch(element: Element, context: Context): Drawn {
  const choices = childElements(element).filter((child) => DRAWERS.has(child.tagName) && appliesHere(child, context));
  const chosen = choices.find((child) => child.tagName !== "foreignObject") ?? choices[0];
  return chosen ? drawElement(chosen, context) : NOTHING;
}

function drawLink(element: Element, context: Context): Drawn {
  if (context.drawing.isInline && hrefOf(element)) context.drawing.warn(element, "a link within SVG cannot be clicked");
  return drawChildren(element, context);
}

function portOf(context: Context): Rect {
  return {
    x: geometry(context, "x") ?? 0,
    y: geometry(context, "y") ?? 0,
    width: geometry(context, "width") ?? context.viewport.width,
    height: geometry(context, "height") ?? context.viewport.height,
  };
}

function drawUse(element: Element, context: Context): Drawn {
  const href = hrefOf(element);
  const target = href && context.drawing.find(href, element);
  if (!target) return NOTHING;
  const around = { ...context, drawing: target.drawing, host: context.inherited };
  const sized: Draw = (viewport, own) => {
    const { width, height } = portOf(own);
    const size = { width: geometry(context, "width") ?? width, height: geometry(context, "height") ?? height };
    return drawViewport(viewport, { ...portOf(own), ...size }, own);
  };
  return entering(
    target,
    context,
    () =>
      ["symbol", "svg"].includes(target.element.tagName)
        ? drawWith(sized, target.element, around)
        : drawElement(target.element, around),
  ) ?? NOTHING;
}
