// A line that no page can hold is broken within its inline blocks, so that none of their content is lost.
import type { Box } from "../../model/box_tree.ts";
import type { Fragment } from "../../model/fragment.ts";
import { layOut } from "../box.ts";
import { isInFlow } from "../breaks.ts";
import { resumeSpill, type Spill } from "../floats.ts";
import { type Area, type Space, TOLERANCE } from "../space.ts";
import type { Pen, SetLine } from "./next_line.ts";

/** Cuts the line's boxes at the end of the page, and gives what is left of them. Undefined where it cannot. */
export function cutTallLine(line: SetLine, area: Area, atTop: boolean): Spill[] | undefined {
  const { job, width, definiteHeight: height, pageHeight, breaks } = area;
  const space: Space = { job, width, height, fits: true, room: area.room - line.top, atTop, pageHeight, breaks };
  const spills: Spill[] = [];
  let fits = true;

  /** All that shares the line goes to its top, since its baseline is on a later page. */
  function raise(fragment: Fragment, x: number, y: number): Fragment[] {
    if (fragment.kind === "text") return [{ ...fragment, x, y: line.top + fragment.size }];
    if (fragment.kind !== "box") return [{ ...fragment, x, y }];
    if (fragment.box.kind === "inline") {
      const own = { ...fragment, x, y: line.top, children: [] };
      return [own, ...fragment.children.flatMap((child) => raise(child, x + child.x, y + child.y))];
    }
    const box = fragment.box as Box;
    if (!isInFlow(box)) return [fragment];
    if (fragment.height <= space.room + TOLERANCE) return [{ ...fragment, x, y: line.top }];
    const laid = layOut(box, space);
    fits &&= laid !== undefined;
    if (laid?.next) spills.push({ box, space, x, next: laid.next });
    return laid ? [{ ...laid.fragment, x, y: line.top }] : [];
  }

  const fragments = line.fragments.flatMap((fragment) => raise(fragment, fragment.x, fragment.y));
  if (!fits || spills.length === 0) return undefined;
  Object.assign(line, { fragments, bottom: area.room, baseline: undefined, after: { ...line.after, y: area.room } });
  return spills;
}

export function resumeTallLine(boxes: Spill[], pen: Pen, area: Area): { line: SetLine; spills: Spill[] | undefined } {
  const spills: Spill[] = [];
  const fragments = boxes.map((spill) => {
    const { fragment, next } = resumeSpill(spill, area);
    if (next) spills.push({ ...spill, next });
    return fragment;
  });
  const bottom = Math.max(...fragments.map(({ height }) => height));
  const line = { fragments, top: 0, bottom, baseline: undefined, floatsFit: true, after: { ...pen, y: bottom } };
  return { line, spills: spills.length ? spills : undefined };
}
