// Children of a grid that are positioned absolutely (CSS Grid 1, 9).
import type { GridLine, Style } from "../../model/computed_style.ts";
import type { Rect, Size } from "../../model/frame.ts";
import { type Axis, axisOf } from "../items/alignment.ts";
import { type Child, type Stray, strayOf } from "../items/arrangement.ts";
import { frameOf } from "../sizing.ts";
import type { Interval } from "./axis.ts";
import { alignmentOf } from "./item.ts";
import { isAuto, lineOf, placementOf } from "./lines.ts";
import type { Structure, TrackList } from "./structure.ts";

export interface SizedGrid extends Size {
  structure: Structure;
  rows: Interval[];
  columns: Interval[];
}

export function strayInGrid(child: Child, style: Style, grid: SizedGrid): Stray {
  const { box } = child;
  const own = box.style;
  const { structure, width, height } = grid;
  const [across, down] = [axisOf(style, true), axisOf(style, false)];
  const align = (rect: Rect, area?: Rect): Stray =>
    strayOf(child, rect, [alignmentOf(box, style, true), across], [alignmentOf(box, style, false), down], area);
  const contains = style.transform.length > 0 || style.position !== "static" && own.position === "absolute";
  if (!contains) return align({ x: 0, y: 0, width, height });

  const { padding } = frameOf(style, width);
  const wide: Edge = [-padding.left, width + padding.right];
  const tall: Edge = [-padding.top, height + padding.bottom];
  const x = between(own.gridColumnStart, own.gridColumnEnd, structure.columns, grid.columns, wide, across);
  const y = between(own.gridRowStart, own.gridRowEnd, structure.rows, grid.rows, tall, down);
  const area = { x: x.from, y: y.from, width: x.size, height: y.size };
  if ([own.gridColumnStart, own.gridColumnEnd, own.gridRowStart, own.gridRowEnd].every(isAuto)) return align(area);
  const row = grid.rows.findLastIndex(({ from }) => from <= area.y);
  return { ...align(area, area), band: row < 0 ? undefined : row };
}

/** Of the padding box: left and right, or top and bottom. */
type Edge = [number, number];

/** `auto`, and a line that the grid does not have, stand for the padding edge. */
function between(
  start: GridLine,
  end: GridLine,
  list: TrackList,
  tracks: Interval[],
  edge: Edge,
  axis: Axis,
): Interval {
  const placed = placementOf(start, end, list.explicit);
  let lines = [lineOf(start, "start", list.explicit), lineOf(end, "end", list.explicit)];
  if (placed.start !== undefined && !isAuto(start) && !isAuto(end)) lines = [placed.start, placed.start + placed.span];
  const [one, other] = lines.map((line, side) => {
    const index = line === undefined ? undefined : list.indexOf(line);
    if (index === undefined) return edge[side ^ axis.start];
    if (tracks.length === 0) return edge[axis.start];
    // A line has the width of the gap: an area starts after it and ends before it.
    const isEnd = side === 0 ? index === tracks.length : index > 0;
    const { from, size } = tracks[isEnd ? index - 1 : index];
    return from + (isEnd === (axis.start === 0) ? size : 0);
  });
  const size = Math.max(0, axis.start === 0 ? other - one : one - other);
  return { from: axis.start === 0 ? one : one - size, size };
}
