// A picture in its content box (CSS Images 3, 4.5 and 4.6).
import { resolve, type Style } from "../model/computed_style.ts";
import type { Typesetter } from "../model/font.ts";
import type { Item, Size, Tag } from "../model/frame.ts";
import type { Picture } from "../model/picture.ts";
import { concreteSize, fitRatio } from "./backgrounds.ts";
import { clipped, covers, hasArea, type Shape } from "./shape.ts";
import { drawAt } from "./tiles.ts";

export function pictureItem(
  picture: Picture,
  style: Style,
  tag: Tag | undefined,
  content: Shape,
  typesetter: Typesetter,
): Item | undefined {
  const { width, height } = objectSize(picture, style.objectFit, content);
  const place = {
    x: content.x + resolve(style.objectPosition[0], content.width - width),
    y: content.y + resolve(style.objectPosition[1], content.height - height),
    width,
    height,
  };
  if (!hasArea(content) || !hasArea(place)) return undefined;
  const drawn = drawAt(picture, place, typesetter);
  const item = content.radii || !covers(content, place) ? clipped([drawn], content) : drawn;
  if (item.kind === "image") return { ...item, tag };
  return tag ? { kind: "group", items: [item], content: { tag, bounds: content } } : item;
}

function objectSize(picture: Picture, fit: Style["objectFit"], room: Size): Size {
  if (fit === "fill") return room;
  if (fit === "contain" || fit === "cover") return fitRatio(picture, room, fit);
  const [natural, contained] = [concreteSize(picture, room), fitRatio(picture, room, "contain")];
  return fit === "none" || natural.width <= contained.width ? natural : contained;
}
