// CSS Backgrounds 3, 2.
import { alphaOf } from "../model/color.ts";
import { type Length, type Repeat, resolve, type Style } from "../model/computed_style.ts";
import type { Typesetter } from "../model/font.ts";
import type { Item, Rect, Size } from "../model/frame.ts";
import type { Picture } from "../model/picture.ts";
import { gradientPaint } from "./gradients.ts";
import { areaOf, covers, fillShape, type Framed, hasArea, type Shape } from "./shape.ts";
import { paintTiles, pictureOf, type Tiling } from "./tiles.ts";

/** What all that is painted on one page shares. */
export interface Surface {
  typesetter: Typesetter;
  /** Against which fixed backgrounds are placed. */
  page?: Rect;
}

export function hasBackground({ backgroundColor, backgroundImage }: Style): boolean {
  return alphaOf(backgroundColor) > 0 || backgroundImage.length > 1 || backgroundImage[0] !== undefined;
}

/**
 * Its images are placed against `box`. They are painted over `cover` where that is given, which is how a canvas and a
 * row reach past their boxes. With `onText`, it paints just the layers that are clipped to the text.
 */
export function paintBackground(
  out: Item[],
  style: Style,
  box: Framed,
  surface: Surface,
  cover?: Shape,
  onText = false,
): void {
  const last = style.backgroundImage.length - 1;
  for (let layer = last; layer >= 0; layer--) {
    const clip = ofLayer(style.backgroundClip, layer);
    if ((clip === "text") !== onText) continue;
    const area = cover ?? (clip === "text" ? box : areaOf(box, clip));
    if (layer === last && alphaOf(style.backgroundColor)) fillShape(out, area, style.backgroundColor);
    if (style.backgroundImage[layer]) paintLayer(out, style, layer, box, area, surface);
  }
}

function ofLayer<T>(values: T[], layer: number): T {
  return values[layer % values.length];
}

function paintLayer(out: Item[], style: Style, layer: number, box: Framed, area: Shape, surface: Surface): void {
  const image = style.backgroundImage[layer]!;
  const picture = pictureOf(image);
  if (!picture) return;
  const isFixed = ofLayer(style.backgroundAttachment, layer) === "fixed";
  const origin = isFixed && surface.page || areaOf(box, ofLayer(style.backgroundOrigin, layer));
  const repeat = ofLayer(style.backgroundRepeat, layer);
  const size = tileSize(picture, ofLayer(style.backgroundSize, layer), repeat, origin);
  const across = tiling(origin.x, origin.width, size.width, ofLayer(style.backgroundPositionX, layer), repeat[0]);
  const down = tiling(origin.y, origin.height, size.height, ofLayer(style.backgroundPositionY, layer), repeat[1]);
  const tile = { x: across.start, y: down.start, ...size };
  if (image.kind !== "url" && hasArea(tile) && covers(tile, area)) fillShape(out, area, gradientPaint(image, tile));
  else paintTiles(out, area, across, down, (size) => picture.draw(size, surface.typesetter));
}

/** 2.9. */
function tileSize(picture: Picture, wanted: Style["backgroundSize"][0], repeat: Repeat[], origin: Size): Size {
  const [width, height] = typeof wanted === "string"
    ? []
    : wanted.map((length, axis) =>
      length === "auto" ? undefined : resolve(length, axis ? origin.height : origin.width)
    );
  const size = typeof wanted === "string"
    ? fitRatio(picture, origin, wanted)
    : concreteSize(picture, origin, width, height);
  const [across, down] = [[size.width, origin.width], [size.height, origin.height]].map(([tile, room], axis) =>
    repeat[axis] === "round" ? room / Math.max(1, Math.round(room / tile)) / tile : undefined
  );
  return {
    width: size.width * (across ?? (wanted[0] === "auto" && down || 1)),
    height: size.height * (down ?? (wanted[1] === "auto" && across || 1)),
  };
}

export function fitRatio({ ratio }: Picture, { width, height }: Size, fit: "cover" | "contain"): Size {
  if (!ratio) return { width, height };
  return (width / height > ratio) === (fit === "cover")
    ? { width, height: width / ratio }
    : { width: height * ratio, height };
}

/** The default sizing algorithm of CSS Images 3, 4.3.1. */
export function concreteSize(picture: Picture, room: Size, width?: number, height?: number): Size {
  const { ratio } = picture;
  if (width === undefined && height === undefined) ({ width, height } = picture);
  if (width === undefined && height === undefined) return fitRatio(picture, room, "contain");
  return {
    width: width ?? (ratio ? height! * ratio : picture.width ?? room.width),
    height: height ?? (ratio ? width! / ratio : picture.height ?? room.height),
  };
}

function tiling(from: number, room: number, size: number, position: Length, repeat: Repeat): Tiling {
  const fitting = Math.floor(room / size + 1e-6);
  if (repeat === "space" && fitting > 1) return { start: from, size, step: (room - size) / (fitting - 1) };
  const step = repeat === "repeat" || repeat === "round" ? size : undefined;
  return { start: from + resolve(position, room - size), size, step };
}
