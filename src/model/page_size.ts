import { Failure } from "../base/failure.ts";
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

/** A width and a height, as in 62x29mm or 8.5x11in. */
const MEASURED_SIZE = /^(\d*\.?\d+) ?(mm|cm|in|pt)? ?[xX×] ?(\d*\.?\d+) ?(mm|cm|in|pt)?$/;
const POINTS = { mm: mmToPoints(1), cm: mmToPoints(10), in: 72, pt: 1 };
/** In points: what ISO 32000-1, Annex C lets a reader expect. */
const SIDES = { min: 3, max: 14_400 };

/** A named size is upright, and a measured one as it is written, unless `orientation` turns it. */
export function pageSize(text: string, orientation?: Orientation): Size {
  const size = measuredSize(text);
  if (!size) {
    const [width, height] = SIZES[text as PageSizeName].map(mmToPoints);
    return oriented({ width, height }, orientation ?? "portrait");
  }
  if (Object.values(size).some((side) => side < SIDES.min || side > SIDES.max)) {
    throw new Failure(`a page cannot be ${text}`, "each side is from 3 pt to 200 in (5080 mm)");
  }
  return orientation ? oriented(size, orientation) : size;
}

export function measuredSize(text: string): Size | undefined {
  const [, width, first, height, second = first ?? "mm"] = text.match(MEASURED_SIZE) ?? [];
  const points = (amount: string, unit: string): number => Number(amount) * POINTS[unit as keyof typeof POINTS];
  return width === undefined ? undefined : { width: points(width, first ?? second), height: points(height, second) };
}

/** Whether it is so small that the usual margins would take most of it. */
export function isLabelSize(text: string): boolean {
  const size = measuredSize(text);
  return !!size && Math.min(size.width, size.height) < mmToPoints(SIZES.A6[0]);
}

export function oriented({ width, height }: Size, orientation: Orientation): Size {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  return orientation === "portrait" ? { width: short, height: long } : { width: long, height: short };
}

export function orientationOf({ width, height }: Size): Orientation {
  return width > height ? "landscape" : "portrait";
}
