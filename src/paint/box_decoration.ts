// What a box shows of itself: shadows, backgrounds and borders, in the order of CSS Backgrounds 3, 6.1.3.
import { alphaOf } from "../model/color.ts";
import type { BoxFragment } from "../model/fragment.ts";
import { type Edges, type Item, NO_EDGES, type Paint } from "../model/frame.ts";
import { hasBackground, paintBackground, type Surface } from "./backgrounds.ts";
import { paintBorderImage } from "./border_image.ts";
import { paintBorders } from "./borders.ts";
import { paintInnerShadow, paintOuterShadow, REACH } from "./shadows.ts";
import { areaOf, clipped, cutSides, evenEdges, type Framed, framedAt, hasArea, inset, type Shape } from "./shape.ts";
import { pictureOf } from "./tiles.ts";

export function paintBackdrop(out: Item[], fragment: BoxFragment, x: number, y: number, surface: Surface): void {
  const { style, backdrops, box } = fragment;
  // A row's and a section's backgrounds lie under their cells alone.
  const fills = hasBackground(style) && box.kind !== "row" && box.kind !== "section";
  if (style.visibility !== "visible" || !(fills || backdrops || style.boxShadow.length)) return;
  const framed = framedAt(fragment, x, y);
  for (const under of backdrops ?? []) {
    const own = { x: x + under.x, y: y + under.y, width: under.width, height: under.height };
    paintBackground(out, under.style, { ...own, border: NO_EDGES, padding: NO_EDGES }, surface, framed);
  }
  paintShadows(out, fragment, framed, false);
  if (fills) paintBackground(out, style, framed, surface);
  paintShadows(out, fragment, framed, true);
}

/** A box that was cut casts its shadows as if it went on. */
function paintShadows(out: Item[], fragment: BoxFragment, framed: Framed, inner: boolean): void {
  for (const shadow of fragment.style.boxShadow.toReversed()) {
    if (shadow.inset !== inner || !alphaOf(shadow.color)) continue;
    const cut = cutSides(fragment);
    const reach = REACH * shadow.blur + Math.abs(shadow.spread) + Math.abs(shadow.x) + Math.abs(shadow.y);
    const [beyond, seen]: Edges[] = [{ ...NO_EDGES }, evenEdges(reach)];
    for (const side of cut) [beyond[side], seen[side]] = [reach, 0];
    const shape: Shape = inset(inner ? areaOf(framed, "padding-box") : framed, beyond, -1);
    const items = cut.length ? [] : out;
    (inner ? paintInnerShadow : paintOuterShadow)(items, shadow, shape);
    if (cut.length) out.push(clipped(items, inset({ ...framed, radii: undefined }, seen, -1)));
  }
}

export function paintFrame(out: Item[], fragment: BoxFragment, x: number, y: number, { typesetter }: Surface): void {
  const { style, border, collapsed } = fragment;
  if (collapsed || style.visibility !== "visible") return;
  const picture = style.borderImageSource && pictureOf(style.borderImageSource);
  if (picture) paintBorderImage(out, picture, style, framedAt(fragment, x, y), typesetter);
  else if (border !== NO_EDGES) paintBorders(out, framedAt(fragment, x, y), border, style);
}

/** Under `background-clip: text`, the paint that shows through the letters. */
export function textBackground(fragment: BoxFragment, x: number, y: number, surface: Surface): Paint | undefined {
  if (!fragment.style.backgroundClip.includes("text") || !hasArea(fragment)) return undefined;
  const [items, tile]: [Item[], Framed] = [[], { ...framedAt(fragment, x, y), radii: undefined }];
  paintBackground(items, fragment.style, tile, surface, undefined, true);
  const [only] = items.length === 1 ? items : [];
  if (only?.kind === "rect") return only.color;
  if (only?.kind === "path") return only.fill;
  return items.length ? { kind: "pattern", tile, step: tile, items } : undefined;
}
