// The grid sizing algorithm (CSS Grid 1, 11.1), and the items in their areas.
import type { GridBox } from "../../model/box_tree.ts";
import type { Style } from "../../model/computed_style.ts";
import { layOutWhole } from "../box.ts";
import {
  alignSelf,
  aroundBaseline,
  axisOf,
  type Baseline,
  baselineOf,
  gapOf,
  sharedBaseline,
} from "../items/alignment.ts";
import { type Arrangement, type Band, childrenOf, largest, type Placed } from "../items/arrangement.ts";
import type { Heights } from "../items/own_heights.ts";
import { across, clamp, down, frameOf } from "../sizing.ts";
import type { Area, Job } from "../space.ts";
import { ratioOf } from "../widths.ts";
import { strayInGrid } from "./absolute.ts";
import { alignTracks, type Interval, intervalOf, stretchesTracks } from "./axis.ts";
import type { Extent } from "./explicit.ts";
import type { Claim } from "./intrinsic_tracks.ts";
import { alignmentOf, heightDemand, spaceIn, stretches, widthDemand } from "./item.ts";
import { type GridItem, type Structure, structureOf } from "./structure.ts";
import { trackOf } from "./track.ts";
import { lengthOf, sizeTracks } from "./track_sizing.ts";

/** A grid whose items have their areas. */
export interface Grid extends Structure {
  style: Style;
  job: Job;
  vertical: Extent;
}

export function gridOf(box: GridBox, horizontal: Extent, { height, minHeight, maxHeight }: Heights, job: Job): Grid {
  const vertical = { size: height, min: minHeight, max: maxHeight };
  return { ...structureOf(box, horizontal, vertical), style: box.style, job, vertical };
}

export function arrangeGrid(box: GridBox, area: Area): Arrangement {
  const { width, job } = area;
  const grid = gridOf(box, { size: width, min: width, max: width }, area, job);
  let columns = sizeColumns(grid, width);
  let down = sizeRows(grid, columns);
  // Steps 3 and 4: with an aspect ratio, an item's width may follow from the height of its rows.
  if (grid.items.some(({ box }) => ratioOf(box) !== undefined)) {
    columns = sizeColumns(grid, width, down.rows);
    down = sizeRows(grid, columns);
  }
  const { rows, height, shims } = down;
  const placed = grid.items.map((item) => place(item, grid, columns, rows, shims.get(item)));
  const bands: Band[] = rows.map(({ from, size }) => ({ top: from, bottom: from + size, items: [] }));
  for (const [index, item] of grid.items.entries()) bands[item.rows.start].items.push(placed[index]);
  const sized = { structure: grid, rows, columns, width, height };
  return {
    lanes: [bands],
    gap: gapOf(box.style.rowGap, height),
    strays: childrenOf(box.children).outOfFlow.map((child) => strayInGrid(child, box.style, sized)),
    height,
    baseline: gridBaseline(grid, placed, "baseline"),
    lastBaseline: gridBaseline(grid, placed, "last baseline"),
  };
}

/** Until the rows have a size, only those with a fixed maximum give an item a height. */
export function columnClaims({ items, rows, style, vertical, job }: Grid, sized?: Interval[]): Claim[] {
  const limits = rows.sizes.map((size) => trackOf(size, vertical.size).limit);
  const gap = gapOf(style.rowGap, vertical.size);
  return items.map((item) => ({
    ...item.columns,
    demand() {
      const { start, end } = item.rows;
      const height = sized ? intervalOf(sized, item.rows).size : lengthOf(limits.slice(start, end), gap);
      return widthDemand(item.box, style, height === Infinity ? undefined : height, job);
    },
  }));
}

function sizeColumns(grid: Grid, width: number, rows?: Interval[]): Interval[] {
  const { style } = grid;
  const gap = gapOf(style.columnGap, width);
  const sizing = { size: width, min: width, max: width, gap, stretches: stretchesTracks(style.justifyContent) };
  const sizes = sizeTracks(grid.columns.sizes, columnClaims(grid, rows), sizing);
  return alignTracks(sizes, gap, width, style.justifyContent, axisOf(style, true));
}

