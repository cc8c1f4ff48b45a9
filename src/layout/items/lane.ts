// Breaks a stack of bands (CSS Flexbox 1, 10; CSS Grid 1, 12). The items of a band are parallel flows: each breaks where
// it must, the band grows to hold them, and the bands after it move down.
import { breakBetween, pageAt } from "../breaks.ts";
import { type Area, type Break, TOLERANCE } from "../space.ts";
import { type Band, largest, type Placed } from "./arrangement.ts";
import { bottomOf, cutPart, hasEnded, layOutPart, type Open, type Part, stretchTo } from "./part.ts";

/** How far a lane has come. */
export interface Progress extends Break {
  band: number;
  /** How far below that band's top the page starts. */
  into: number;
  /** Whether that band's items are among the open ones, or done. */
  begun: boolean;
  open: Open[];
  resumes: boolean;
}

export interface LaneShare {
  parts: Part[];
  /** The bands that begin here, and how far each lies below its arranged place. */
  shifts: Map<number, number>;
  bottom: number;
  next?: Progress;
}

export function startOf(bands: Band[]): Progress {
  return { band: 0, into: -bands[0].top, begun: false, open: [], resumes: false };
}

/** Undefined where the lane had better start on the next page. `items` are the container's, by rank. */
export function fillLane(
  bands: Band[],
  { items, gap }: { items: Placed[]; gap: number },
  area: Area,
  from: Progress,
  stopBefore?: number,
): LaneShare | undefined {
  let shift = -(bands[from.band].top + from.into);
  // Only the container's first fragment has anything above it for an item to overflow into.
  const highest = from.resumes ? 0 : -Infinity;
  const partOf = (open: Open): Part =>
    layOutPart(items[open.rank], open, Math.max(highest, items[open.rank].y + shift), area);
  let active = from.open.map(partOf);
  const parts = [...active];
  const shifts = new Map<number, number>();
  let ended: Part[] = [];
  let bottom = 0;
  let lastAllowed: number | undefined;

  const cut = (band: number, into: number, begun: boolean, asked?: Break): LaneShare => {
    const open = active.flatMap((part) => cutPart(part, area.room) ?? []);
    const { forced, page } = asked ?? active.find(({ next }) => next?.forced)?.next ?? {};
    return {
      parts,
      shifts,
      bottom: largest(active.map(bottomOf), bottom),
      next: { band, into, begun, open, resumes: true, forced, page },
    };
  };

  for (let index = from.band; index < bands.length; index++) {
    const band = bands[index];
    const top = band.top + shift;
    const isFirst = index === from.band;
    if (!isFirst || !from.begun) {
      const between = breakBefore(band, ended, area);
      if (between && between !== "avoid") {
        return cut(index, 0, false, { forced: between, page: pageAt(band.items[0].box, "start") });
      }
      if (index === stopBefore) return cut(index, 0, false);
      const mustStart = area.atTop && (isFirst || top <= TOLERANCE);
      const fresh = band.items.map(({ rank, span }) => partOf({ rank, lastBand: index + span - 1 }));
      if (!mustStart && fresh.some((part) => holdsBack(part, band, area))) {
        if (isFirst) return undefined;
        // A gap vanishes at a break, but space that alignment made does not.
        if (between !== "avoid") return cut(index, Math.min(0, area.room - top + gap + lastMargin(ended)), false);
        if (lastAllowed !== undefined) return fillLane(bands, { items, gap }, area, from, lastAllowed);
        return area.atTop ? cut(index, 0, false) : undefined;
      }
      if (!isFirst && !mustStart && between !== "avoid") lastAllowed = index;
      shifts.set(index, shift);
      for (const part of fresh) active.push(part), parts.push(part);
    }

    const ending = active.filter(({ open }) => open.lastBand === index);
    const end = largest(ending.map((part) => reachOf(part, band)), band.bottom + shift);
    // Content that cannot break may overflow the page, and a margin at its end is dropped.
    const limit = largest(ending.map(bottomOf), area.room) + lastMargin(ending);
    if (!ending.every(hasEnded) || end > limit + TOLERANCE) {
      bottom = Math.max(bottom, Math.min(end, area.room));
      return cut(index, area.room - top, true);
    }
    for (const part of ending) if (part.item.stretched) stretchTo(part, end - part.item.margin.bottom);
    bottom = Math.min(end, largest(ending.map(bottomOf), area.room));
    shift = Math.max(end, highest) - band.bottom;
    active = active.filter(({ open }) => open.lastBand !== index);
    if (ending.length > 0) ended = ending;
  }
  return { parts, shifts, bottom };
}

function lastMargin(ended: Part[]): number {
  return largest(ended.map(({ item }) => item.margin.bottom));
}

/** Where a part needs its band to end. What overflowed the band as arranged may go on doing so. */
function reachOf(part: Part, band: Band): number {
  if (!part.fragment) return -Infinity;
  const { y, whole, margin } = part.item;
  return bottomOf(part) + Math.min(margin.bottom, band.bottom - y - whole.height);
}

/** Whether an item that finds no room takes its band along. One that lies deep in a tall band just comes later. */
function holdsBack({ item, fragment }: Part, band: Band, { pageHeight }: Area): boolean {
  return !fragment && (item.y - item.margin.top <= band.top + TOLERANCE || band.bottom - band.top <= pageHeight);
}

/** The items' `break-before` and `break-after` are their bands'. */
function breakBefore({ items }: Band, before: Part[], { breaks, room }: Area): Break["forced"] | "avoid" {
  if (room === Infinity || items.length === 0 || before.length === 0) return undefined;
  const asked = [
    ...items.map(({ box }) => breakBetween(before[0].item.box, box, breaks)),
    ...before.slice(1).map(({ item }) => breakBetween(item.box, items[0].box, breaks)),
  ];
  return asked.find((value) => value && value !== "avoid") ?? asked.find((value) => value);
}
