import { mmToPoints } from "../base/units.ts";
import type { Size } from "./frame.ts";

/** Portrait, in millimetres: ISO 216 and the North American sizes. */
const SIZES = {
  A0: [841, 1189],
  A1: [594, 841],
  A2: [420, 594],
  A3: [297, 420],
  A4: [210, 297],
  A5: [148, 210],
  A6: [105, 148],
  B0: [1000, 1414],
  B1: [707, 1000],
  B2: [500, 707],
  B3: [353, 500],
  B4: [250, 353],
  B5: [176, 250],
  Letter: [215.9, 279.4],
  Legal: [215.9, 355.6],
  Tabloid: [279.4, 431.8],
};

export type PageSizeName = keyof typeof SIZES;
export const PAGE_SIZE_NAMES = Object.keys(SIZES) as PageSizeName[];
export const ORIENTATIONS = ["portrait", "landscape"] as const;
export type Orientation = typeof ORIENTATIONS[number];

export function pageSize(name: PageSizeName, orientation: Orientation): Size {
  const [width, height] = SIZES[name].map(mmToPoints);
  return oriented({ width, height }, orientation);
}

export function oriented({ width, height }: Size, orientation: Orientation): Size {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  return orientation === "portrait" ? { width: short, height: long } : { width: long, height: short };
}

export function orientationOf({ width, height }: Size): Orientation {
  return width > height ? "landscape" : "portrait";
}
