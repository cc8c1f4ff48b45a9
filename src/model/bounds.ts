import { type Box, enclose, grow, intersect, transformBox } from "./box.ts";
import type { Item, Path, Rect, Stroke, TextItem } from "./frame.ts";

export const DEFAULT_MITER_LIMIT = 4;
/** How far a glyph may reach past its origin and its advance, in ems. */
const OVERHANG = 2;
const NOWHERE = enclose([]);

export function boxOf({ x, y, width, height }: Rect): Box {
  return { left: x, top: y, right: x + width, bottom: y + height };
}

export function rectOf({ left, top, right, bottom }: Box): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function isEmpty({ left, top, right, bottom }: Box): boolean {
  return !(left < right && top < bottom);
}

/** A box that holds all that the items draw, and perhaps more. */
export function boundsOf(items: Item[]): Box {
  return enclose(items.map(itemBounds).filter((box) => !isEmpty(box)));
}

export function pathBounds(path: Path): Box {
  const box = { ...NOWHERE };
  for (const segment of path) {
    for (let at = 1; at < segment.length; at += 2) {
      const x = segment[at] as number, y = segment[at + 1] as number;
      box.left = Math.min(box.left, x);
      box.top = Math.min(box.top, y);
      box.right = Math.max(box.right, x);
      box.bottom = Math.max(box.bottom, y);
    }
  }
  return box;
}

function itemBounds(item: Item): Box {
  switch (item.kind) {
    case "rect":
    case "image":
      return boxOf(item);
    case "path":
      return grow(pathBounds(item.path), reachOf(item.stroke));
    case "text":
      return textBounds(item);
    case "group": {
      const inner = item.clip ? intersect(boundsOf(item.items), pathBounds(item.clip.path)) : boundsOf(item.items);
      return item.transform && !isEmpty(inner) ? transformBox(inner, item.transform) : inner;
    }
    default:
      return NOWHERE;
  }
}

function textBounds({ x, y, font, text, glyphs, wordSpacing, look }: TextItem): Box {
  const advance = glyphs?.reduce((sum, glyph) => sum + glyph.advance, 0) ?? font.shape(text, false).width;
  const spacing = text.length * Math.abs(look.letterSpacing ?? 0) + text.split(" ").length * Math.abs(wordSpacing);
  const line = { left: x, top: y, right: x + advance * look.size / 1000 + spacing, bottom: y };
  return grow(line, OVERHANG * look.size + reachOf(look.stroke));
}

function reachOf(stroke: Stroke | undefined): number {
  return stroke ? stroke.width * Math.max(2, stroke.miterLimit ?? DEFAULT_MITER_LIMIT) / 2 : 0;
}
