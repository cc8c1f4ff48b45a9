// What PDF can fade directly, and what needs a mask or a group (ISO 32000-2, 11).
import { rectOf } from "../model/bounds.ts";
import type { Box } from "../model/box.ts";
import { alphaOf, grey } from "../model/color.ts";
import { type Gradient, type GroupItem, type Item, type Paint, rectPath } from "../model/frame.ts";

export type Mask = NonNullable<GroupItem["mask"]>;

export function isOpaqueColor(paint: Paint): boolean {
  return typeof paint === "string" && alphaOf(paint) === 1;
}

export function fades(paint: Paint | undefined): paint is Gradient {
  return typeof paint === "object" && paint.kind === "gradient" &&
    paint.stops.some(({ color }) => alphaOf(color) !== alphaOf(paint.stops[0].color));
}

/** The alpha that a paint has everywhere, beside that of its mask. */
export function evenAlphaOf(paint: Paint | undefined): number {
  if (typeof paint === "string") return alphaOf(paint);
  return paint?.kind === "gradient" && !fades(paint) ? alphaOf((paint as Gradient).stops[0].color) : 1;
}

export function isOneColor(items: Item[], opaque = false): boolean {
  const [item] = items;
  const paint = item?.kind === "rect" ? item.color : item?.kind === "path" && !item.stroke && item.fill;
  return items.length === 1 && typeof paint === "string" && (!opaque || isOpaqueColor(paint));
}

/** Whether fading each item looks the same as fading them together. Text then stays in the page's own stream. */
export function lieApart(items: Item[]): boolean {
  const drawn = items.filter(({ kind }) => kind !== "link" && kind !== "field" && kind !== "anchor");
  if (drawn.length === 1 && drawn[0].kind === "group") return !drawn[0].blend && lieApart(drawn[0].items);
  return isOneColor(drawn) || (drawn.length === 1 && drawn[0].kind === "image") ||
    drawn.every((item) =>
      item.kind === "text" && typeof item.look.fill === "string" && !item.look.stroke &&
      (!item.look.bold || item.font.bold)
    );
}

/** A gradient's alpha alone. */
export function fadeOf(gradient: Gradient, bounds: Box): Mask {
  const stops = gradient.stops.map(({ at, color }) => ({ at, color: grey(alphaOf(color)) }));
  return { by: "luminosity", items: [{ kind: "path", path: rectPath(rectOf(bounds)), fill: { ...gradient, stops } }] };
}
