import { type Box, IDENTITY, type Matrix, multiply, touches, transformBox } from "../model/box.ts";
import { percent } from "../model/computed_style.ts";
import { attribute, type Element } from "../model/element.ts";
import type { Item, PathItem } from "../model/frame.ts";
import {
  boxPath,
  type Context,
  contextOf,
  type Drawn,
  entering,
  grouped,
  measure,
  transformed,
  unitsOf,
} from "./context.ts";
import { filterLayers, functionLayers } from "./filters.ts";
import { pathBox, transformPath } from "./paths.ts";
import { drawShade } from "./shades.ts";
import { isInvertible, urlFrom } from "./values.ts";
import { drawChildren } from "./viewports.ts";

/** Past this many outlines, finding whether any overlap costs more than a mask. */
const MOST_COMPARED = 300;
const REGION = [["x", -10], ["y", -10], ["width", 120], ["height", 120]] as const;

/** Filters, clips, masks, fades and blends what an element has drawn. */
export function withEffects(content: Drawn, element: Element, context: Context): Drawn {
  const { opacity, "mix-blend-mode": blend } = context.own;
  const drawn = withMask(withClip(withFilter(content, element, context), element, context), element, context);
  if (context.clips) return drawn;
  if (opacity === 0) return { ...drawn, items: [] };
  if (opacity === 1 && blend === "normal") return drawn;
  return grouped(drawn, { opacity, blend: blend === "normal" ? undefined : blend });
}

function withFilter(drawn: Drawn, element: Element, context: Context): Drawn {
  const { own: { filter }, drawing } = context;
  if (filter === "none" || context.clips || drawn.items.length === 0) return drawn;
  const [url] = urlFrom(filter) ?? [];
  const target = url ? drawing.find(url, element, "filter") : undefined;
  if (url && !target) return drawn;
  const layers = target ? filterLayers(target) : functionLayers(filter, context);
  const region = target && regionOf(target.element, drawn.box, contextOf(target, context));
  const parts = layers?.map((layer) => {
    if (layer === "source") return drawn.items;
    const shade = drawShade(layer, drawn.items, context);
    return shade && (region ? grouped({ items: [shade] }, { clip: { path: boxPath(region) } }).items : [shade]);
  });
  if (parts?.every((items) => items !== undefined)) return { ...drawn, items: parts.flat() };
  drawing.warn(element, "a filter that is not a shape's shadow or blur is not supported, and is left out");
  return drawn;
}

function withClip(drawn: Drawn, element: Element, context: Context): Drawn {
  const url = context.own["clip-path"];
  const clip = url && context.drawing.find(url, element, "clipPath");
  if (!clip) return drawn;
  return entering(clip, context, (): Drawn => {
    const own = { ...contextOf(clip, context), clips: true };
    const units = attribute(clip.element, "clipPathUnits") === "objectBoundingBox" ? unitsOf(drawn.box) : IDENTITY;
    const transform = units && multiply(units, own.own.transform);
    if (!transform || !isInvertible(transform)) return { ...drawn, items: [] };
    const { items } = grouped(drawChildren(clip.element, transformed(own, transform)), { transform });
    if (items.length === 0) return { ...drawn, items };
    const outlines = outlinesOf(items, IDENTITY);
    // A PDF's clip is one path, so a union that overlaps, or one with text or clips of its own, takes a mask.
    const effect = outlines && lieApart(outlines)
      ? { clip: { path: outlines.flatMap(({ path }) => path), evenOdd: outlines[0].evenOdd } }
      : { mask: { items, by: "luminosity" as const } };
    return withClip(grouped(drawn, effect), clip.element, own);
  }) ?? drawn;
}

/** Undefined unless the items are nothing but outlines. */
function outlinesOf(items: Item[], matrix: Matrix): PathItem[] | undefined {
  const all = items.map((item) =>
    item.kind === "path"
      ? [{ ...item, path: transformPath(item.path, matrix) }]
      : item.kind === "group" && !item.clip && !item.mask
      ? outlinesOf(item.items, multiply(item.transform ?? IDENTITY, matrix))
      : undefined
  );
  return all.includes(undefined) ? undefined : (all as PathItem[][]).flat();
}

function lieApart(outlines: PathItem[]): boolean {
  if (outlines.length > MOST_COMPARED || outlines.some(({ evenOdd }) => evenOdd !== outlines[0].evenOdd)) return false;
  const boxes = outlines.map(({ path }) => pathBox(path)!);
  return boxes.every((box, at) => !boxes.slice(0, at).some((other) => touches(box, other, -1e-6)));
}

function withMask(drawn: Drawn, element: Element, context: Context): Drawn {
  const url = context.clips ? "" : context.own.mask;
  const mask = url && context.drawing.find(url, element, "mask");
  if (!mask) return drawn;
  return entering(mask, context, (): Drawn => {
    const own = contextOf(mask, context);
    const region = regionOf(mask.element, drawn.box, own);
    const byBox = attribute(mask.element, "maskContentUnits") === "objectBoundingBox";
    const transform = byBox ? unitsOf(drawn.box) : IDENTITY;
    if (!region || !transform) return { ...drawn, items: [] };
    const { items } = grouped(drawChildren(mask.element, transformed(own, transform)), { transform });
    if (items.length === 0) return { ...drawn, items };
    return grouped(drawn, {
      clip: { path: boxPath(region) },
      mask: { items, by: own.own["mask-type"] === "alpha" ? "alpha" : "luminosity" },
    });
  }) ?? drawn;
}

/** Of a mask or a filter. */
function regionOf(element: Element, box: Box | undefined, { own, viewport }: Context): Box | undefined {
  const byBox = attribute(element, `${element.tagName}Units`) !== "userSpaceOnUse";
  const [x, y, width, height] = REGION.map(([name, initial], at) =>
    measure(
      own[name] === "auto" ? percent(initial) : own[name],
      at % 2 ? "y" : "x",
      byBox ? { width: 1, height: 1 } : viewport,
    )
  );
  const units = byBox ? unitsOf(box) : IDENTITY;
  return units && transformBox({ left: x, top: y, right: x + width, bottom: y + height }, units);
}
