// A grid's tracks and the areas of its items, before anything has a size.
import type { GridBox } from "../../model/box_tree.ts";
import type { TrackSize } from "../../model/computed_style.ts";
import { gapOf } from "../items/alignment.ts";
import { type Child, childrenOf, largest } from "../items/arrangement.ts";
import { type ExplicitGrid, explicitGrid, type Extent } from "./explicit.ts";
import { type Placement, placementOf } from "./lines.ts";
import { placeAutomatically } from "./placement.ts";

/** Tracks from `start` up to `end`. */
export interface Range {
  start: number;
  end: number;
}

export interface GridItem extends Child {
  rows: Range;
  columns: Range;
}

/** One axis of the implicit grid. The empty tracks of `auto-fit` are left out of it. */
export interface TrackList {
  sizes: TrackSize[];
  explicit: ExplicitGrid;
  /** Where a line, as the explicit grid counts them, is among `sizes`; undefined outside the grid. */
  indexOf(line: number): number | undefined;
}

export interface Structure {
  items: GridItem[];
  rows: TrackList;
  columns: TrackList;
}

export function structureOf({ style, children }: GridBox, across: Extent, down: Extent): Structure {
  const areas = style.gridTemplateAreas;
  const byColumn = (areas[0] ?? []).map((_, column) => areas.map((row) => row[column]));
  const explicitRows = explicitGrid(style.gridTemplateRows, areas, down, gapOf(style.rowGap, down.size));
  const explicitColumns = explicitGrid(
    style.gridTemplateColumns,
    byColumn,
    across,
    gapOf(style.columnGap, across.size),
  );
  const { inFlow } = childrenOf(children);
  const styles = inFlow.map(({ box }) => box.style);
  const inRows = styles.map((own) => placementOf(own.gridRowStart, own.gridRowEnd, explicitRows));
  const inColumns = styles.map((own) => placementOf(own.gridColumnStart, own.gridColumnEnd, explicitColumns));
  const [rowsBefore, columnsBefore] = [countFromFirst(inRows), countFromFirst(inColumns)];

  const dense = style.gridAutoFlow.endsWith("dense");
  if (style.gridAutoFlow.startsWith("row")) {
    const slots = inRows.map((row, index) => ({ row, column: inColumns[index] }));
    placeAutomatically(slots, columnsBefore + explicitColumns.count, dense);
  } else {
    const slots = inColumns.map((row, index) => ({ row, column: inRows[index] }));
    placeAutomatically(slots, rowsBefore + explicitRows.count, dense);
  }

  const [rows, rowRanges] = trackList(explicitRows, style.gridAutoRows, rowsBefore, inRows);
  const [columns, columnRanges] = trackList(explicitColumns, style.gridAutoColumns, columnsBefore, inColumns);
  const items = inFlow.map((child, index) => ({ ...child, rows: rowRanges[index], columns: columnRanges[index] }));
  return { items, rows, columns };
}

/** Renumbers lines from the implicit grid's first, and returns how many tracks lie before the explicit grid. */
function countFromFirst(placements: Placement[]): number {
  const before = largest(placements.map(({ start = 0 }) => -start));
  for (const placement of placements) if (placement.start !== undefined) placement.start += before;
  return before;
}

function trackList(
  explicit: ExplicitGrid,
  auto: TrackSize[],
  before: number,
  placed: Placement[],
): [TrackList, Range[]] {
  const count = largest(placed.map(({ start, span }) => start! + span), before + explicit.count);
  const isUsed = new Uint8Array(count);
  for (const { start, span } of placed) isUsed.fill(1, start, start! + span);
  const sizes: TrackSize[] = [];
  const indices = [0];
  for (let track = -before; track < count - before; track++) {
    const collapses = track >= explicit.collapsible[0] && track < explicit.collapsible[1] && !isUsed[track + before];
    // 7.6: the pattern of implicit sizes runs outwards from the template, both ways.
    const implicit = auto.at((track < 0 ? track : track - explicit.sizes.length) % auto.length)!;
    if (!collapses) sizes.push(explicit.sizes[track] ?? implicit);
    indices.push(sizes.length);
  }
  const ranges = placed.map(({ start, span }) => ({ start: indices[start!], end: indices[start! + span] }));
  return [{ sizes, explicit, indexOf: (line) => indices[line + before] }, ranges];
}
