// A box around its content: its height, and its borders and padding where it is cut (CSS Fragmentation 3, 5).
import type { Box } from "../model/box_tree.ts";
import { clipsOverflow } from "../model/computed_style.ts";
import type { BoxFragment } from "../model/fragment.ts";
import { type Edges, NO_EDGES } from "../model/frame.ts";
import { avoidsBreakInside } from "./breaks.ts";
import { addMarker } from "./marker.ts";
import { clamp, edges, type Frame, heightsOf, passesHeightOn, type Sizes } from "./sizing.ts";
import { type Area, type Break, type Filled, type Laid, type Space, TOLERANCE } from "./space.ts";
import { heightByRatio } from "./widths.ts";

export interface FrameBreak extends Break {
  /** Of the content box's height. */
  consumed: number;
  /** Undefined where only height is left. */
  inner: Break | undefined;
}

/** A block's start, as after a break that nobody asked for: its first margins vanish. */
export const WITHOUT_TOP_MARGIN: Break = { consumed: 0, inner: {} } as FrameBreak;

type Fill = (area: Area, from: Break | undefined) => Filled | undefined;

/** `width` is the border box's. `fill` may be called more than once; the last result is the one that is used. */
export function layOutFramed(
  box: Box,
  frame: Frame,
  width: number,
  space: Space,
  from: Break | undefined,
  fill: Fill,
): Laid | undefined {
  const { style } = box;
  const resumed = from as FrameBreak | undefined;
  const clones = style.boxDecorationBreak === "clone";
  const top = !from || clones ? frame.border.top + frame.padding.top : 0;
  const bottom = frame.border.bottom + frame.padding.bottom;
  const mayMove = !from && !space.atTop;
  const area = areaOf(box, frame, width, space, resumed?.consumed ?? 0);
  const room = area.room = space.room - top - (clones ? bottom : 0);
  if (mayMove && room < -TOLERANCE) return undefined;

  const closing = clones ? 0 : bottom;
  const most = Math.max(0, (area.height ?? area.maxHeight) - area.consumed);
  const endsHere = most + closing <= room + TOLERANCE;
  // What a box that ends on this page clips away needs no other page.
  if (endsHere && clipsOverflow(style)) area.room = Infinity;
  let filled = resumed && !resumed.inner ? { children: [], height: 0 } : fill(area, resumed?.inner);
  if (!filled && endsHere) filled = fill({ ...area, atTop: true }, resumed?.inner);
  else if (
    filled && !filled.next && !endsHere && closing && filled.height && filled.height + closing > room + TOLERANCE
  ) {
    // The bottom border takes the last line along.
    filled = fill({ ...area, room: room - closing }, resumed?.inner);
  }
  if (!filled) return undefined;

  let height = Math.max(0, (area.height ?? limited(area.consumed + filled.height, area)) - area.consumed);
  let next: FrameBreak | undefined;
  if (filled.next) {
    height = Math.min(most, style.house ? filled.height : Math.max(filled.height, room));
    next = { consumed: area.consumed + height, inner: filled.next, forced: filled.next.forced, page: filled.next.page };
  } else if (height + closing > room + TOLERANCE) {
    const cut = Math.max(room, Math.min(filled.height, height));
    if (cut > TOLERANCE && height > cut + TOLERANCE) {
      height = cut;
      next = { consumed: area.consumed + cut, inner: undefined };
    } else if (mayMove) return undefined;
  }
  if (next && !next.forced && mayMove && avoidsBreakInside(style, space.breaks)) return undefined;

  const hasTop = !from || clones, hasBottom = !next || clones;
  const left = frame.border.left + frame.padding.left;
  if (left || top) {
    for (const child of filled.children) {
      child.x += left;
      child.y += top;
      if (child.kind === "placeholder" && child.area) {
        child.area = { ...child.area, x: child.area.x + left, y: child.area.y + top };
      }
    }
  }
  const fragment: BoxFragment = {
    kind: "box",
    box,
    style,
    x: 0,
    y: 0,
    width,
    height: top + height + (hasBottom ? bottom : 0),
    border: cutEdges(frame.border, hasTop, hasBottom),
    padding: cutEdges(frame.padding, hasTop, hasBottom),
    children: filled.children,
    opens: !from,
    closes: !next,
    baseline: filled.baseline === undefined ? undefined : top + filled.baseline,
    lastBaseline: filled.lastBaseline === undefined ? undefined : top + filled.lastBaseline,
  };
  if (!from && "marker" in box && box.marker) addMarker(fragment, box.marker, area);
  return { fragment, next };
}

function limited(height: number, { minHeight, maxHeight }: Area): number {
  return Math.max(minHeight, Math.min(height, maxHeight));
}

function areaOf(box: Box, frame: Frame, width: number, space: Space, consumed: number): Area {
  const { style } = box;
  let { preferred, min, max }: Sizes = space.forcedHeight !== undefined || space.contentHeight
    ? { preferred: space.forcedHeight, min: frame.height, max: Infinity }
    : heightsOf(style, space.height, frame);
  let definite = preferred;
  if (preferred === undefined && style.aspectRatio) {
    definite = clamp(heightByRatio(box, frame, width), { min, max });
    // CSS Sizing 4, 5.3: content may outgrow the ratio.
    if (style.minHeight === "auto" && !clipsOverflow(style)) min = definite;
    else preferred = definite;
  }
  // A table's height is only its least.
  if (box.kind === "table") [preferred, min, max] = [undefined, clamp(preferred ?? 0, { min, max }), Infinity];
  return {
    job: space.job,
    width: Math.max(0, width - frame.width),
    height: preferred === undefined ? undefined : clamp(preferred, { min, max }) - frame.height,
    definiteHeight: definite === undefined || space.indefinite
      ? passesHeightOn(box) ? space.height : undefined
      : clamp(definite, { min, max }) - frame.height,
    minHeight: min - frame.height,
    maxHeight: Math.max(min, max) - frame.height,
    consumed,
    room: space.room,
    atTop: space.atTop,
    pageHeight: space.pageHeight,
    breaks: space.breaks,
  };
}

function cutEdges(whole: Edges, hasTop: boolean, hasBottom: boolean): Edges {
  return hasTop && hasBottom
    ? whole
    : edges(hasTop ? whole.top : 0, whole.right, hasBottom ? whole.bottom : 0, whole.left);
}

/** A whole box with no frame. */
export function plainFragment(
  box: BoxFragment["box"],
  width: number,
  height: number,
  children: BoxFragment["children"] = [],
): BoxFragment {
  return {
    kind: "box",
    box,
    style: box.style,
    x: 0,
    y: 0,
    width,
    height,
    border: NO_EDGES,
    padding: NO_EDGES,
    children,
    opens: true,
    closes: true,
    baseline: undefined,
    lastBaseline: undefined,
  };
}

/** Lowers a box's content, as `vertical-align` does in a cell. The children must be the fragment's own. */
export function lowerContent(fragment: BoxFragment, by: number): void {
  if (by > 0) { for (const child of fragment.children) child.y += by; }
}
