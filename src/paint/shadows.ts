// Box shadows (CSS Backgrounds 3, 6). PDF has no blur: nested shapes in a mask step through its levels.
import { alphaOf, grey } from "../model/color.ts";
import type { Shadow } from "../model/computed_style.ts";
import { type Item, rect, rectPath } from "../model/frame.ts";
import { clipped, evenEdges, fillShape, hasArea, inset, pathOf, rounded, type Shape, spread } from "./shape.ts";
import { moved } from "./tiles.ts";

/** How far a blur reaches to either side of an edge, in standard deviations. */
export const REACH = 2.6;
/** A blurred square corner is about this many standard deviations round. */
const ROUNDING = 1.6;
const STEPS = { least: 6, most: 64, aPoint: 3 };

export function paintOuterShadow(out: Item[], shadow: Shadow, box: Shape): void {
  const cast = spread({ ...box, x: box.x + shadow.x, y: box.y + shadow.y }, shadow.spread);
  if (!hasArea(cast)) return;
  const items: Item[] = [];
  const reach = REACH * shadow.blur / 2;
  if (shadow.blur) items.push(blurred(cast, inset(cast, evenEdges(-reach)), shadow));
  else fillShape(items, cast, shadow.color);
  const around = inset(box, evenEdges(-1 - reach - Math.abs(shadow.spread) - Math.abs(shadow.x) - Math.abs(shadow.y)));
  out.push({ kind: "group", items, clip: { path: [...rectPath(around), ...pathOf(box)], evenOdd: true } });
}

export function paintInnerShadow(out: Item[], shadow: Shadow, padded: Shape): void {
  if (!hasArea(padded)) return;
  const hole = spread({ ...padded, x: padded.x + shadow.x, y: padded.y + shadow.y }, -shadow.spread);
  const shade: Item = shadow.blur
    ? blurred(hole, padded, shadow)
    : { kind: "path", path: [...rectPath(padded), ...pathOf(hole)], fill: shadow.color, evenOdd: true };
  out.push(clipped([shade], padded));
}

/** Drawn from the origin and then moved, so that equal shadows share one mask in the file. */
function blurred(cast: Shape, area: Shape, { blur, color, inset: isInner }: Shadow): Item {
  const deviation = blur / 2;
  const shape = { ...cast, x: cast.x - area.x, y: cast.y - area.y };
  const [narrow, wide] = [Math.min(cast.width, cast.height), Math.max(cast.width, cast.height)];
  const level = (outside: number): number =>
    (normal((outside + narrow) / deviation) - normal(outside / deviation)) * (2 * normal(wide / 2 / deviation) - 1);
  const [outermost, innermost] = [REACH * deviation, -Math.min(REACH * deviation, narrow / 2)];
  const wanted = Math.min(STEPS.aPoint * (outermost - innermost), 255 * alphaOf(color));
  const steps = Math.ceil(Math.min(STEPS.most, Math.max(STEPS.least, wanted)));
  const width = (outermost - innermost) / steps;

  const levels: Item[] = isInner ? [rect(0, 0, area.width, area.height, grey(1))] : [];
  for (let step = 0; step < steps; step++) {
    const outside = outermost - step * width;
    const widened = (radius: number): number => Math.hypot(radius, ROUNDING * deviation) + outside;
    const radii = (cast.radii ?? Array(4).fill([0, 0])).map(([x, y]): [number, number] => [widened(x), widened(y)]);
    const cover = level(step === steps - 1 ? -narrow / 2 : outside - width / 2);
    fillShape(levels, rounded(inset(shape, evenEdges(-outside)), radii), grey(isInner ? 1 - cover : cover));
  }
  const items = [rect(0, 0, area.width, area.height, color)];
  return moved([{ kind: "group", items, mask: { items: levels, by: "luminosity" } }], area);
}

/** The normal distribution, by Page's approximation, which is right to 0.0002. */
export function normal(z: number): number {
  return (1 + Math.tanh(0.7988 * z * (1 + 0.04417 * z * z))) / 2;
}