function sizeRows(grid: Grid, columns: Interval[]): { rows: Interval[]; height: number; shims: Map<GridItem, number> } {
  const { style, vertical, job } = grid;
  const shims = baselineShims(grid, columns);
  const claims = grid.items.map((item): Claim => {
    const space = spaceIn(item.box, style, intervalOf(columns, item.columns).size, undefined, job);
    return { ...item.rows, demand: () => heightDemand(item.box, space, shims.get(item) ?? 0) };
  });
  const sizesIn = (size: number | undefined): number[] =>
    sizeTracks(grid.rows.sizes, claims, {
      ...vertical,
      size,
      gap: gapOf(style.rowGap, size),
      stretches: stretchesTracks(style.alignContent),
    });
  let sizes = sizesIn(vertical.size);
  const content = lengthOf(sizes, gapOf(style.rowGap, vertical.size));
  const height = vertical.size ?? clamp(content, vertical);
  // 7.2.1: percentages count as `auto` towards the height, and then resolve against it.
  const waits = [style.rowGap, ...grid.rows.sizes.flatMap(({ min, max }) => [min, max])]
    .some((value) => typeof value === "object" && "of" in value);
  if (vertical.size === undefined && (waits || height < content)) sizes = sizesIn(height);
  const rows = alignTracks(sizes, gapOf(style.rowGap, height), height, style.alignContent, axisOf(style, false));
  return { rows, height, shims };
}

function baselineAskedBy({ box }: GridItem, grid: Style): Baseline | undefined {
  return sharedBaseline(box.style, alignmentOf(box, grid, false));
}

/** 11.5, step 1: how far each item is from the edge of its area, for those of a row to share a baseline. */
function baselineShims({ items, style, job }: Grid, columns: Interval[]): Map<GridItem, number> {
  const reaches = items.flatMap((item) => {
    const which = baselineAskedBy(item, style);
    if (!which) return [];
    const { size: width } = intervalOf(columns, item.columns);
    const whole = layOutWhole(item.box, spaceIn(item.box, style, width, undefined, job));
    const [above, below] = aroundBaseline(whole, frameOf(item.box.style, width).margin, which);
    return which === "baseline"
      ? { item, row: item.rows.start, reach: above }
      : { item, row: -item.rows.end, reach: below };
  });
  const shims = new Map<GridItem, number>();
  for (const group of Map.groupBy(reaches, ({ row }) => row).values()) {
    const most = largest(group.map(({ reach }) => reach), -Infinity);
    for (const { item, reach } of group) shims.set(item, most - reach);
  }
  return shims;
}

function place(item: GridItem, { style, job }: Grid, columns: Interval[], rows: Interval[], shim = 0): Placed {
  const { box, rank } = item;
  const [wide, tall] = [intervalOf(columns, item.columns), intervalOf(rows, item.rows)];
  const space = spaceIn(box, style, wide.size, tall.size, job);
  const whole = layOutWhole(box, space);
  if (box.style.position === "relative") whole.area = { width: wide.size, height: tall.size };
  const { margin } = frameOf(box.style, wide.size);
  const offset = (horizontal: boolean, free: number): number =>
    alignSelf(box.style, alignmentOf(box, style, horizontal), free, axisOf(style, horizontal));
  const x = wide.from + margin.left + offset(true, wide.size - whole.width - across(margin));
  const y = tall.from + margin.top + offset(false, tall.size - whole.height - down(margin)) +
    (baselineAskedBy(item, style) === "baseline" ? shim : -shim);
  const stretched = stretches(box, style, false) && box.kind !== "replaced" && box.style.maxHeight === "none";
  return { box, rank, x, y, margin, space, whole, span: item.rows.end - item.rows.start, stretched };
}

/** 10.6: in the first or last row that has items, that of those that share it, or else of the item at that end. */
function gridBaseline({ items, style }: Grid, placed: Placed[], which: Baseline): number | undefined {
  const keyOf = (item: GridItem): number[] => {
    const apart = baselineAskedBy(item, style) === which ? 0 : 1;
    const { rows, columns, rank } = item;
    return which === "baseline" ? [rows.start, apart, columns.start, rank] : [-rows.end, apart, -columns.end, -rank];
  };
  const keys = items.map(keyOf);
  const precedes = (a: number[], b: number[]): boolean => a.map((value, at) => value - b[at]).find((by) => by)! < 0;
  const chosen = placed[keys.reduce((best, key, index) => precedes(key, keys[best]) ? index : best, 0)];
  return chosen && chosen.y + baselineOf(chosen.whole, which);
}
