// CSS Backgrounds 3, 5.
import { resolve, type Style } from "../model/computed_style.ts";
import type { Typesetter } from "../model/font.ts";
import type { Edges, Item, Size } from "../model/frame.ts";
import type { Picture } from "../model/picture.ts";
import { concreteSize } from "./backgrounds.ts";
import { clipped, type Framed, hasArea, inset, SIDES } from "./shape.ts";
import { paintTiles, type Tiling } from "./tiles.ts";

/** One of the three parts of an axis: where it lies in the picture, and where in the border. */
interface Part {
  source: number;
  sourceSize: number;
  start: number;
  size: number;
}

const POINTS_PER_PIXEL = 0.75;

export function paintBorderImage(
  out: Item[],
  picture: Picture,
  style: Style,
  box: Framed,
  typesetter: Typesetter,
): void {
  const outset = sided((side) => {
    const value = style.borderImageOutset[side];
    return typeof value === "number" ? value : value.factor * box.border[SIDES[side]];
  });
  const area = inset({ ...box, radii: undefined }, outset, -1);
  const whole = concreteSize(picture, area);
  const extent = (size: Size, side: number): number => side % 2 ? size.width : size.height;
  const slices = sided((side) => {
    const slice = style.borderImageSlice.sides[side];
    return Math.min(
      extent(whole, side),
      typeof slice === "number" ? slice * POINTS_PER_PIXEL : slice.of(extent(whole, side)),
    );
  });
  const widths = sided((side) => {
    const width = style.borderImageWidth[side];
    if (width === "auto") return picture.width === undefined ? box.border[SIDES[side]] : slices[SIDES[side]];
    return typeof width === "object" && "factor" in width
      ? width.factor * box.border[SIDES[side]]
      : resolve(width, extent(area, side));
  });
  const fit = Math.min(1, area.width / (widths.left + widths.right), area.height / (widths.top + widths.bottom));
  const columns = parts(
    whole.width,
    slices.left,
    slices.right,
    area.x,
    area.width,
    fit * widths.left,
    fit * widths.right,
  );
  const rows = parts(
    whole.height,
    slices.top,
    slices.bottom,
    area.y,
    area.height,
    fit * widths.top,
    fit * widths.bottom,
  );
  const items = picture.draw(whole, typesetter);
  const [repeatAcross, repeatDown] = style.borderImageRepeat;

  for (const [r, row] of rows.entries()) {
    for (const [c, column] of columns.entries()) {
      const source = { x: column.source, y: row.source, width: column.sourceSize, height: row.sourceSize };
      if (!hasArea(source) || (r === 1 && c === 1 && !style.borderImageSlice.fill)) continue;
      const across = tiling(column, c === 1 ? repeatAcross : "stretch", r === 1 ? [rows[0], rows[2]] : [row]);
      const down = tiling(row, r === 1 ? repeatDown : "stretch", c === 1 ? [columns[0], columns[2]] : [column]);
      if (!across || !down) continue;
      const target = { x: column.start, y: row.start, width: column.size, height: row.size };
      paintTiles(out, target, across, down, ({ width, height }) => {
        const [sx, sy] = [width / source.width, height / source.height];
        return [{
          kind: "group",
          items: [clipped(items, source)],
          transform: [sx, 0, 0, sy, -sx * source.x, -sy * source.y],
        }];
      });
    }
  }
}

function sided(value: (side: number) => number): Edges {
  return { top: value(0), right: value(1), bottom: value(2), left: value(3) };
}

function parts(
  whole: number,
  near: number,
  far: number,
  start: number,
  room: number,
  first: number,
  last: number,
): Part[] {
  return [
    { source: 0, sourceSize: near, start, size: first },
    { source: near, sourceSize: whole - near - far, start: start + first, size: room - first - last },
    { source: whole - far, sourceSize: far, start: start + room - last, size: last },
  ];
}

/** A tile keeps the scale of the first of `models` that has one. */
function tiling(
  { sourceSize, start, size: room }: Part,
  repeat: Style["borderImageRepeat"][0],
  models: Part[],
): Tiling | undefined {
  if (repeat === "stretch") return { start, size: room, step: undefined };
  const size = sourceSize *
    (models.map((part) => part.size / part.sourceSize).find((scale) => scale > 0 && scale < Infinity) ?? 1);
  if (repeat === "repeat") return { start: start + (room - size) / 2, size, step: size };
  if (repeat === "round") {
    const step = room / Math.max(1, Math.round(room / size));
    return { start, size: step, step };
  }
  const count = Math.floor(room / size);
  const gap = (room - count * size) / (count + 1);
  return count ? { start: start + gap, size, step: size + gap } : undefined;
}
