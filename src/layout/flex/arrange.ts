// The flex layout algorithm (CSS Flexbox 1, 9).
import type { FlexBox } from "../../model/box_tree.ts";
import type { Style } from "../../model/computed_style.ts";
import type { BoxFragment } from "../../model/fragment.ts";
import type { Edges } from "../../model/frame.ts";
import { layOutWhole } from "../box.ts";
import {
  alignSelf,
  aroundBaseline,
  autoMargins,
  type Axis,
  axisOf,
  type Baseline,
  baselineOf,
  distribute,
  gapOf,
  selfAlignment,
  sharedBaseline,
} from "../items/alignment.ts";
import { type Arrangement, type Band, childrenOf, largest, type Placed, strayOf } from "../items/arrangement.ts";
import { across, clamp, down, sum } from "../sizing.ts";
import type { Area } from "../space.ts";
import { type FlexItem, flexItem, isRow } from "./item.ts";
import { collectLines, lengthOf, resolveFlexibleLengths } from "./lines.ts";

export type Bounds = Pick<Area, "job" | "width" | "height" | "definiteHeight" | "minHeight" | "maxHeight">;

interface Line {
  items: FlexItem[];
  /** On the cross axis. */
  start: number;
  size: number;
  /** How far the items that share a baseline reach above it, and below. */
  around: Record<Baseline, [above: number, below: number]>;
}

interface Flow {
  style: Style;
  main: Axis;
  cross: Axis;
  mainSize: number;
  mainGap: number;
  crossGap: number;
  lines: Line[];
}

export function arrangeFlex(box: FlexBox, bounds: Bounds): Arrangement {
  const { style } = box;
  const flow = flowOf(box, bounds);
  const { main, cross, lines } = flow;
  const row = main.horizontal;
  const crossSize = row ? usedHeight(thicknessOf(flow), bounds) : bounds.width;
  alignLines(flow, crossSize);
  const placed = lines.map((line) => placeItems(line, flow));
  const height = row ? crossSize : flow.mainSize;

  const content = { x: 0, y: 0, width: bounds.width, height };
  const strays = childrenOf(box.children).outOfFlow.map((child) => {
    const self = selfAlignment(child.box.style.alignSelf, style.alignItems);
    return row
      ? strayOf(child, content, [style.justifyContent, main], [self, cross])
      : strayOf(child, content, [self, cross], [style.justifyContent, main]);
  });

  const rows = lines.map(({ start, size }, index) => ({ top: start, bottom: start + size, items: placed[index] }));
  const lanes = row
    ? [fromTopLeft(rows, cross)]
    : placed.map((items) => fromTopLeft(items, main).map((item) => bandOf(item)));
  const first = lanes[0]?.[0]?.items;
  const last = lanes.at(-1)?.at(-1)?.items;
  return {
    lanes,
    gap: row ? flow.crossGap : flow.mainGap,
    strays,
    height,
    baseline: first && lineBaseline(first, "baseline", flow),
    lastBaseline: last && lineBaseline(last, "last baseline", flow),
  };
}

/** 9.2 to 9.4: lines of flexed items, each as thick as its items ask. */
export function flowOf({ style, children }: FlexBox, bounds: Bounds): Flow {
  const { job, width, height, definiteHeight, minHeight, maxHeight } = bounds;
  const row = isRow(style);
  const gaps = [gapOf(style.columnGap, width), gapOf(style.rowGap, definiteHeight)];
  const [mainGap, crossGap] = row ? gaps : gaps.reverse();
  const items = childrenOf(children).inFlow.map((child) =>
    flexItem(child, { style, job, width, height, definiteHeight })
  );
  const available = style.flexWrap === "nowrap" ? Infinity : row ? width : height ?? Math.max(minHeight, maxHeight);
  const collected = collectLines(items, available, mainGap);
  const mainSize = row ? width : usedHeight(largest(collected.map((line) => lengthOf(line, mainGap))), bounds);
  const lines = collected.map((items) => {
    resolveFlexibleLengths(items, mainSize, mainGap);
    for (const item of items) {
      item.space = row
        ? { ...item.space, forcedWidth: item.size }
        : { ...item.space, forcedHeight: item.size, indefinite: definiteHeight === undefined && !item.hasDefiniteBase };
    }
    return lineOf(items, row);
  });
  return {
    style,
    main: axisOf(style, row, style.flexDirection.endsWith("reverse")),
    cross: axisOf(style, !row, style.flexWrap === "wrap-reverse"),
    mainSize,
    mainGap,
    crossGap,
    lines,
  };
}

export function thicknessOf({ lines, crossGap }: Flow): number {
  return sum(lines.map(({ size }) => size)) + crossGap * Math.max(0, lines.length - 1);
}

