// A multi-column container's share of one page: rows of columns, with spanners between them.
import type { ColumnsBox } from "../../model/box_tree.ts";
import { anonymousStyle } from "../../model/computed_style.ts";
import type { RuleFragment } from "../../model/fragment.ts";
import { block } from "../block.ts";
import { breakBetween, pageAt } from "../breaks.ts";
import { plainFragment } from "../framed.ts";
import { type Area, type Break, type Filled, TOLERANCE } from "../space.ts";
import { type Geometry, geometryOf, LEAST_SIZE, rulesOf } from "./geometry.ts";
import { fillRow } from "./row.ts";
import { type Segment, segmentsOf } from "./segments.ts";

interface ColumnsBreak extends Break {
  segment: number;
  /** Undefined where the segment has yet to start. */
  inner?: Break;
}

/** A segment's share of the page. A spanner is one column. */
interface Strip {
  y: number;
  height: number;
  columns: Filled[];
  spans: boolean;
}

export function fillContainer(box: ColumnsBox, area: Area, from: Break | undefined): Filled | undefined {
  const segments = segmentsOf(box, area.job);
  const geometry = geometryOf(box.style, area.width);
  const { segment: first = 0, inner } = (from ?? {}) as Partial<ColumnsBreak>;
  const strips: Strip[] = [];
  const end = (next?: ColumnsBreak): Filled => ({ ...assemble(box, geometry, strips, area, !next), next });
  const verdictBefore = (index: number): ReturnType<typeof breakBetween> =>
    index > first && area.room < Infinity
      ? breakBetween(segments[index - 1].box, segments[index].box, area.breaks)
      : undefined;

  let y = 0;
  for (let index = first; index < segments.length; index++) {
    const segment = segments[index];
    const verdict = verdictBefore(index);
    if (verdict && verdict !== "avoid") {
      return end({ segment: index, forced: verdict, page: pageAt(segment.box, "start") });
    }
    const below = { ...area, room: area.room - y, atTop: area.atTop && y <= TOLERANCE };
    const balances = box.style.columnFill === "balance" || index < segments.length - 1;
    const laid = layOutSegment(segment, geometry, below, y, balances, index === first ? inner : undefined);
    if (!laid) {
      // A spanning heading stays with the columns under it.
      const takesLast = verdict === "avoid" && strips.at(-1)!.spans &&
        (strips.at(-1)!.y > TOLERANCE || !area.atTop && !from);
      if (takesLast) strips.pop();
      return strips.length > 0 ? end({ segment: first + strips.length }) : undefined;
    }
    const { columns, height, next } = laid;
    strips.push({ y, height, columns, spans: segment.spans });
    y += height;
    if (next) {
      const forced = next.forced === "column" && area.breaks === "page" ? undefined : next.forced;
      return end({ segment: index, inner: next, forced, page: next.page });
    }
  }
  return end();
}

function layOutSegment(
  { box, spans }: Segment,
  { count, width }: Geometry,
  area: Area,
  y: number,
  balances: boolean,
  from: Break | undefined,
): ReturnType<typeof fillRow> {
  const inner = { ...area, height: undefined, minHeight: 0, maxHeight: Infinity, consumed: 0 };
  if (spans) {
    const filled = block.layOut(box, inner, from);
    return filled && { columns: [filled], height: filled.height, next: filled.next };
  }
  const own = (area.height ?? area.maxHeight) - area.consumed - y;
  const overflows = own <= area.room + TOLERANCE;
  const room = Math.max(LEAST_SIZE, Math.min(own, area.room));
  const column = { ...inner, width, room, atTop: area.atTop || overflows };
  return fillRow(box, { area: column, count, overflows, balances, isPaged: area.room < Infinity }, from);
}

function assemble(box: ColumnsBox, geometry: Geometry, strips: Strip[], area: Area, closes: boolean): Filled {
  const filled: Filled = { children: [], height: 0 };
  const rules: RuleFragment[] = [];
  for (const strip of strips) {
    const { y, height, columns, spans } = strip;
    for (const [index, column] of columns.entries()) {
      for (const child of column.children) {
        child.x += spans ? 0 : geometry.xOf(index);
        child.y += y;
        filled.children.push(child);
      }
      if (column.baseline !== undefined) filled.baseline = Math.min(filled.baseline ?? Infinity, y + column.baseline);
      if (column.lastBaseline !== undefined) {
        filled.lastBaseline = Math.max(filled.lastBaseline ?? 0, y + column.lastBaseline);
      }
    }
    filled.height = y + height;
    // The last row's rules reach down as far as the container does.
    const rest = closes && strip === strips.at(-1) ? Math.min(area.room, (area.height ?? 0) - area.consumed) - y : 0;
    const withContent = columns.findLastIndex(({ children }) => children.length > 0) + 1;
    rules.push(...rulesOf(box.style, geometry, withContent, y, Math.max(height, rest)));
  }
  if (rules.length > 0) {
    // In a box of their own, which comes first, rules lie under the backgrounds of the content (4).
    const holder = { kind: "block" as const, style: anonymousStyle(box.style), tag: undefined, children: [] };
    filled.children.unshift(plainFragment(holder, area.width, filled.height, rules));
  }
  return filled;
}
