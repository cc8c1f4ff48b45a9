import type { Note } from "../model/blocks.ts";
import type { Tag } from "../model/frame.ts";
import type { TextStyle } from "../model/style.ts";
import type { Span } from "./atoms.ts";
import { labelled } from "./labelled.ts";
import { type CitedNote, type Job, scaled } from "./scope.ts";
import { prefixed, type Slice } from "./slice.ts";
import { LEADING, SMALLER, SPACING } from "./theme.ts";

/** The raised number in the text. The first citation of a note brings the note to its page. */
export function citationSpan(note: Note, style: TextStyle, parent: Tag, job: Job): Span {
  const isFirst = !job.notes.has(note);
  if (isFirst) {
    const tag = { role: "FENote", parent: undefined, details: { refers: [] } };
    job.notes.set(note, { number: job.earlierNotes + job.notes.size + 1, tag });
  }
  const cited = job.notes.get(note)!;
  // PDF/UA-2, 8.2.5.14: a note and its citations refer to each other.
  const anchor = job.newAnchor(`citation:${cited.number}`);
  cited.tag.details!.refers!.push(anchor);
  return {
    text: String(cited.number),
    style,
    tag: { role: "Reference", parent, details: { refers: [anchorOf(cited)] } },
    link: `#${anchorOf(cited)}`,
    anchor,
    note: isFirst ? noteSlices(note, cited, job) : undefined,
  };
}

function anchorOf({ number }: CitedNote): string {
  return `note:${number}`;
}

function noteSlices({ blocks }: Note, cited: CitedNote, job: Job): Slice[] {
  const { tag, number } = cited;
  const page = job.page();
  const style = scaled(page.style, SMALLER.note);
  const gap = SPACING.tightItem * style.size;
  const scope = { ...page, style, leading: LEADING.cell, height: page.height / 3, gap, parent: tag };
  const indent = (0.7 + 0.56 * String(number).length) * style.size;
  const label = { text: String(number), tag: { role: "Lbl", parent: tag }, color: job.accent };
  const [first, ...rest] = labelled(label, blocks, scope, indent);
  const anchored = prefixed(first, (out, x, y) => out.push({ kind: "anchor", x, y, tag, name: anchorOf(cited) }));
  return [{ ...anchored, before: gap }, ...rest];
}