function usedHeight(content: number, { height, minHeight, maxHeight }: Bounds): number {
  return height ?? clamp(content, { min: minHeight, max: maxHeight });
}

function lineOf(items: FlexItem[], row: boolean): Line {
  const around: Line["around"] = { "baseline": [-Infinity, -Infinity], "last baseline": [-Infinity, -Infinity] };
  let size = 0;
  for (const { box, space, alignment, frame: { margin } } of items) {
    const whole = layOutWhole(box, space);
    const which = sharedBaseline(box.style, alignment, !row);
    if (which) {
      const [above, below] = reachOf(whole, margin, which, row);
      around[which] = [Math.max(around[which][0], above), Math.max(around[which][1], below)];
      size = Math.max(size, sum(around[which]));
    } else size = Math.max(size, row ? whole.height + down(margin) : whole.width + across(margin));
  }
  return { items, start: 0, size, around };
}

/** Across a column, an item's left edge stands for its baseline. */
function reachOf(whole: BoxFragment, margin: Edges, which: Baseline, row: boolean): [number, number] {
  return row ? aroundBaseline(whole, margin, which) : [margin.left, whole.width + margin.right];
}

/** 9.4, steps 8 and 9, and 9.6, step 16. */
function alignLines(flow: Flow, crossSize: number): void {
  const { style: { alignContent, flexWrap }, lines, cross, crossGap } = flow;
  let free = crossSize - thicknessOf(flow);
  if (flexWrap === "nowrap" || free > 0 && (alignContent === "normal" || alignContent === "stretch")) {
    for (const line of lines) line.size += free / lines.length;
    free = 0;
  }
  const { lead, between } = distribute(alignContent, free, lines.length, cross);
  let at = lead;
  for (const line of fromTopLeft(lines, cross)) {
    line.start = at;
    at += line.size + crossGap + between;
  }
}

/** 9.5 and 9.6. */
function placeItems(line: Line, { style, main, cross, mainSize, mainGap }: Flow): Placed[] {
  const row = main.horizontal;
  const free = mainSize - lengthOf(line.items, mainGap);
  const autos = line.items.flatMap(({ box }) => autoMargins(box.style, row)).filter((isAuto) => isAuto).length;
  const autoMargin = autos > 0 ? Math.max(0, free) / autos : 0;
  const { lead, between } = distribute(style.justifyContent, autoMargin > 0 ? 0 : free, line.items.length, main);
  let at = lead;
  const placed = fromTopLeft(line.items, main).map((item): Placed => {
    const { box, rank, alignment, stretches, frame: { margin } } = item;
    const available = line.size - (row ? down(margin) : across(margin));
    const stretchedSize = clamp(available, item.crossLimits);
    const space = stretches ? { ...item.space, [row ? "forcedHeight" : "forcedWidth"]: stretchedSize } : item.space;
    const whole = layOutWhole(box, space);

    const [autoBefore, autoAfter] = autoMargins(box.style, row);
    const along = at + (autoBefore ? autoMargin : 0);
    at = along + item.size + item.margins + (autoAfter ? autoMargin : 0) + mainGap + between;

    const which = sharedBaseline(box.style, alignment, !row);
    const aside = line.start +
      (which
        ? baselineIn(line, which, cross) - reachOf(whole, margin, which, row)[0]
        : alignSelf(box.style, alignment, available - (row ? whole.height : whole.width), cross));
    const x = (row ? along : aside) + margin.left;
    const y = (row ? aside : along) + margin.top;
    const stretched = row && stretches && box.kind !== "replaced" && item.crossLimits.max === Infinity;
    return { box, rank, x, y, margin, space, whole, span: 1, stretched };
  });
  return fromTopLeft(placed, main);
}

/** First baselines gather at the line's cross-start edge, and last ones at the other. */
function baselineIn({ size, around }: Line, which: Baseline, { flexStart }: Axis): number {
  const [above, below] = around[which];
  return (which === "baseline") === (flexStart === 0) ? above : size - below;
}

function fromTopLeft<T>(inFlowOrder: T[], { flexStart }: Axis): T[] {
  return flexStart === 0 ? inFlowOrder : inFlowOrder.toReversed();
}

function bandOf(item: Placed): Band {
  return { top: item.y - item.margin.top, bottom: item.y + item.whole.height + item.margin.bottom, items: [item] };
}

/** 8.5: that of the items that share it, or else of the item at that end of the line. */
function lineBaseline(items: Placed[], which: Baseline, { style, main }: Flow): number {
  const shares = ({ box }: Placed): boolean =>
    sharedBaseline(box.style, selfAlignment(box.style.alignSelf, style.alignItems)) === which;
  const { y, whole } = items.find(shares) ??
    items.at((which === "baseline") === (main.start === main.flexStart) ? 0 : -1)!;
  return y + baselineOf(whole, which);
}
