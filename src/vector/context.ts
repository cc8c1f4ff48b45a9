import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { rectOf } from "../model/bounds.ts";
import { type Box, enclose, IDENTITY, type Matrix, multiply, transformBox } from "../model/box.ts";
import { type Length, resolve } from "../model/computed_style.ts";
import { attribute, type Element } from "../model/element.ts";
import type { Typesetter } from "../model/font.ts";
import { type GroupItem, type Item, type Path, rectPath, type Size } from "../model/frame.ts";
import type { Image } from "../model/image.ts";
import type { Drawing, Target } from "./drawing.ts";
import type { Inherited } from "./properties.ts";
import type { SvgStyle } from "./styles.ts";
import { lengthFrom } from "./values.ts";

/** One run through a picture. The first has no typesetter: it finds the text, the bitmaps and the faults. */
export interface Pass {
  typesetter?: Typesetter;
  texts: Set<string>;
  families: Set<string>;
  images: Set<Image>;
  drawings: Set<Drawing>;
  /** Whether a stroke has taken its width from the scale at which the picture is shown. */
  usesScale: boolean;
  elements: number;
  segments: number;
  /** The elements that references have led into. */
  entered: Set<Element>;
  /** Draws an element. Paints, markers and masks hold elements in their turn. */
  draw(element: Element, around: Context): Drawn;
}

/** Where an element is drawn. */
export interface Context extends SvgStyle {
  pass: Pass;
  drawing: Drawing;
  /** What percentages refer to. */
  viewport: Size;
  /** From user space to the picture's CSS pixels. */
  toPicture: Matrix;
  depth: number;
  /** Within a clip path, where only outlines count. */
  clips?: boolean;
  /** Whose paints `context-fill` and `context-stroke` stand for. */
  host?: Inherited;
}

export interface Drawn {
  items: Item[];
  /** The object bounding box: of the outlines alone, whether or not they are painted. */
  box?: Box;
}

export const NOTHING: Drawn = { items: [] };

export type Axis = "x" | "y" | "both";

export function spend({ pass, drawing }: Context, elements: number, segments: number): void {
  const past = (limit: number, what: string): Failure =>
    new Failure(`${drawing.name} draws more than ${limit.toLocaleString("en")} ${what}`, "export it as PNG");
  if ((pass.elements += elements) > LIMITS.svgElements) throw past(LIMITS.svgElements, "elements");
  if ((pass.segments += segments) > LIMITS.svgSegments) throw past(LIMITS.svgSegments, "path segments and characters");
}

/** Draws what a reference leads to; undefined, after a warning, where that holds the reference itself. */
export function entering<T>({ element, drawing }: Target, { pass }: Context, draw: () => T): T | undefined {
  if (pass.entered.has(element)) return void drawing.warn(element, `<${element.tagName}> refers to itself`);
  pass.entered.add(element);
  const drawn = draw();
  pass.entered.delete(element);
  return drawn;
}

/** The context of a paint server's, a clip's, a mask's or a marker's own children. */
export function contextOf({ element, drawing }: Target, user: Context): Context {
  return { ...user, ...drawing.styleOf(element), drawing, clips: false };
}

export function transformed(context: Context, matrix: Matrix): Context {
  return matrix === IDENTITY ? context : { ...context, toPicture: multiply(matrix, context.toPicture) };
}

export function measure(length: Length, axis: Axis, { width, height }: Size): number {
  return resolve(length, axis === "x" ? width : axis === "y" ? height : Math.hypot(width, height) / Math.SQRT2);
}

/** A geometry property; undefined for `auto`. */
export function geometry(
  { own, viewport }: Context,
  name: "x" | "y" | "cx" | "cy" | "r" | "rx" | "ry" | "width" | "height",
): number | undefined {
  const value = own[name];
  return value === "auto"
    ? undefined
    : measure(value, name === "r" ? "both" : /x|width/.test(name) ? "x" : "y", viewport);
}

export function lengthAttribute(element: Element, name: string, axis: Axis, context: Context): number | undefined {
  const length = lengthFrom(attribute(element, name), context.inherited["font-size"]);
  return length && measure(length, axis, context.viewport);
}

export function joined(parts: Drawn[]): Drawn {
  if (parts.length === 1) return parts[0];
  const boxes = parts.flatMap(({ box }) => box ?? []);
  return { items: parts.flatMap(({ items }) => items), box: boxes.length ? enclose(boxes) : undefined };
}

export function grouped({ items, box }: Drawn, group: Omit<GroupItem, "kind" | "items">): Drawn {
  const { transform } = group;
  return {
    items: items.length ? [{ kind: "group", items, ...group }] : items,
    box: box && transform ? transformBox(box, transform) : box,
  };
}

export function boxPath(box: Box): Path {
  return rectPath(rectOf(box));
}

/** From the unit square to the box; undefined where it has no area. */
export function unitsOf(box: Box | undefined): Matrix | undefined {
  if (!box || box.right <= box.left || box.bottom <= box.top) return undefined;
  return [box.right - box.left, 0, 0, box.bottom - box.top, box.left, box.top];
}
