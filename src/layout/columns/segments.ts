// A multi-column container's content, parted at what spans all columns (CSS Multi-column 1, 6).
import type { BlockBox, Box, ColumnsBox } from "../../model/box_tree.ts";
import { anonymousStyle, type Style } from "../../model/computed_style.ts";
import { isInFlow } from "../breaks.ts";
import { sharesFlow } from "../margins.ts";
import type { Job } from "../space.ts";

/** Content for columns, or spanners that follow one another. */
export interface Segment {
  spans: boolean;
  box: BlockBox;
}

interface Run {
  spans: boolean;
  children: Box[];
}

export function segmentsOf(box: ColumnsBox, job: Job): Segment[] {
  return job.memo(box, "segments", () => {
    const style = anonymousStyle(box.style);
    return runsOf(box.children).map(({ spans, children }) => ({
      spans,
      box: { kind: "block", style, tag: box.tag, children },
    }));
  });
}

function runsOf(boxes: Box[]): Run[] {
  const runs: Run[] = [];
  for (const { spans, children } of boxes.flatMap(partsOf)) {
    if (runs.at(-1)?.spans === spans) runs.at(-1)!.children.push(...children);
    else runs.push({ spans, children });
  }
  return runs;
}

/** A spanner deep in the same formatting context parts the blocks around it. */
function partsOf(box: Box): Run[] {
  const spans = box.style.columnSpan === "all" && isInFlow(box);
  const isOpen = box.kind === "block" && sharesFlow(box) && box.style.transform.length === 0;
  const runs = isOpen ? runsOf(box.children) : [];
  if (!isOpen || !runs.some((run) => run.spans)) return [{ spans, children: [box] }];
  // The block itself starts and ends in columns, with its margins and borders.
  if (runs[0].spans) runs.unshift({ spans: false, children: [] });
  if (runs.at(-1)!.spans) runs.push({ spans: false, children: [] });
  return runs.map((run, index) => {
    if (run.spans) return run;
    const style = { ...box.style, ...index > 0 && NO_TOP, ...index < runs.length - 1 && NO_BOTTOM, ...OF_CONTENT };
    const start = index === 0 ? box : { kind: box.kind, tag: box.tag, link: box.link };
    return { spans: false, children: [{ ...start, style, children: run.children }] };
  });
}

const NO_TOP: Partial<Style> = { marginTop: 0, borderTopWidth: 0, paddingTop: 0, breakBefore: "auto" };
const NO_BOTTOM: Partial<Style> = { marginBottom: 0, borderBottomWidth: 0, paddingBottom: 0, breakAfter: "auto" };
const OF_CONTENT: Partial<Style> = { height: "auto", minHeight: "auto" };
