// A table's width, and its captions (CSS 2.1, 17.4 and 17.5.2).
import type { BlockBox, TableBox } from "../../model/box_tree.ts";
import { anonymousStyle, NOT_INHERITED, type Style } from "../../model/computed_style.ts";
import { layOut } from "../box.ts";
import { layOutFramed } from "../framed.ts";
import { across, clamp, edges, type Frame, framed, sum } from "../sizing.ts";
import type { Break, Extents, Job, Laid, Space } from "../space.ts";
import { contributions, widthsOf } from "../widths.ts";
import { tableFrame } from "./borders.ts";
import { BOUNDLESS, distribute, distributeFixed, wishedWidth } from "./column_widths.ts";
import { fillTable } from "./fill_table.ts";
import { houseWidths, shrinkage } from "./house_widths.ts";
import { type Column, isFixed, measureColumns, spacingOf } from "./measure_columns.ts";
import { checkTableLength } from "./page_limit.ts";

interface Measured {
  /** Those that take room. */
  columns: Column[];
  frame: Frame;
  /** All of the border box's width that is not the columns'. */
  around: number;
}

function measured(table: TableBox, base: number, job: Job): Measured {
  const all = measureColumns(table, job);
  const columns = all.filter(({ isMerged }) => !isMerged);
  const frame = tableFrame(table, all.length, base, job);
  return { columns, frame, around: frame.width + (columns.length && (columns.length + 1) * spacingOf(table)[0]) };
}

/** Of the border box, whatever `width` says. */
export function tableExtents(table: TableBox, job: Job): Extents {
  const { columns, around } = measured(table, 0, job);
  const captions = table.captions.reduce((most, caption) => Math.max(most, contributions(caption, job).min), 0);
  const min = Math.max(captions, around + sum(columns.map(({ min }) => min)));
  const wish = wishedWidth(columns);
  return {
    min,
    max: Math.max(min, around + (wish < BOUNDLESS && !table.style.house ? wish : sum(columns.map(({ max }) => max)))),
  };
}

export function tableContributions(table: TableBox, job: Job): Extents {
  const { min, max } = tableExtents(table, job);
  const widths = widthsOf(table, undefined, measured(table, 0, job).frame, job);
  const used = (width: number): number => Math.max(min, clamp(widths.preferred ?? width, widths));
  return { min: used(min), max: used(isFixed(table) && widths.preferred === undefined ? BOUNDLESS : max) };
}

export function layOutTable(table: TableBox, space: Space, from: Break | undefined): Laid | undefined {
  const { box, widths, width, frame } = table.style.house ? planHouse(table, space) : plan(table, space);
  if (table.captions.length) {
    const wrapper = space.job.memo(table, `wrapper ${width}`, () => wrapperOf(table, width));
    return layOut(wrapper, { ...space, forcedWidth: width }, from);
  }
  const laid = layOutFramed(box, frame, width, space, from, (area, inner) => fillTable(box, widths, area, inner));
  if (laid && box.style.borderCollapse === "collapse") laid.fragment.collapsed = true;
  return laid;
}

interface Plan {
  box: TableBox;
  frame: Frame;
  /** Of the border box, and of the columns. */
  width: number;
  widths: number[];
}

function plan(box: TableBox, space: Space): Plan {
  const { columns, frame, around } = measured(box, space.width, space.job);
  const available = space.available ?? space.width - across(frame.margin);
  const sizes = widthsOf(box, space.width, frame, space.job, available);
  const wanted = space.forcedWidth ??
    clamp(sizes.preferred ?? Math.min(available, around + wishedWidth(columns)), sizes);
  const width = Math.max(wanted, tableExtents(box, space.job).min);
  return { box, frame, width, widths: (isFixed(box) ? distributeFixed : distribute)(columns, width - around) };
}

function planHouse(table: TableBox, space: Space): Plan {
  const { job } = space;
  const { columns, frame, around } = measured(table, space.width, job);
  const available = space.available ?? space.width - across(frame.margin);
  const sizes = widthsOf(table, space.width, frame, job, available);
  const room = (space.forcedWidth ?? Math.min(available, clamp(sizes.preferred ?? available, sizes))) - around;
  return job.memo(table, `plan ${room}`, () => {
    // A table without rules overhangs by the padding of its cells, which shrinks with it.
    const overhang = Math.max(0, -Math.max(frame.margin.left, frame.margin.right));
    const factor = table.shrunk && columns.length
      ? shrinkage(columns, room - 2 * overhang, table.style.fontSize, job)
      : 1;
    const inset = overhang * (1 - factor);
    const scaled = columns.map((column) => ({ ...column, min: column.min * factor, max: column.max * factor }));
    const widths = houseWidths(scaled, room - 2 * inset, table.style.fontSize * factor, table.exactWidths);
    const own = inset ? framed(frame.margin, frame.border, edges(0, inset, 0, inset)) : frame;
    const width = sum(widths) + around + 2 * inset;
    const box = factor < 1 ? table.shrunk!(factor) : table;
    checkTableLength(box, columns.map(({ bulk }) => bulk * factor), widths, job.pageHeight);
    return { box, frame: own, width, widths };
  });
}

/** What applies to the table with its captions, and not to the grid within. */
const OF_THE_WRAPPER = [
  ...["position", "float", "clear", "top", "right", "bottom", "left", "zIndex", "opacity", "transform"],
  ...["transformOrigin", "verticalAlign", "clip", "breakBefore", "breakAfter", "breakInside", "mixBlendMode"],
  ...["marginTop", "marginRight", "marginBottom", "marginLeft"],
] as (keyof typeof NOT_INHERITED)[];

function wrapperOf(table: TableBox, width: number): BlockBox {
  const { style, tag, anchors, bookmark, link, sets, captions } = table;
  const taken = (from: Partial<Style>): Partial<Style> =>
    Object.fromEntries(OF_THE_WRAPPER.map((key) => [key, from[key]]));
  const own: Style = { ...style, ...taken(NOT_INHERITED), display: "table", minWidth: "auto", maxWidth: "none" };
  const grid: TableBox = {
    ...table,
    ...{ anchors: undefined, bookmark: undefined, link: undefined, sets: undefined, captions: [] },
    // A caption stays with its table.
    style: {
      ...own,
      width: "stretch",
      breakBefore: "avoid",
      breakAfter: "avoid",
      tableLayout: isFixed(table) ? "fixed" : "auto",
    },
  };
  if (style.house && table.shrunk) {
    grid.shrunk = (factor) => ({
      ...table.shrunk!(factor),
      ...{ style: grid.style, anchors: undefined, captions: [] },
    });
  }
  const at = (side: Style["captionSide"]): typeof captions =>
    captions.filter(({ style }) => style.captionSide === side);
  return {
    kind: "block",
    style: anonymousStyle(style, { ...taken(style), display: "flow-root", width }),
    ...{ tag, anchors, bookmark, link, sets },
    children: [...at("top"), grid, ...at("bottom")],
  };
}
