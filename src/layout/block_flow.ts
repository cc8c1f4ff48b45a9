// Stacks a block's children, and chooses where between them the page ends (CSS Fragmentation 3, 4.4).
import type { BlockBox, Box, LinesBox } from "../model/box_tree.ts";
import { isFloated } from "../model/computed_style.ts";
import type { Fragment } from "../model/fragment.ts";
import { type Cursor, placeChild } from "./block_child.ts";
import { isOutOfFlow, placeholder } from "./box.ts";
import { breakBetween, isInFlow, pageAt } from "./breaks.ts";
import { type Floats, type Flow, placeFloat } from "./floats.ts";
import { fillLines } from "./inline/lines.ts";
import { collapsed, NO_STRUT, type Strut } from "./margins.ts";
import { type Area, type Break, type Filled, TOLERANCE } from "./space.ts";

/** `height` ends above the margins that may collapse with the parent's own. */
export interface Flowed extends Filled {
  floats: Floats | undefined;
  trailing: Strut;
}

interface BlockBreak extends Break {
  child: number;
  /** Undefined where the child has yet to start. */
  inner?: Break;
}

/** A child that was placed, and the cursor after it. */
interface Step extends Cursor {
  fragment: Fragment;
  next?: Break;
}

/** `settled` says that the first children's top margins have been counted above the box. */
export function fillFlow(
  box: BlockBox | LinesBox,
  area: Area,
  flow: Flow,
  settled: boolean,
  from: Break | undefined,
): Flowed | undefined {
  if (box.kind === "lines") return fillLines(box, area, flow, from);
  const { children, style } = box;
  const { child: first = 0, inner, forced } = (from ?? {}) as Partial<BlockBreak>;
  const start: Cursor = {
    y: 0,
    strut: NO_STRUT,
    settled: from ? !forced || style.house : settled,
    held: false,
    atTop: area.atTop,
    floats: flow.floats,
  };
  const steps: Step[] = [];
  const stepAt = (index: number, room: number): Step | undefined =>
    take(
      children[index],
      box,
      room === area.room ? area : { ...area, room },
      flow,
      steps[index - first - 1] ?? start,
      index === first ? inner : undefined,
    );
  const end = (count: number, next?: BlockBreak): Flowed => flowedOf(steps.slice(0, count), start, next);

  let previous: Box | undefined;
  for (let index = first; index < children.length; index++) {
    const child = children[index];
    if (area.room < Infinity && previous && !isOutOfFlow(child)) {
      const verdict = breakBetween(previous, child, area.breaks);
      // The house leaves no page blank.
      if (verdict && verdict !== "avoid" && !(style.house && steps.at(-1)!.atTop)) {
        return end(steps.length, { child: index, forced: verdict, page: pageAt(child, "start") });
      }
    }
    const step = stepAt(index, area.room);
    if (!step) return breakBefore(index);
    steps.push(step);
    if (step.next) return end(steps.length, within(index, step.next));
    if (isInFlow(child)) previous = child;
  }
  return end(steps.length);

  /** Goes back from a child that does not fit to the last place where a break is welcome. */
  function breakBefore(failed: number): Flowed | undefined {
    let after = failed;
    for (let index = failed - 1; index >= first && !steps[index - first].atTop; index--) {
      if (isOutOfFlow(children[index])) continue;
      if (breakBetween(children[index], children[after], area.breaks) !== "avoid") {
        return end(index + 1 - first, { child: index + 1 });
      }
      const { fragment } = steps[index - first];
      const shorter = stepAt(index, fragment.y + ("height" in fragment ? fragment.height : 0) - 10 * TOLERANCE);
      // What ends with nothing but its own height left is no company for what follows.
      if (shorter?.next && (shorter.next as BlockBreak).inner) {
        steps[index - first] = shorter;
        return end(index + 1 - first, within(index, shorter.next));
      }
      after = index;
    }
    if (!area.atTop && !from) return undefined;
    return end(failed - first, failed === first ? from as BlockBreak : { child: failed });
  }
}

function within(child: number, inner: Break): BlockBreak {
  return { child, inner, forced: inner.forced, page: inner.page };
}

function take(
  child: Box,
  { style }: BlockBox,
  area: Area,
  flow: Flow,
  cursor: Cursor,
  from: Break | undefined,
): Step | undefined {
  const y = cursor.y + collapsed(cursor.strut);
  if (isOutOfFlow(child)) {
    const fragment = placeholder(child, { x: 0, y, width: area.width, height: 0 });
    if (style.direction === "rtl") fragment.alignX = "right";
    return { ...cursor, fragment };
  }
  const own = cursor.floats === flow.floats ? flow : { ...flow, floats: cursor.floats };
  if (!isFloated(child.style)) return placeChild(child, style, area, own, cursor, from);
  const placed = placeFloat(child, own, area, y, cursor.atTop);
  return placed && { ...cursor, ...placed, atTop: false };
}

function flowedOf(steps: Step[], start: Cursor, next: Break | undefined): Flowed {
  const { y, strut, held, floats } = steps.at(-1) ?? start;
  const flowed: Flowed = {
    children: steps.map((step) => step.fragment),
    height: held && !next ? y + collapsed(strut) : y,
    baseline: undefined,
    lastBaseline: undefined,
    next,
    floats,
    trailing: held || next ? NO_STRUT : strut,
  };
  for (const fragment of flowed.children) {
    if (fragment.kind !== "box" || isFloated(fragment.style)) continue;
    if (fragment.baseline !== undefined) flowed.baseline ??= fragment.y + fragment.baseline;
    if (fragment.lastBaseline !== undefined) flowed.lastBaseline = fragment.y + fragment.lastBaseline;
  }
  return flowed;
}
