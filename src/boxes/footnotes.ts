// CSS Generated Content for Paged Media, 2.
import { Failure } from "../base/failure.ts";
import type { Box, InlineBox } from "../model/box_tree.ts";
import type { ContentPart, Style } from "../model/computed_style.ts";
import type { Element } from "../model/element.ts";
import type { Tag } from "../model/frame.ts";
import { containerBox } from "./containers.ts";
import { contentOf, textIn } from "./generated.ts";
import { type Job, type Part, textRun } from "./job.ts";
import { outsideMarker } from "./marker.ts";
import { newTag, type Reading, textTag } from "./tags.ts";

/** A footnote, with what its first citation made of it. */
export interface Note {
  element: Element;
  cited?: { tag: Tag; anchor: string; call: string };
}

const DEEPEST = 10;
const NUMBER: ContentPart = { kind: "counter", name: "footnote", style: "decimal" };

/** The call of a footnote, in text of the style `around`. The first call brings the note to its page. */
export function footnoteCall(note: Note, style: Style, around: Style, reading: Reading, job: Job): InlineBox {
  const { element } = note;
  const isFirst = !note.cited;
  if (isFirst) job.counters.increment("footnote", 1);
  const anchor = note.cited?.anchor ?? job.anchors.add(`note:${job.earlierNotes + ++job.noteCount}`);
  // PDF/UA-2, 8.2.5.14: a note and its citations refer to each other.
  const tag = newTag("Reference", textTag(reading, around, job), job, { refers: [anchor] });
  const callStyle: Style = { ...job.cascade.pseudoStyleOf(element, "footnote-call", around)!, display: "inline" };
  const children = note.cited
    ? [textRun(note.cited.call, callStyle, tag, job)]
    : contentOf(partsOf(callStyle, [NUMBER]), callStyle, { container: tag, text: tag }, job);
  const text = children.map(textIn).join("");
  note.cited ??= { tag: newTag("FENote", undefined, job, { refers: [] }), anchor, call: text };
  const citation = job.anchors.add(anchor.replace("note", "citation"));
  note.cited.tag.details!.refers!.push(citation);
  job.styles.add(callStyle);
  const link = { target: `#${anchor}`, text };
  const box = isFirst ? noteBox(note, style, job) : undefined;
  return { kind: "inline", style: callStyle, tag, anchors: [citation], link, children, note: box };
}

function partsOf({ content }: Style, normal: ContentPart[]): ContentPart[] {
  return content === "normal" ? normal : content === "none" ? [] : content;
}

function noteBox({ element, cited }: Note, own: Style, job: Job): Box {
  const { tag, anchor } = cited!;
  const style: Style = { ...own, float: "none", display: "block", position: "static" };
  const markerStyle: Style = { ...job.cascade.pseudoStyleOf(element, "footnote-marker", own)!, display: "inline" };
  job.styles.add(style).add(markerStyle);
  const label = newTag("Lbl", tag, job);
  const parts = partsOf(markerStyle, [NUMBER, { kind: "text", text: ". " }]);
  const marker = contentOf(parts, markerStyle, { container: label, text: label }, job);
  // Only the house hangs it outside: a note in a list would inherit that position from the list.
  const hangs = style.house && markerStyle.listStylePosition === "outside";
  const children: Part[] = hangs ? [] : [{ kind: "inline", style: markerStyle, tag: label, children: marker }];
  if (++job.noteDepth > DEEPEST) throw new Failure(`footnotes cite one another past the limit of ${DEEPEST} levels`);
  job.counters.enter();
  job.addChildren(element, own, { container: tag }, job, children);
  job.counters.leave();
  job.noteDepth--;
  const name = job.anchors.names.get(element);
  const box = containerBox({ style, tag, anchors: name === undefined ? [anchor] : [anchor, name] }, children, job);
  return hangs ? Object.assign(box, { marker: outsideMarker(marker, markerStyle, label) }) : box;
}
