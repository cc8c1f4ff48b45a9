// CSS Display 3, 2: the boxes that an element makes.
import { quote } from "../base/failure.ts";
import type { Box, Inline, LinesBox, Styled } from "../model/box_tree.ts";
import type { Style } from "../model/computed_style.ts";
import { attribute, childElements, type Element, isElement, isText, parentOf, type Text } from "../model/element.ts";
import { deadLink, linkTarget } from "../model/link_target.ts";
import { spanIn, spansOf } from "../model/table_grid.ts";
import { containerBox, markOf } from "./containers.ts";
import { controlBox, controlStyle, isControl } from "./controls.ts";
import { fieldBox } from "./field_box.ts";
import { liftLegend } from "./fieldset.ts";
import { styleFirsts } from "./first_letter.ts";
import { footnoteCall } from "./footnotes.ts";
import { contentOf, oneLine, runningName, setLabels, type Target, textIn } from "./generated.ts";
import { type Job, type Part, sharedAnonymousStyle, textRun } from "./job.ts";
import { insideMarker, markerContent, outsideMarker } from "./marker.ts";
import { atomic, embeddedBox, isEmbedded } from "./replaced.ts";
import { withAnonymousTables } from "./table.ts";
import { ARTIFACT, endParagraph, type Reading, readingInLink, readingWithin, tagOf, textTag } from "./tags.ts";
import { isBlank } from "./white_space.ts";

const ONE_SLOT = { columns: 1, rows: 1 };
/** White space that collapsing would change. */
const OWN_SPACING = /[\t\n]| {2}/;

/** Adds what the element comes to: nothing, one part, or under `display: contents` its children's. */
export function addElement(element: Element, parent: Style, reading: Reading, job: Job, out: Part[]): void {
  const style = job.cascade.styleOf(element, parent);
  if (style.display === "none") return;
  job.styles.add(style);
  job.counters.apply(style, element);
  if (style.running !== undefined) return void out.push(runningMark(element, style, job));

  const cites = element.tagName === "span" ? attribute(element, "data-cite") : undefined;
  const cited = cites === undefined ? undefined : job.notes.get(cites);
  if (!cited && (style.float !== "footnote" || !parentOf(element))) return addBoxes(element, style, reading, job, out);
  if (reading.isArtifact) return job.warn("a footnote in a running element is left out");
  if (!cited) return void out.push(footnoteCall({ element }, style, style, reading, job));
  const ofNote = job.cascade.styleOf(cited.element, job.bodyStyle);
  if (ofNote.display !== "none") out.push(footnoteCall(cited, ofNote, parent, reading, job));
}

function runningMark(element: Element, style: Style, job: Job): Box {
  const parts: Part[] = [];
  addBoxes(element, { ...style, position: "static", running: undefined }, ARTIFACT, job, parts);
  const box = containerBox({ style: sharedAnonymousStyle(style, "block"), tag: undefined }, parts, job);
  return markOf({ style, tag: undefined, sets: [[runningName(style.running!), box]] });
}

function addBoxes(element: Element, style: Style, outer: Reading, job: Job, out: Part[]): void {
  const { tagName: name } = element;
  const { display } = style;
  if (name === "br") return void out.push({ kind: "break", style });
  if (name === "wbr") return void out.push({ kind: "text", text: "\u200b", style, tag: undefined, order: job.order++ });
  const isBlock = !display.startsWith("inline") && display !== "contents";
  if (isBlock) endParagraph(outer);

  const link = name === "a" && !outer.isArtifact ? linkOf(element, job) : undefined;
  const reading = link ? readingInLink(link.target, style, outer, job) : readingWithin(element, style, outer, job);
  const own: Styled = { style: job.reduced.get(element) ?? style, tag: tagOf(reading) };
  if (link) own.link = link;
  const anchor = outer.isArtifact ? undefined : job.anchors.names.get(element);
  const isLabelled = !outer.isArtifact && (style.bookmarkLevel !== "none" || style.stringSet.length > 0);
  const target: Target | undefined = anchor !== undefined || isLabelled
    ? { counters: job.counters.snapshot() }
    : undefined;
  if (anchor !== undefined) {
    own.anchors = [anchor];
    job.targets.set(anchor, target!);
  }

  const whole = wholeBox(element, style, reading, job);
  if (whole) {
    if (isLabelled) setLabels(own, target!, job);
    out.push({ ...whole, ...own, style: whole.style, tag: whole.tag } as Inline);
  } else {
    const children: Part[] = [];
    job.counters.enter();
    job.counters.startList(element, style);
    const marker = display === "list-item" ? addMarker(element, style, reading, job, children, target) : undefined;
    addChildren(element, style, reading, job, children, target);
    job.counters.leave();
    if (link) link.text = oneLine(children) || link.text;
    if (isLabelled) setLabels(own, target!, job);
    if (display === "contents") addContents(own, children, out);
    else out.push(partOf(own, children, job, element, marker));
  }
  if (isBlock) endParagraph(outer);
}

/** The box of an element that does not show its children. */
function wholeBox(element: Element, style: Style, reading: Reading, job: Job): Inline & Styled | undefined {
  if (isEmbedded(element)) return embeddedBox(element, style, reading, job);
  if (isControl(element)) {
    const look = controlStyle(style);
    return fieldBox(element, look, reading, job) ?? controlBox(element, look, reading, job);
  }
  // CSS Generated Content 3, 1: a lone picture replaces an element.
  const only = typeof style.content === "object" && style.content.length === 1 ? style.content[0] : undefined;
  const picture = only?.kind === "image" && only.image.kind === "url" ? only.image.picture() : undefined;
  return picture && { kind: "replaced", style: atomic(style), tag: undefined, picture };
}

