import type { Cell, LinesBox, RowBox, SectionBox } from "../model/box_tree.ts";
import type { Tag } from "../model/frame.ts";
import type { Job } from "./job.ts";

/**
 * Lets a section go on with rows of bare text, each like its last row. They need no elements and no cascade, and are
 * made only while they are used.
 */
export function continueRows(section: SectionBox, data: string[][], job: Job): void {
  const given = section.rows as RowBox[];
  const pattern = given.at(-1)!;
  const orders = pattern.cells.length + 1;
  const firstOrder = job.order;
  job.order += data.length * orders;
  for (const row of data) for (const text of row) job.texts.push(text);

  /** A row that is asked for twice must be the same element both times. */
  const cellTags: Tag[][] = [];
  const rowAt = (index: number): RowBox => {
    const order = firstOrder + index * orders;
    if (!cellTags[index]) {
      const parent = { role: "TR", parent: section.tag, order };
      cellTags[index] = pattern.cells.map((_, column) => ({ role: "TD", parent, order: order + 1 + column }));
    }
    const cells = pattern.cells.map(({ box: { style } }, column): Cell => {
      const text = data[index][column], tag = cellTags[index][column];
      const children: LinesBox["children"] = text ? [{ kind: "text", text, style, tag, order: tag.order }] : [];
      const box: Cell["box"] = text
        ? { kind: "lines", style, tag, children }
        : { kind: "block", style, tag, children: [] };
      return { box, column, columns: 1, rows: 1 };
    });
    return { kind: "row", style: pattern.style, tag: cellTags[index][0].parent, cells };
  };
  const length = given.length + data.length;
  section.isUniform = true;
  section.rows = {
    length,
    at(wanted): RowBox | undefined {
      const index = wanted < 0 ? wanted + length : wanted;
      return index < given.length ? given[index] : index < length ? rowAt(index - given.length) : undefined;
    },
  };
}
