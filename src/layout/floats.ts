// The floats of one block formatting context on one page (CSS 2.1, 9.5), in that context's coordinates.
import type { Box } from "../model/box_tree.ts";
import type { Style } from "../model/computed_style.ts";
import type { BoxFragment } from "../model/fragment.ts";
import { layOut, layOutWhole } from "./box.ts";
import { across, down, frameOf } from "./sizing.ts";
import { type Area, type Break, type Laid, type Space, TOLERANCE, UNBROKEN } from "./space.ts";
import { usedWidth } from "./widths.ts";

/** The margin box of the latest float. Adding one makes a new list, so going back needs no undo. */
export interface Floats {
  side: "left" | "right";
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** The lowest bottom in the list, and the lowest of a border box. */
  lowest: number;
  lowestBorder: number;
  spill: Spill | undefined;
  earlier: Floats | undefined;
}

/** A box that goes on at the top of the next page, beside whatever else does. */
export interface Spill {
  box: Box;
  space: Space;
  x: number;
  next: Break;
}

/** A content box within its block formatting context. */
export interface Flow {
  floats: Floats | undefined;
  x: number;
  y: number;
}

/** What floats leave of a content box's width over some height, from its left edge. */
export interface Band {
  left: number;
  right: number;
  /** Where the first of the floats in the way ends; undefined where none is. */
  widensAt: number | undefined;
}

/** `y` counts from the top of the content box, here and below. */
export function bandAt(flow: Flow, width: number, y: number, height: number): Band {
  const band: Band = { left: 0, right: width, widensAt: undefined };
  const top = flow.y + y + TOLERANCE;
  const bottom = Math.max(top, top + height - 2 * TOLERANCE);
  for (let float = flow.floats; float && float.lowest > top; float = float.earlier) {
    if (float.bottom <= top || float.top > bottom || float.bottom <= float.top) continue;
    const edge = (float.side === "left" ? float.right : float.left) - flow.x;
    if (float.side === "left" ? edge <= 0 : edge >= width) continue;
    if (float.side === "left") band.left = Math.max(band.left, edge);
    else band.right = Math.min(band.right, edge);
    band.widensAt = Math.min(band.widensAt ?? Infinity, float.bottom - flow.y);
  }
  return band;
}

export function clearedAt({ floats, y }: Flow, clear: Style["clear"]): number {
  let bottom = -Infinity;
  for (let float = floats; clear !== "none" && float && float.lowest > bottom; float = float.earlier) {
    if (clear === "both" || clear === float.side) bottom = Math.max(bottom, float.bottom);
  }
  return bottom - y;
}

/** Of the margin box. */
export function floatWidth(box: Box, { job, width, definiteHeight: height }: Area): number {
  const [frame, space] = [frameOf(box.style, width), { job, width, height, fits: true }];
  const own = box.kind === "table" || box.kind === "replaced"
    ? layOutWhole(box, space).width
    : usedWidth(box, frame, { ...space, ...UNBROKEN });
  return own + across(frame.margin);
}

/** Places a float no higher than `y`. Undefined where none of it fits the page. */
export function placeFloat(
  box: Box,
  flow: Flow,
  area: Area,
  y: number,
  atTop: boolean,
): { fragment: BoxFragment; floats: Floats } | undefined {
  const { job, width, definiteHeight, pageHeight, breaks } = area;
  const { margin } = frameOf(box.style, width);
  let top = Math.max(y, (flow.floats?.top ?? -Infinity) - flow.y, clearedAt(flow, box.style.clear));
  let band = bandAt(flow, width, top, 0);
  // Its place is found first, so that floats within floats are laid out once each.
  const needed = band.widensAt === undefined ? 0 : floatWidth(box, area);
  while (band.widensAt !== undefined && needed > band.right - band.left + TOLERANCE) {
    band = bandAt(flow, width, top = band.widensAt, 0);
  }
  const space: Space = {
    job,
    width,
    height: definiteHeight,
    fits: true,
    room: area.room - top - margin.top,
    atTop: atTop && top <= y,
    pageHeight,
    breaks,
  };
  const laid = layOut(box, space);
  if (!laid) return undefined;

  const { fragment } = laid, outer = fragment.width + across(margin);
  fragment.x = (box.style.float === "left" ? band.left : band.right - outer) + margin.left;
  fragment.y = top + margin.top;
  const bottom = top + fragment.height + down(margin);
  return { fragment, floats: withFloat(flow, laid, space, top, bottom, area) };
}

/** Lays out what is left of a box at the top of `area`. */
export function resumeSpill({ box, space, x, next }: Spill, { room, pageHeight }: Area): Laid {
  const laid = layOut(box, { ...space, room, pageHeight, atTop: true }, next)!;
  laid.fragment.x = x;
  return laid;
}

/** The floats that went on from the page before, at the top of their context. */
export function resumeFloats(spills: Spill[], area: Area): { fragments: BoxFragment[]; floats: Floats | undefined } {
  const flow: Flow = { floats: undefined, x: 0, y: 0 };
  const fragments = spills.map((spill) => {
    const laid = resumeSpill(spill, area);
    const bottom = laid.fragment.height + frameOf(spill.box.style, spill.space.width).margin.bottom;
    flow.floats = withFloat(flow, laid, spill.space, 0, bottom, area);
    return laid.fragment;
  });
  return { fragments, floats: flow.floats };
}

export function spillsOf(floats: Floats | undefined): Spill[] {
  const spills: Spill[] = [];
  for (let float = floats; float; float = float.earlier) if (float.spill) spills.unshift(float.spill);
  return spills;
}

function withFloat(flow: Flow, { fragment, next }: Laid, space: Space, top: number, end: number, area: Area): Floats {
  const box = fragment.box as Box;
  const { margin } = frameOf(box.style, space.width);
  const x = flow.x + fragment.x;
  // Nothing fits under a float that goes on.
  const bottom = flow.y + (next ? Math.max(end, area.room) + 1 : end);
  return {
    side: box.style.float === "left" ? "left" : "right",
    left: x - margin.left,
    right: x + fragment.width + margin.right,
    top: flow.y + top,
    bottom,
    lowest: Math.max(bottom, flow.floats?.lowest ?? -Infinity),
    lowestBorder: Math.max(flow.y + fragment.y + fragment.height, flow.floats?.lowestBorder ?? -Infinity),
    spill: next && { box, space, x, next },
    earlier: flow.floats,
  };
}