function linkOf(element: Element, job: Job): Styled["link"] {
  const href = attribute(element, "href");
  // Templates are full of `href="#"`, which leads nowhere in particular.
  if (!href?.trim() || href === "#") return undefined;
  let target = linkTarget(href);
  if (!target) return void job.warn(`the link to ${quote(href)} is left as plain text: its scheme is not safe`);
  if (target.startsWith("#")) {
    const anchor = job.anchors.find(target.slice(1));
    if (anchor === undefined) job.warn(deadLink(target.slice(1)));
    else target = `#${anchor}`;
  }
  const alt = childElements(element, "img").map((image) => attribute(image, "alt")).find(Boolean);
  return { target, text: alt ?? target };
}

/** An inside marker goes among the children; an outside one is returned. */
function addMarker(
  element: Element,
  item: Style,
  reading: Reading,
  job: Job,
  out: Part[],
  target?: Target,
): LinesBox | undefined {
  const style = job.cascade.pseudoStyleOf(element, "marker", item)!;
  job.styles.add(style);
  const children = markerContent(item, style, reading.container, job);
  if (children.length === 0) return undefined;
  if (target) target.marker = children.map(textIn).join("");
  if (item.listStylePosition === "outside") return outsideMarker(children, style, reading.container);
  const marker = insideMarker(children, style, reading.container);
  job.insideMarkers.add(marker);
  out.push(marker);
}

/** Adds what is within an element, from its `::before` to its `::after`. */
export function addChildren(
  element: Element,
  style: Style,
  reading: Reading,
  job: Job,
  out: Part[],
  target?: Target,
): void {
  const isClosed = element.tagName === "details" && attribute(element, "open") === undefined;
  addPseudo(element, "before", style, reading, job, out, target);
  const start = out.length;
  for (const child of element.childNodes) {
    if (isElement(child)) addElement(child, style, reading, job, out);
    else if (isText(child) && !isClosed) addText(child, style, reading, job, out);
  }
  if (target) target.content = out.slice(start);
  addPseudo(element, "after", style, reading, job, out, target);
}

function addText({ value, filled }: Text, style: Style, reading: Reading, job: Job, out: Part[]): void {
  let done = 0;
  const addUpTo = (end: number): void => {
    const text = value.slice(done, end);
    // Space between blocks comes to nothing, and must not open a paragraph.
    const tag = isBlank(text) ? reading.text ?? reading.paragraph : textTag(reading, style, job);
    if (text) out.push(textRun(text, style, tag, job));
    done = end;
  };
  for (const [start, end] of filled ?? []) {
    if (!OWN_SPACING.test(value.slice(start, end))) continue;
    addUpTo(start);
    addUpTo(end);
    Object.assign(out.at(-1)!, { literal: true });
  }
  addUpTo(value.length);
}

function addPseudo(
  element: Element,
  which: "before" | "after",
  parent: Style,
  reading: Reading,
  job: Job,
  out: Part[],
  target: Target | undefined,
): void {
  const style = job.cascade.pseudoStyleOf(element, which, parent);
  if (!style || style.display === "none" || typeof style.content === "string") return;
  job.styles.add(style);
  job.counters.apply(style);
  const marks = style.display === "list-item"
    ? markerContent(style, sharedAnonymousStyle(style, "inline"), undefined, job)
    : [];
  const isInside = marks.length > 0 && style.listStylePosition === "inside";
  const children = contentOf(style.content, style, reading, job);
  if (target) target[which] = children.map(textIn).join("");
  if (isInside) children.unshift(insideMarker(marks, style, undefined));
  const own = { style, tag: tagOf(reading) };
  if (style.display === "contents") return addContents(own, children, out);
  out.push(
    partOf(
      own,
      children,
      job,
      undefined,
      marks.length && !isInside ? outsideMarker(marks, style, undefined) : undefined,
    ),
  );
}

/** Text under `display: contents` still inherits from its element. */
function addContents(own: Styled, children: Part[], out: Part[]): void {
  if (own.anchors || own.bookmark || own.sets) out.push(markOf(own));
  const style = sharedAnonymousStyle(own.style, "inline");
  for (const child of children) {
    const needsBox = child.kind === "reference" || (child.kind === "text" && !isBlank(child.text));
    out.push(needsBox ? { kind: "inline", style, tag: own.tag, link: own.link, children: [child] } : child);
  }
}

function partOf(own: Styled, children: Part[], job: Job, element?: Element, marker?: LinesBox): Part {
  const { style } = own;
  const { display } = style;
  if (display === "inline") return { kind: "inline", ...own, children: withAnonymousTables(children, own, job) };
  const name = element?.tagName;
  if (display.startsWith("table-") && display !== "table-cell" && display !== "table-caption") {
    return {
      kind: "part",
      ...own,
      children,
      span: name === "col" || name === "colgroup" ? spanIn(element!, "span") : 1,
    };
  }
  const box = containerBox(own, children, job);
  if (element) styleFirsts(element, box, job);
  if (name === "fieldset" && childElements(element!)[0]?.tagName === "legend") liftLegend(element!, box, job);
  if (marker) Object.assign(box, { marker });
  if (box.kind === "table" && element) job.onTable(element, box);
  if (display !== "table-cell") return box;
  const { columns, rows } = name === "td" || name === "th" ? spansOf(element!) : ONE_SLOT;
  return { kind: "cell", style, box, columns, rows };
}
