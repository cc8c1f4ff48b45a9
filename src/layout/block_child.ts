// Gives one block in normal flow its place, among margins and floats (CSS 2.1, 8.3.1, 9.5 and 9.5.2).
import type { BlockBox, Box, LinesBox } from "../model/box_tree.ts";
import type { Style } from "../model/computed_style.ts";
import { layOut } from "./box.ts";
import { bandAt, clearedAt, type Floats, type Flow } from "./floats.ts";
import { layOutFramed } from "./framed.ts";
import { adjoin, adjoining, collapsed, NO_STRUT, offsetWithin, sharesFlow, type Strut } from "./margins.ts";
import { type Frame, frameOf } from "./sizing.ts";
import { type Area, type Break, type Laid, type Space, TOLERANCE } from "./space.ts";
import { usedWidth } from "./widths.ts";

/** How far a block's content has come. */
export interface Cursor {
  /** The last edge that margins do not collapse through. */
  y: number;
  /** The margins under it so far. */
  strut: Strut;
  /** The margins that come next have been counted already, or vanish at a break. */
  settled: boolean;
  /** The strut follows clearance, so it stays within the parent. */
  held: boolean;
  atTop: boolean;
  floats: Floats | undefined;
}

interface Placed extends Laid {
  floats: Floats | undefined;
  /** The margins of its last children that collapse with its own. */
  trailing: Strut;
}

export function placeChild(
  box: Box,
  parent: Style,
  area: Area,
  flow: Flow,
  cursor: Cursor,
  from: Break | undefined,
): Cursor & Laid | undefined {
  const frame = frameOf(box.style, area.width);
  const mayClear = (clear: Style["clear"]): boolean => clearedAt(flow, clear) > cursor.y + TOLERANCE;
  const clears = !from && mayClear(box.style.clear);
  const settled = from !== undefined || (cursor.settled && !clears);
  const { above, through } = from
    ? { above: NO_STRUT, through: undefined }
    : adjoining(box, cursor.strut, area, mayClear);

  let top = cursor.y + (settled ? 0 : collapsed(above));
  let hasClearance = false;
  if (clears) {
    const edge = clearedAt(flow, box.style.clear);
    // Without clearance the margin would take a float that starts here down with it.
    hasClearance = edge > top || (cursor.settled && flow.floats!.top - flow.y >= cursor.y - TOLERANCE);
    if (hasClearance) top = edge;
  }
  const isEmpty = through !== undefined;
  const space: Space = {
    job: area.job,
    width: area.width,
    height: area.definiteHeight,
    // An empty box fits under a margin that does not.
    room: isEmpty && !hasClearance ? Math.max(0, area.room - top) : area.room - top,
    atTop: cursor.atTop,
    pageHeight: area.pageHeight,
    breaks: area.breaks,
  };
  const placed = sharesFlow(box)
    ? placeInFlow(box, parent, frame, space, flow, top, from)
    : placeBesideFloats(box, parent, frame, space, flow, top, from);
  if (!placed) return undefined;

  const { fragment, next, floats, trailing } = placed;
  if (isEmpty && !next) {
    const atTop = cursor.atTop && floats === cursor.floats;
    if (!hasClearance) return { ...cursor, strut: settled ? NO_STRUT : through, settled, atTop, floats, fragment };
    const own = adjoining(box, NO_STRUT, area, mayClear);
    const y = top - collapsed(own.above);
    return { y, strut: own.through!, settled: false, held: true, atTop, floats, fragment };
  }
  const strut = adjoin(trailing, frame.margin.bottom);
  const atTop = cursor.atTop && fragment.height === 0 && fragment.children.length === 0;
  return { y: fragment.y + fragment.height, strut, settled: false, held: false, atTop, floats, fragment, next };
}

function placeInFlow(
  box: BlockBox | LinesBox,
  parent: Style,
  frame: Frame,
  space: Space,
  { floats: floatsBefore, x: flowX, y: flowY }: Flow,
  top: number,
  from: Break | undefined,
): Placed | undefined {
  const { margin, border, padding } = frame;
  const width = usedWidth(box, frame, space);
  const x = offsetWithin(box.style, parent, width, margin.left, space.width - margin.right);
  const inset = from && box.style.boxDecorationBreak === "slice" ? 0 : border.top + padding.top;
  const flow = { floats: floatsBefore, x: flowX + x + border.left + padding.left, y: flowY + top + inset };
  let [floats, trailing] = [floatsBefore, NO_STRUT];
  const laid = layOutFramed(box, frame, width, space, from, (area, inner) => {
    const flowed = area.job.byKind.fillFlow(box, area, flow, inset === 0, inner);
    if (!flowed) return undefined;
    floats = flowed.floats;
    const height = area.consumed + flowed.height;
    const isClosed = border.bottom + padding.bottom > 0;
    const isOwn = area.height === undefined && height >= area.minHeight && height <= area.maxHeight;
    trailing = !isClosed && (isOwn || height < 0) ? flowed.trailing : NO_STRUT;
    if (isClosed) flowed.height += collapsed(flowed.trailing);
    return flowed;
  });
  if (!laid) return undefined;
  laid.fragment.x = x;
  laid.fragment.y = top;
  return { fragment: laid.fragment, next: laid.next, floats, trailing };
}

/** A formatting context of its own overlaps no float: it narrows, or else moves down. */
function placeBesideFloats(
  box: Box,
  parent: Style,
  { margin }: Frame,
  space: Space,
  flow: Flow,
  top: number,
  from: Break | undefined,
): Placed | undefined {
  // Each turn either moves down past a float or takes one more into account, so the loop ends.
  for (let y = top, height = 0;;) {
    const band = bandAt(flow, space.width, y, height);
    const left = band.left > 0 ? Math.max(band.left, margin.left) : margin.left;
    const right = Math.min(band.right < space.width ? band.right : Infinity, space.width - margin.right);
    const room = space.room - (y - top);
    const laid = layOut(box, { ...space, available: right - left, room, atTop: space.atTop && y === top }, from);
    if (!laid) return undefined;
    const { fragment, next } = laid;
    fragment.x = offsetWithin(box.style, parent, fragment.width, left, right);
    fragment.y = y;
    const real = bandAt(flow, space.width, y, Math.max(height, fragment.height));
    const overlaps = real.widensAt !== undefined && (
      fragment.width > real.right - real.left + Math.max(0, -margin.left) + Math.max(0, -margin.right) + TOLERANCE ||
      (real.left > 0 && fragment.x < real.left - TOLERANCE) ||
      (real.right < space.width && fragment.x + fragment.width > real.right + TOLERANCE)
    );
    if (!overlaps) return { fragment, next, floats: flow.floats, trailing: NO_STRUT };
    if (real.left !== band.left || real.right !== band.right) height = fragment.height;
    else [y, height] = [real.widensAt!, 0];
  }
}
