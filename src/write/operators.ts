// Pieces of a content stream (ISO 32000-2, 8.4 to 8.6). `top` is the PDF y coordinate from which items count down.
import type { Matrix } from "../model/box.ts";
import { channelsOf } from "../model/color.ts";
import type { Path, Stroke } from "../model/frame.ts";
import type { Color } from "../model/style.ts";
import { real, reals } from "../pdf/syntax.ts";
import { DEFAULT_MITER_LIMIT } from "../model/bounds.ts";

/** More would make JavaScript write an exponent. */
export const MOST_DIGITS = 6;
const CAPS = ["butt", "round", "square"];
const JOINS = ["miter", "round", "bevel"];

const rgbs = new Map<Color, string>();

export function rgb(color: Color): string {
  if (rgbs.size > 1000) rgbs.clear();
  if (!rgbs.has(color)) rgbs.set(color, reals(channelsOf(color).map((channel) => channel / 255), 4));
  return rgbs.get(color)!;
}

/** From the items' coordinates to PDF's, and back. */
export function flip(top: number): Matrix {
  return [1, 0, 0, -1, 0, top];
}

export function matrixSyntax(matrix: Matrix): string {
  return matrix.map((value) => Math.abs(value) < 0.01 ? value.toFixed(10).replace(/\.?0+$/, "") : real(value, 6))
    .join(" ");
}

export function pathSyntax(path: Path, top: number, digits: number): string {
  let text = "";
  for (const segment of path) {
    for (let at = 1; at < segment.length; at += 2) {
      text += `${real(segment[at] as number, digits)} ${real(top - (segment[at + 1] as number), digits)} `;
    }
    text += segment[0] === "Z" ? "h\n" : `${segment[0].toLowerCase()} `;
  }
  return text;
}

/** All but its paint. What PDF has by default is left out. */
export function strokeSyntax(stroke: Stroke, digits: number): string {
  const { width, cap = "butt", join = "miter", miterLimit = DEFAULT_MITER_LIMIT, dashes, dashOffset = 0 } = stroke;
  let text = `${real(width, digits)} w `;
  if (cap !== "butt") text += `${CAPS.indexOf(cap)} J `;
  text += join === "miter" ? `${real(Math.max(1, miterLimit))} M ` : `${JOINS.indexOf(join)} j `;
  if (dashes?.some((dash) => dash >= 10 ** -digits)) {
    // Not all readers take a negative phase.
    const period = 2 * dashes.reduce((sum, dash) => sum + dash);
    text += `[${reals(dashes, Math.min(MOST_DIGITS, digits + 2))}]${
      real((dashOffset % period + period) % period, digits)
    } d `;
  }
  return text;
}

/** PDF's name for a blend mode of CSS. */
export function blendName(mode: string): string {
  return `/${mode.replace(/(?:^|-)(.)/g, (_, initial) => initial.toUpperCase())}`;
}
