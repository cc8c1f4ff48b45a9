// An arrangement's share of one page or column.
import type { Box } from "../../model/box_tree.ts";
import type { Fragment } from "../../model/fragment.ts";
import type { Area, Break, Filled } from "../space.ts";
import { type Arrangement, largest, type Placed, type Stray } from "./arrangement.ts";
import { fillLane, type Progress, startOf } from "./lane.ts";

/** An arrangement, with what every page needs to look up in it. */
interface Plan extends Arrangement {
  width: number;
  /** By rank. */
  items: Placed[];
  /** By the rank of the item on whose first page they lie; -1 is the container's first page. */
  straysWith: Map<number, Stray[]>;
  /** By band. */
  straysIn: Map<number | undefined, Stray[]>;
}

interface ItemsBreak extends Break {
  plan: Plan;
  /** Undefined for a lane that has ended. */
  lanes: (Progress | undefined)[];
}

/** A page of no height still takes this much, so that the pages come to an end. */
const LEAST_ROOM = 0.75;

export function shareOfItems<Kind extends Box>(
  box: Kind,
  area: Area,
  from: Break | undefined,
  arrange: (box: Kind, area: Area) => Arrangement,
): Filled | undefined {
  const { job, width, height, definiteHeight, minHeight, maxHeight } = area;
  const planned = (): Plan =>
    job.memo(
      box,
      `items ${width} ${height} ${definiteHeight} ${minHeight} ${maxHeight}`,
      () => planOf(arrange(box, area), width),
    );
  const resumed = from as ItemsBreak | undefined;
  if (!resumed) return area.room === Infinity ? whole(planned()) : share(planned(), area, undefined);
  // A page of another width gets an arrangement of its own, unless that would move items to other bands.
  const fits = resumed.plan.width === width || shapeOf(planned()) !== shapeOf(resumed.plan);
  return share(fits ? resumed.plan : planned(), area, resumed.lanes);
}

function planOf(arrangement: Arrangement, width: number): Plan {
  const lanes = arrangement.lanes.filter((bands) => bands.length > 0);
  const items: Placed[] = [];
  for (const band of lanes.flat()) for (const item of band.items) items[item.rank] = item;
  const straysIn = Map.groupBy(arrangement.strays, ({ band }) => band);
  // A mark stands for what is said of the content after it, such as a running header.
  const straysWith = Map.groupBy(straysIn.get(undefined) ?? [], ({ box, rank }) => {
    if (box.kind !== "mark") return -1;
    while (rank < items.length && !items[rank]) rank++;
    return Math.min(rank, items.length - 1);
  });
  return { ...arrangement, lanes, width, items, straysWith, straysIn };
}

function shapeOf({ lanes }: Plan): string {
  return JSON.stringify(lanes.map((bands) => bands.map(({ items }) => items.map(({ rank, span }) => [rank, span]))));
}

function whole({ items, strays, height, baseline, lastBaseline }: Plan): Filled {
  const placed = items.flatMap(({ rank, whole, x, y }) => ({ rank, fragment: { ...whole, x, y } }));
  return { children: inPaintOrder([...placed, ...strays.map(copyOf)]), height, baseline, lastBaseline };
}

function share(plan: Plan, given: Area, from: ItemsBreak["lanes"] | undefined): Filled | undefined {
  const area = given.atTop ? { ...given, room: Math.max(given.room, LEAST_ROOM) } : given;
  const children: Ranked[] = from ? [] : (plan.straysWith.get(-1) ?? []).map(copyOf);
  const lanes: ItemsBreak["lanes"] = [];
  let bottom = 0;
  for (const [index, bands] of plan.lanes.entries()) {
    const progress = from ? from[index] : startOf(bands);
    if (!progress) continue;
    const lane = fillLane(bands, plan, area, progress);
    if (!lane) return undefined;
    for (const { item: { rank }, fragment } of lane.parts) {
      if (!fragment) continue;
      children.push({ rank, fragment });
      for (const mark of fragment.opens && plan.straysWith.get(rank) || []) {
        children.push({ rank: mark.rank, fragment: { ...mark.fragment, y: fragment.y } });
      }
    }
    for (const [band, shift] of lane.shifts) {
      for (const stray of plan.straysIn.get(band) ?? []) children.push(lowered(stray, shift));
    }
    lanes[index] = lane.next;
    bottom = Math.max(bottom, lane.bottom);
  }
  const filled = { children: inPaintOrder(children), height: bottom, baseline: from ? undefined : plan.baseline };
  if (lanes.some((lane) => lane)) {
    const { forced, page } = lanes.find((lane) => lane?.forced) ?? {};
    const next: ItemsBreak = { plan, lanes, forced, page };
    return { ...filled, next };
  }
  const overflow = Math.max(0, largest(plan.lanes.map((bands) => bands.at(-1)!.bottom)) - plan.height);
  return { ...filled, height: Math.max(0, bottom - overflow), lastBaseline: from ? undefined : plan.lastBaseline };
}

interface Ranked {
  rank: number;
  fragment: Fragment;
}

function copyOf({ rank, fragment }: Ranked): Ranked {
  return { rank, fragment: { ...fragment } };
}

function lowered({ rank, fragment }: Stray, by: number): Ranked {
  const { y, area } = fragment;
  return { rank, fragment: { ...fragment, y: y + by, area: area && { ...area, y: area.y + by } } };
}

function inPaintOrder(children: Ranked[]): Fragment[] {
  return children.sort((a, b) => a.rank - b.rank).map(({ fragment }) => fragment);
}
