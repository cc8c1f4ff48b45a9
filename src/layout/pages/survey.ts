// What a tree holds that must be known before its first page is filled.
import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import { type Box, type Inline, isBox, type SectionBox } from "../../model/box_tree.ts";

export interface Survey {
  kinds: Set<Inline["kind"]>;
  /** Those that stand on every page. */
  fixed: Box[];
  hasNotes: boolean;
}

/** Rows that are made on demand are like the first few. */
const ROWS_SEEN = 20;

export function survey(roots: Box[]): Survey {
  const found: Survey = { kinds: new Set(), fixed: [], hasNotes: false };
  let columnsDepth = 0;

  function visit(box: Inline, isTransformed: boolean): void {
    const { style } = box;
    found.kinds.add(box.kind);
    if (box.kind === "text") return;
    if (style.position === "fixed" && !isTransformed && isBox(box)) found.fixed.push(box);
    const within = isTransformed || style.transform.length > 0 || style.position === "fixed";
    if (box.kind === "columns" && ++columnsDepth > LIMITS.nestedColumns) {
      throw new Failure(`multi-column boxes are nested past the limit of ${LIMITS.nestedColumns} levels`);
    }
    if ("children" in box) { for (const child of box.children) visit(child, within); }
    if (box.kind === "columns") columnsDepth--;
    if ("marker" in box && box.marker) visit(box.marker, within);
    if ("sets" in box) { for (const [, value] of box.sets ?? []) if (typeof value !== "string") visit(value, true); }
    if (box.kind === "inline" && box.note) {
      found.hasNotes = true;
      visit(box.note, true);
    }
    if (box.kind !== "table") return;
    for (const caption of box.captions) visit(caption, within);
    for (const section of [box.head, ...box.bodies, box.foot]) if (section) visitSection(section, within);
  }

  function visitSection({ rows }: SectionBox, isTransformed: boolean): void {
    for (let at = 0; at < (Array.isArray(rows) ? rows.length : Math.min(rows.length, ROWS_SEEN)); at++) {
      const row = rows.at(at)!;
      for (const { box } of row.cells) visit(box, isTransformed);
    }
  }

  for (const root of roots) visit(root, false);
  return found;
}
