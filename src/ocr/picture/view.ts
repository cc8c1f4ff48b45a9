import { type Box, heightOf, invert, type Matrix, transformBox, widthOf } from "../../model/box.ts";
import type { GreyPicture } from "../../model/recognition.ts";

/** A picture made from another. */
export interface View extends GreyPicture {
  toSource: Matrix;
}

const WHITE = 255;

/** An area of a picture, turned anticlockwise by `angle` degrees and scaled, with a white margin of so many pixels. */
export function viewOf(source: GreyPicture, area: Box, { angle = 0, scale = 1, margin = 0 } = {}): View {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => scale * Math.round(1e9 * ratio(angle * Math.PI / 180)) / 1e9);
  const turned = transformBox(area, [cos, -sin, sin, cos, 0, 0]);
  const [width, height] = [widthOf(turned), heightOf(turned)].map((side) => Math.ceil(side) + 2 * margin);
  const toSource = invert([cos, -sin, sin, cos, margin - Math.round(turned.left), margin - Math.round(turned.top)]);
  const [a, b, c, d, e, f] = toSource, { data: from, width: stride } = source;
  const left = Math.max(0, area.left), right = Math.min(stride, area.right) - 1;
  const top = Math.max(0, area.top), bottom = Math.min(source.height, area.bottom) - 1;
  const data = new Uint8Array(width * height).fill(WHITE);
  if (cos === 1 && sin === 0) {
    const [first, end] = [Math.max(Math.ceil(left), e), Math.min(Math.ceil(right), e + width)];
    for (let y = Math.max(Math.ceil(top), f); first < end && y < Math.min(bottom, f + height); y++) {
      data.set(from.subarray(y * stride + first, y * stride + end), (y - f) * width + first - e);
    }
    return { width, height, data, toSource };
  }
  for (let row = 0, to = 0; row < height; row++) {
    // From the middle of one pixel to the middle of another.
    let x = a / 2 + c * (row + 0.5) + e - 0.5, y = b / 2 + d * (row + 0.5) + f - 0.5;
    for (let column = 0; column < width; column++, to++, x += a, y += b) {
      if (x < left || y < top || x >= right || y >= bottom) continue;
      const u = x | 0, v = y | 0, at = v * stride + u, across = x - u;
      const upper = from[at] + across * (from[at + 1] - from[at]);
      const lower = from[at + stride] + across * (from[at + stride + 1] - from[at + stride]);
      data[to] = upper + (y - v) * (lower - upper) + 0.5;
    }
  }
  return { width, height, data, toSource };
}

export function wholeOf({ width, height }: GreyPicture): Box {
  return { left: 0, top: 0, right: width, bottom: height };
}

/** By whole pixels. */
export function grown({ left, top, right, bottom }: Box, across: number, down: number): Box {
  const [x, y] = [Math.round(across), Math.round(down)];
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}
