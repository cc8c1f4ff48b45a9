import type { ColumnsBox } from "../../model/box_tree.ts";
import { block } from "../block.ts";
import type { Extents, Formatter, Job } from "../space.ts";
import { fillContainer } from "./fill.ts";
import { gapOf } from "./geometry.ts";
import { segmentsOf } from "./segments.ts";

export const columns: Formatter<ColumnsBox> = { measure, layOut: fillContainer };

/** As wide as its columns need for their content, or as a spanner does. A `column-width` lets it narrow to one. */
function measure(box: ColumnsBox, job: Job): Extents {
  const { columnCount, columnWidth } = box.style;
  const count = columnCount === "auto" ? 1 : columnCount;
  const inColumns = (width: number): number => count * width + (count - 1) * gapOf(box.style, 0);
  const extents = { min: 0, max: 0 };
  for (const { spans, box: content } of segmentsOf(box, job)) {
    let { min, max } = block.measure(content, job);
    if (!spans) {
      min = columnWidth === "auto" ? inColumns(min) : Math.min(min, columnWidth);
      max = inColumns(Math.max(max, columnWidth === "auto" ? 0 : columnWidth));
    }
    extents.min = Math.max(extents.min, min);
    extents.max = Math.max(extents.max, max);
  }
  return extents;
}
