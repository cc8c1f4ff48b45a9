import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import type { TableBox } from "../../model/box_tree.ts";
import { resolve } from "../../model/computed_style.ts";

/**
 * Refuses a house table of uniform rows that cannot fit the page limit, before any row is placed. Each row has a
 * line, and each column enough lines for its `bulk` of text. A line holds an em more than its width, for the space
 * that hangs at its end.
 */
export function checkTableLength(table: TableBox, bulks: number[], widths: number[], pageHeight: number): void {
  const body = table.bodies.at(-1);
  if (!body?.isUniform) return;
  const { style } = body.rows.at(-1)!.cells[0].box, rows = body.rows.length;
  const lines = Math.max(rows, ...bulks.map((bulk, at) => bulk / (widths[at] + style.fontSize)));
  const padding = resolve(style.paddingTop, 0) + resolve(style.paddingBottom, 0);
  // The house sheet makes a cell one line high.
  const line = typeof style.height === "number" ? style.height : 0;
  const pages = Math.floor((lines * line + rows * padding) / pageHeight);
  if (pages <= LIMITS.pages) return;
  throw new Failure(
    `the table needs at least ${pages} pages, past the limit of ${LIMITS.pages} pages`,
    "use larger paper or smaller text, or make several files",
  );
}
