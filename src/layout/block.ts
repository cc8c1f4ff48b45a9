// A block formatting context (CSS 2.1, 9.4.1): blocks or lines, with the floats among them.
import type { BlockBox, LinesBox } from "../model/box_tree.ts";
import { isFloated } from "../model/computed_style.ts";
import { fillFlow } from "./block_flow.ts";
import { isOutOfFlow } from "./box.ts";
import { resumeFloats, type Spill, spillsOf } from "./floats.ts";
import { measureLines } from "./inline/measure.ts";
import { collapsed, sharesFlow } from "./margins.ts";
import { type Area, type Break, type Extents, type Filled, type Formatter, type Job, TOLERANCE } from "./space.ts";
import { contributions } from "./widths.ts";

/** Where floats go on, beside the rest. */
interface SpillBreak extends Break {
  spills: Spill[];
  /** Undefined where only the floats are left. */
  rest: Break | undefined;
}

export const block: Formatter<BlockBox | LinesBox> = {
  measure: (box, job) => box.kind === "lines" ? measureLines(box, job) : measureBlocks(box, job),
  layOut: fillContext,
};

function measureBlocks({ children }: BlockBox, job: Job): Extents {
  const extents = { min: 0, max: 0 };
  let [left, right] = [0, 0];
  for (const child of children) {
    if (isOutOfFlow(child)) continue;
    const { min, max } = contributions(child, job);
    const { float, clear } = child.style;
    if (clear === "left" || clear === "both") left = 0;
    if (clear === "right" || clear === "both") right = 0;
    extents.min = Math.max(extents.min, min);
    extents.max = Math.max(extents.max, min, max + (sharesFlow(child) ? 0 : left + right));
    if (!isFloated(child.style)) left = right = 0;
    else if (float === "left") left += Math.max(0, max);
    else right += Math.max(0, max);
  }
  return extents;
}

function fillContext(box: BlockBox | LinesBox, area: Area, from: Break | undefined): Filled | undefined {
  const spilled = from && "spills" in from ? from as SpillBreak : undefined;
  const resumed = spilled && resumeFloats(spilled.spills, area);
  const rest = spilled ? spilled.rest : from;
  const flow = { floats: resumed?.floats, x: 0, y: 0 };
  const flowed = spilled && !rest
    ? undefined
    : fillFlow(box, spilled ? { ...area, atTop: false } : area, flow, false, rest);
  if (!flowed && !resumed) return undefined;

  const filled: Filled = flowed ?? { children: [], height: 0, next: rest };
  const floats = flowed ? flowed.floats : flow.floats;
  if (resumed) filled.children.unshift(...resumed.fragments);
  // A margin alone never runs over to the next page.
  const end = Math.max(filled.height + (flowed ? collapsed(flowed.trailing) : 0), floats?.lowest ?? 0, 0);
  const content = Math.max(filled.height, floats?.lowestBorder ?? 0);
  filled.height = end > area.room + TOLERANCE ? Math.max(Math.min(content, end), area.room) : end;
  const spills = floats && spillsOf(floats);
  if (spills?.length) {
    const next: SpillBreak = { spills, rest: filled.next, forced: filled.next?.forced, page: filled.next?.page };
    filled.next = next;
  }
  return filled;
}
