// Hands each kind of box to the code that lays it out or measures it. That code comes back here through its job.
import type { Box } from "../model/box_tree.ts";
import { fillFlow } from "./block_flow.ts";
import { formatterOf } from "./box.ts";
import { layOutFramed, plainFragment } from "./framed.ts";
import { layOutReplaced, naturalWidth, replacedContributions } from "./replaced.ts";
import { type Frame, frameOf } from "./sizing.ts";
import type { Break, ByKind, Extents, Job, Laid, Space } from "./space.ts";
import { layOutTable, tableContributions, tableExtents } from "./table/mod.ts";
import { both, containerContributions, plus, usedWidth } from "./widths.ts";

export const BY_KIND: ByKind = { layOut, fillFlow, contentExtents, borderContributions };

function layOut(box: Box, space: Space, from?: Break): Laid | undefined {
  if (box.kind === "table") return layOutTable(box, space, from);
  if (box.kind === "mark") return { fragment: plainFragment(box, 0, 0) };
  const frame = frameOf(box.style, space.width);
  if (box.kind === "replaced") return layOutReplaced(box, frame, space);
  const formatter = formatterOf(box, space.job);
  const width = usedWidth(box, frame, space);
  return layOutFramed(box, frame, width, space, from, (area, inner) => formatter.layOut(box, area, inner));
}

function contentExtents(box: Box, job: Job): Extents {
  if (box.kind === "mark") return { min: 0, max: 0 };
  if (box.kind === "replaced") return both(naturalWidth(box));
  if (box.kind === "table") return plus(tableExtents(box, job), -frameOf(box.style, 0).width);
  return job.memo(box, "extents", () => formatterOf(box, job).measure(box, job));
}

function borderContributions(box: Box, frame: Frame, job: Job): Extents {
  if (box.kind === "table") return tableContributions(box, job);
  return box.kind === "replaced" ? replacedContributions(box, frame, job) : containerContributions(box, frame, job);
}
