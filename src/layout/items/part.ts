// One item's share of one page or column.
import type { Box } from "../../model/box_tree.ts";
import type { BoxFragment } from "../../model/fragment.ts";
import { layOut, layOutWhole } from "../box.ts";
import { frameOf, heightsOf } from "../sizing.ts";
import { type Area, type Break, type Laid, TOLERANCE } from "../space.ts";
import { ratioOf } from "../widths.ts";
import type { Placed } from "./arrangement.ts";

/** An item whose band has begun, and that has not ended. With no more than its rank and band, it has yet to start. */
export interface Open {
  rank: number;
  lastBand: number;
  from?: Break;
  /** It is being laid out with its arranged height for the least. */
  grows?: boolean;
  /** Its content has ended, but its box goes on, and looks like this. */
  shell?: BoxFragment;
}

export interface Part {
  item: Placed;
  open: Open;
  /** Undefined where none of it fits. */
  fragment?: BoxFragment;
  next?: Break;
}

/** `wanted` is where the item would start on this page. */
export function layOutPart(item: Placed, open: Open, wanted: number, area: Area): Part {
  if (open.shell) return { item, open, fragment: { ...open.shell, x: item.x, width: item.whole.width, children: [] } };
  const y = open.from ? 0 : wanted;
  const { pageHeight, breaks } = area;
  const room = area.room - y;
  const atTop = area.atTop && y <= Math.min(Math.max(0, item.margin.top), area.room / 2) + TOLERANCE;
  if (room < -TOLERANCE && !atTop) return { item, open };
  const lay = (grows: boolean | undefined): Laid | undefined => {
    const space = { ...item.space, room, atTop, pageHeight, breaks };
    if (!grows) return layOut(item.box, space, open.from);
    return layOut(withLeastHeight(item), { ...space, forcedHeight: undefined }, open.from);
  };
  let laid: Laid | undefined;
  // One that fits may hold a forced break. Finding that out anew at each level of nesting would double the work.
  const splits = (): boolean =>
    item.whole.height > room + TOLERANCE ||
    area.job.memo(item.box, `splits ${item.whole.width} ${item.whole.height} ${room} ${atTop} ${breaks}`, () =>
      (laid = lay(false))?.next !== undefined);
  const grows = open.from ? open.grows : item.space.forcedHeight !== undefined && splits() && canGrow(item);
  if (grows || !laid) laid = lay(grows);
  if (!laid) return { item, open };
  const { fragment, next } = laid;
  fragment.x = item.x;
  fragment.y = y;
  if (item.whole.area) fragment.area = item.whole.area;
  return { item, open: { ...open, grows }, fragment, next };
}

/** A break leaves space unused, so an item that was made to hold its content has to grow by as much. */
function canGrow({ box, space, whole }: Placed): boolean {
  if (box.kind === "replaced" || ratioOf(box) !== undefined) return false;
  if (heightsOf(box.style, space.height, frameOf(box.style, space.width)).preferred !== undefined) return false;
  const natural = layOutWhole(box, { ...space, forcedHeight: undefined, indefinite: undefined, contentHeight: true });
  return natural.height <= whole.height + TOLERANCE;
}

function withLeastHeight({ box, space, whole }: Placed): Box {
  const { style } = box;
  const minHeight = whole.height - (style.boxSizing === "border-box" ? 0 : frameOf(style, space.width).height);
  return space.job.memo(box, `at least ${minHeight}`, () => ({ ...box, style: { ...style, minHeight } }));
}

export function hasEnded({ fragment, next }: Part): boolean {
  return fragment !== undefined && next === undefined;
}

export function bottomOf({ fragment }: Part): number {
  return fragment ? fragment.y + fragment.height : 0;
}

export function stretchTo({ fragment }: Part, bottom: number): void {
  if (fragment) fragment.height = Math.max(fragment.height, bottom - fragment.y);
}

/** Cuts a part whose band goes on after `room`, and says how it goes on, if it does. */
export function cutPart(part: Part, room: number): Open | undefined {
  const { item, open, fragment, next } = part;
  if (!fragment) return open;
  if (next) return { ...open, from: next };
  if (!item.stretched) return undefined;
  const { border, padding } = fragment;
  const shell = { ...fragment, y: 0, children: [], opens: false, baseline: undefined, lastBaseline: undefined };
  if (fragment.style.boxDecorationBreak === "slice") {
    shell.border = { ...border, top: 0 };
    shell.padding = { ...padding, top: 0 };
    fragment.border = { ...border, bottom: 0 };
    fragment.padding = { ...padding, bottom: 0 };
  }
  shell.height = shell.border.top + shell.padding.top + padding.bottom + border.bottom;
  fragment.closes = false;
  stretchTo(part, room);
  return { ...open, shell };
}
