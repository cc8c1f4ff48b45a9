// The structure tree, made in source order, and nested only as ISO/TS 32005 allows whatever the markup does.
import type { Style } from "../model/computed_style.ts";
import { attribute, childElements, type Element, isBlankNode, parentOf } from "../model/element.ts";
import type { Tag, TagDetails } from "../model/frame.ts";
import { HEADING } from "./anchors.ts";
import type { Job } from "./job.ts";

/** Where in the structure tree an element's content goes. */
export interface Reading {
  /** It takes paragraphs, lists and tables. Undefined for the document. */
  container: Tag | undefined;
  /** It takes text. Where there is none, loose text is given a paragraph. */
  text?: Tag;
  /** The paragraph of the loose text that is being read. A block ends it. */
  paragraph?: Tag;
  /** The list, the contents, or the part of a table that is open. */
  open?: Tag;
  /** What stands in a list but is no item belongs to the item before it. */
  lastItem?: Tag;
  /** It is drawn in the margins of pages, and is no content. */
  isArtifact?: boolean;
}

export const ARTIFACT: Reading = { container: undefined, isArtifact: true };

/** More than any call counts. */
const AFTER_ALL = 2 ** 31;
const SECTIONS: Record<string, string> = { thead: "THead", tbody: "TBody", tfoot: "TFoot" };

export function newTag(role: string, parent: Tag | undefined, job: Job, details?: TagDetails): Tag {
  return details ? { role, parent, order: job.order++, details } : { role, parent, order: job.order++ };
}

/** The element for text that is read now. */
export function textTag(reading: Reading, style: Style, job: Job): Tag | undefined {
  if (reading.isArtifact) return undefined;
  return reading.text ?? (reading.paragraph ??= newTag("P", containerOf(reading), job, languageOf(style, job)));
}

export function containerOf(reading: Reading): Tag | undefined {
  return reading.lastItem ?? reading.container;
}

/** The element that a box with this reading is, or lies in. */
export function tagOf(reading: Reading): Tag | undefined {
  return reading.text ?? reading.open ?? reading.container;
}

export function endParagraph(reading: Reading): void {
  if (reading.paragraph) reading.paragraph = undefined;
}

function languageOf({ language }: Style, job: Job): TagDetails | undefined {
  const isOwn = language && language.toLowerCase() !== job.language?.toLowerCase();
  return isOwn && /^[a-z]{2,3}(-[a-z\d]{2,8})*$/i.test(language) ? { language } : undefined;
}

/** The reading of an element's content: `outer` itself where the element means nothing to a reader. */
export function readingWithin(element: Element, style: Style, outer: Reading, job: Job): Reading {
  if (outer.isArtifact) return outer;
  const { tagName: name } = element;
  const { display } = style;
  const container = containerOf(outer);
  const within = outer.open?.role;
  const add = (role: string, parent = container): Tag => newTag(role, parent, job, languageOf(style, job));

  if (name === "td" || name === "th") {
    if (within !== "TR" || display !== "table-cell") return outer;
    const cell = add(name === "th" || outer.open!.parent!.role === "THead" ? "TH" : "TD", outer.open);
    if (cell.role === "TH") cell.details = { ...cell.details, scope: scopeOf(element) };
    return { container: cell, text: cell };
  }
  if (name === "tr") {
    const fits = display === "table-row" && Object.values(SECTIONS).includes(within!);
    return fits ? { container, open: add("TR", outer.open) } : outer;
  }
  if (Object.hasOwn(SECTIONS, name)) {
    return within === "Table" && display.endsWith("-group")
      ? { container, open: add(sectionRole(element), outer.open) }
      : outer;
  }
  if (name === "table") {
    const isData = display.endsWith("table") && !/^(presentation|none)$/.test(attribute(element, "role") ?? "");
    return isData ? { container, open: add("Table") } : { container, text: undefined };
  }
  if (name === "caption" || name === "figcaption") {
    const fits = within === (name === "caption" ? "Table" : "Sect") &&
      childElements(parentOf(element)!, name)[0] === element;
    const caption = fits ? add("Caption", outer.open) : add("P");
    // PDF/UA-2, 8.2.5.27: it is read before all that it describes, or after.
    const leads = name === "caption" || parentOf(element)!.childNodes.find((node) => !isBlankNode(node)) === element;
    if (fits) caption.order = outer.open!.order + (leads ? 0.5 : AFTER_ALL);
    return { container: fits ? caption : container, text: caption };
  }
  if (display === "list-item" || (name === "li" && within === "L")) {
    const item = add("LI", within === "L" ? outer.open : add("L"));
    // Its label is read first, and is made later.
    job.order++;
    const body = newTag("LBody", item, job);
    if (within === "L") outer.lastItem = body;
    return { container: body, text: HEADING.test(name) ? add(name.toUpperCase(), body) : undefined };
  }
  if (name === "p" || HEADING.test(name)) return { container, text: add(name.toUpperCase()) };
  if (name === "pre") return { container, text: add("Code", add("P")) };
  if (name === "blockquote") return { container: add("BlockQuote") };
  if (name === "ul" || name === "ol" || name === "menu") return { container, open: add("L") };
  if (name === "figure" && childElements(element, "figcaption").length > 0) {
    const figure = add("Sect");
    return { container: figure, open: figure };
  }
  if (name === "nav" && attribute(element, "role") === "doc-toc" && element.childNodes.every(isEntry)) {
    return { container, open: add("TOC") };
  }
  if (attribute(element, "lang") !== undefined && display === "inline" && languageOf(style, job)) {
    return { container, text: add("Span", textTag(outer, job.bodyStyle, job)) };
  }
  return outer;
}

/** The reading within a link to `target`. */
export function readingInLink(target: string, style: Style, outer: Reading, job: Job): Reading {
  const parent = outer.open?.role === "TOC"
    ? newTag("Reference", newTag("TOCI", outer.open, job, { refers: [target.slice(1)] }), job)
    : textTag(outer, style, job);
  return { container: containerOf(outer), text: newTag("Link", parent?.role === "Link" ? parent.parent : parent, job) };
}

function isEntry(node: Element["childNodes"][number]): boolean {
  return "tagName" in node && node.tagName === "a" && attribute(node, "href")?.startsWith("#") === true;
}

/** A table has one header, which is read first, and one footer. */
function sectionRole(section: Element): string {
  const first = parentOf(section)!.childNodes.find((node) => "tagName" in node && node.tagName === section.tagName);
  return first === section ? SECTIONS[section.tagName] : "TBody";
}

function scopeOf(cell: Element): "Row" | "Column" {
  const given = attribute(cell, "scope")?.toLowerCase();
  if (given?.startsWith("row")) return "Row";
  const row = parentOf(cell)!;
  const headsColumn = given?.startsWith("col") || parentOf(row)!.tagName === "thead" ||
    (parentOf(row)!.tagName === "tbody" && !row.childNodes.some((node) => "tagName" in node && node.tagName === "td"));
  return headsColumn ? "Column" : "Row";
}
