// An image of CSS, repeated over an area.
import type { CssGradient, CssImage } from "../model/computed_style.ts";
import type { Typesetter } from "../model/font.ts";
import type { Item, Point, Rect, Size } from "../model/frame.ts";
import type { Picture } from "../model/picture.ts";
import { gradientPaint } from "./gradients.ts";
import { clipped, covers, fillShape, hasArea, type Shape } from "./shape.ts";

/** Along one axis: where one tile starts, its size, and how far it is to the next, if there is one. */
export interface Tiling {
  start: number;
  size: number;
  step: number | undefined;
}

/** Viewers round a pattern's cell to whole pixels, so a few tiles are better drawn one by one. */
const MOST_DRAWN = { bitmap: 256, drawing: 4 };
/** Tiles that repeat more finely look no different, and viewers stall on them. */
const FINEST = 0.25;
const TOLERANCE = 0.01;

export function pictureOf(image: CssImage): Picture | undefined {
  return image.kind === "url" ? image.picture() : gradientPicture(image);
}

function gradientPicture(gradient: CssGradient): Picture {
  return {
    draw(size): Item[] {
      const [items, box]: [Item[], Rect] = [[], { x: 0, y: 0, ...size }];
      fillShape(items, box, gradientPaint(gradient, box));
      return items;
    },
  };
}

export function moved(items: Item[], { x, y }: Point): Item {
  const [item] = items;
  if (items.length === 1 && item.kind === "image") return { ...item, x: item.x + x, y: item.y + y };
  return { kind: "group", items, transform: [1, 0, 0, 1, x, y] };
}

export function drawAt(picture: Picture, place: Rect, typesetter: Typesetter): Item {
  return moved(picture.draw({ width: place.width, height: place.height }, typesetter), place);
}

/** `draw` gives one tile, from the origin. */
export function paintTiles(out: Item[], area: Shape, across: Tiling, down: Tiling, draw: (size: Size) => Item[]): void {
  if (!hasArea(area) || !(across.size > 0 && down.size > 0)) return;
  [across, down] = [across, down].map(coarsened);
  const size = { width: across.size, height: down.size };
  const [columns, rows] = [reach(across, area.x, area.width), reach(down, area.y, area.height)];
  const count = columns.count * rows.count;
  if (!count) return;
  const items = draw(size);
  const isBitmap = items.length === 1 && items[0].kind === "image";
  if (count > MOST_DRAWN[isBitmap ? "bitmap" : "drawing"]) {
    // Where it does not repeat, the next tile lies beyond the area.
    const step = {
      width: across.step ?? 2 * (area.width + size.width),
      height: down.step ?? 2 * (area.height + size.height),
    };
    const transform = [1, 0, 0, 1, columns.first, rows.first];
    return fillShape(out, area, { kind: "pattern", tile: { x: 0, y: 0, ...size }, step, items, transform });
  }
  const places = Array.from({ length: count }, (_, at) => ({
    x: columns.first + at % columns.count * (across.step ?? 0),
    y: rows.first + Math.floor(at / columns.count) * (down.step ?? 0),
    ...size,
  }));
  const tiles = places.map((place) => moved(items, place));
  if (!area.radii && places.every((place) => covers(area, place))) out.push(...tiles);
  else out.push(clipped(tiles, area));
}

function coarsened(tiling: Tiling): Tiling {
  const { start, size, step = Infinity } = tiling;
  return step < FINEST ? { start, size: size * FINEST / step, step: FINEST } : tiling;
}

/** The tiles that reach into a stretch of their axis. */
function reach({ start, size, step }: Tiling, from: number, length: number): { first: number; count: number } {
  if (!step) return { first: start, count: start < from + length && start + size > from ? 1 : 0 };
  const first = start + (Math.floor((from + TOLERANCE - start - size) / step) + 1) * step;
  return { first, count: Math.max(0, Math.ceil((from + length - TOLERANCE - first) / step)) };
}
