import type { Box } from "../../model/box.ts";
import type { Size } from "../../model/frame.ts";
import type { Page } from "../../pdf/mod.ts";
import { type Bounds, invert, type Matrix, transformed } from "./geometry.ts";

/** From user space to points from the top left of the page as it is shown. */
export function toShown({ cropBox: [left, bottom, right, top], rotate, userUnit }: Page): Matrix {
  return [
    [1, 0, 0, -1, -left, top],
    [0, 1, 1, 0, -bottom, -left],
    [-1, 0, 0, 1, right, -bottom],
    [0, -1, -1, 0, top, right],
  ][rotate / 90].map((entry) => entry * userUnit);
}

export function shownBox(page: Page, bounds: Bounds): Box {
  const [left, top, right, bottom] = transformed(bounds, toShown(page));
  return { left, top, right, bottom };
}

export function userBounds(page: Page, { left, top, right, bottom }: Box): Bounds {
  return transformed([left, top, right, bottom], invert(toShown(page)));
}

export function shownSize(page: Page): Size {
  const { right, bottom } = shownBox(page, page.cropBox);
  return { width: right, height: bottom };
}
