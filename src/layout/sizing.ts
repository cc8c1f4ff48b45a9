// The sizes that a style gives, before any content is looked at (CSS Sizing 3).
import type { Box } from "../model/box_tree.ts";
import {
  type AutoLength,
  isAbsolute,
  type MaxSize,
  resolve,
  type SizeValue,
  type Style,
} from "../model/computed_style.ts";
import { type Edges, NO_EDGES } from "../model/frame.ts";

/** All that lies around a content box. An `auto` margin is 0 here. */
export interface Frame {
  margin: Edges;
  border: Edges;
  padding: Edges;
  /** Borders and padding together, across and down. */
  width: number;
  height: number;
}

const absoluteFrames = new WeakMap<Style, Frame>();

/** `base` is the containing block's width: 0 while that is being measured. */
export function frameOf(style: Style, base: number): Frame {
  const known = absoluteFrames.get(style);
  if (known) return known;
  let isRelative = false;
  const used = (length: AutoLength): number => {
    isRelative ||= typeof length === "object";
    return length === "auto" ? 0 : resolve(length, base);
  };
  const padded = (length: AutoLength): number => Math.max(0, used(length));
  const margin = edges(
    used(style.marginTop),
    used(style.marginRight),
    used(style.marginBottom),
    used(style.marginLeft),
  );
  const border = edges(style.borderTopWidth, style.borderRightWidth, style.borderBottomWidth, style.borderLeftWidth);
  const padding = edges(
    padded(style.paddingTop),
    padded(style.paddingRight),
    padded(style.paddingBottom),
    padded(style.paddingLeft),
  );
  const frame = framed(margin, border, padding);
  if (!isRelative) absoluteFrames.set(style, frame);
  return frame;
}

export function framed(margin: Edges, border: Edges, padding: Edges): Frame {
  return { margin, border, padding, width: across(border) + across(padding), height: down(border) + down(padding) };
}

export function edges(top: number, right: number, bottom: number, left: number): Edges {
  return top || right || bottom || left ? { top, right, bottom, left } : NO_EDGES;
}

export function across({ left, right }: Edges): number {
  return left + right;
}

export function down({ top, bottom }: Edges): number {
  return top + bottom;
}

/**
 * A length as the size of a border box; undefined for a keyword, and for a percentage with no base. `frame` is the
 * borders and padding on that axis.
 */
export function borderSize(
  value: SizeValue | MaxSize,
  base: number | undefined,
  style: Style,
  frame: number,
): number | undefined {
  if (typeof value === "string" || (typeof value === "object" && base === undefined)) return undefined;
  const size = Math.max(0, resolve(value, base!));
  return style.boxSizing === "border-box" ? Math.max(size, frame) : size + frame;
}

/** A size that was asked for, and its limits; all of the border box. */
export interface Sizes {
  preferred: number | undefined;
  min: number;
  max: number;
}

export function heightsOf(style: Style, base: number | undefined, frame: Frame): Sizes {
  return {
    preferred: borderSize(style.height, base, style, frame.height),
    min: borderSize(style.minHeight, base, style, frame.height) ?? frame.height,
    max: borderSize(style.maxHeight, base, style, frame.height) ?? Infinity,
  };
}

/** Whether percentages within a box of no definite height go by its containing block's (Quirks Mode, 3.5). */
export function passesHeightOn({ kind, style }: Box): boolean {
  if (style.isAnonymous && style.display === "block") return true;
  return style.quirks === "full" && (kind === "block" || kind === "lines") && style.height === "auto" &&
    style.display !== "table-cell" && !isAbsolute(style);
}

/** CSS 2.1, 10.4: the least wins over the most. */
export function clamp(size: number, { min, max }: Pick<Sizes, "min" | "max">): number {
  return Math.max(min, Math.min(size, max));
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
