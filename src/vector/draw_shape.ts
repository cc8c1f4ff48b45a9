import { IDENTITY, invert, multiply } from "../model/box.ts";
import { attribute, type Element } from "../model/element.ts";
import type { Item, Path, Stroke } from "../model/frame.ts";
import { type Context, type Drawn, NOTHING, spend } from "./context.ts";
import { drawMarkers } from "./markers.ts";
import { paintOf, strokeOf } from "./paints.ts";
import { lengthOf, stationsOf, transformPath } from "./paths.ts";
import { shapeOf } from "./shapes.ts";

export function drawShape(element: Element, context: Context): Drawn {
  const shape = shapeOf(element, context);
  const [{ path, box }, style] = [shape, context.inherited];
  if (path.length === 0) return NOTHING;
  spend(context, 0, path.length);
  if (style.visibility !== "visible") return { items: [], box };

  const stated = Number(attribute(element, "pathLength"));
  const stroke = strokeOf(element, box, context, stated > 0 ? lengthOf(stationsOf(path)) / stated : 1);
  // A viewer would draw the fill of a flat shape as a hairline.
  const hasArea = box !== undefined && box.left < box.right && box.top < box.bottom && path.length > 1 &&
    element.tagName !== "line";
  const fill = hasArea ? paintOf("fill", element, box, context) : undefined;
  const evenOdd = style[context.clips ? "clip-rule" : "fill-rule"] === "evenodd";
  const markers = drawMarkers(element, shape, context);
  const scales = context.own["vector-effect"] === "none";
  if (scales && style["paint-order"].join() === "fill,stroke,markers") {
    return { items: fill || stroke ? [{ kind: "path", path, fill, evenOdd, stroke }, ...markers] : markers, box };
  }
  const parts: Record<string, Item[]> = {
    fill: fill ? [{ kind: "path", path, fill, evenOdd }] : [],
    stroke: stroke ? [scales ? { kind: "path", path, stroke } : unscaledStroke(path, stroke, context)] : [],
    markers,
  };
  return { items: style["paint-order"].flatMap((part) => parts[part]), box };
}

/** Stroked in the picture's own pixels, whatever the transforms on the way there. */
function unscaledStroke(path: Path, stroke: Stroke, { pass, toPicture }: Context): Item {
  pass.usesScale = true;
  const paint = typeof stroke.paint === "string"
    ? stroke.paint
    : { ...stroke.paint, transform: multiply(stroke.paint.transform ?? IDENTITY, toPicture) };
  return {
    kind: "group",
    transform: invert(toPicture),
    items: [{ kind: "path", path: transformPath(path, toPicture), stroke: { ...stroke, paint } }],
  };
}
