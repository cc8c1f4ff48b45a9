// CSS Generated Content 3, and the functions that Generated Content for Paged Media adds to it.
import { quote } from "../base/failure.ts";
import type { Inline, PageFacts, Styled } from "../model/box_tree.ts";
import type { ContentPart, CssImage, Style } from "../model/computed_style.ts";
import type { Tag } from "../model/frame.ts";
import { deadLink, percentDecoded } from "../model/link_target.ts";
import type { CounterValues } from "./counters.ts";
import { type Job, type Part, sharedAnonymousStyle, textRun } from "./job.ts";
import { quoteMark } from "./quotes.ts";
import { type Reading, textTag } from "./tags.ts";
import { transformed } from "./white_space.ts";

/** An element as `content()`, `target-text()` and `target-counter()` see it. */
export interface Target {
  /** What is shown of its own children. */
  content?: Part[];
  counters: CounterValues;
  /** The text of its pseudo-elements. */
  before?: string;
  after?: string;
  marker?: string;
}

type Given<Kind> = Extract<ContentPart, { kind: Kind }>;

/** Between them they have every digit and letter that a page number could need. */
const SAMPLE_PAGES = [1, 1234567890, 1666];

/** The inline content that a `content` list makes. `facts` are known in a margin box, and nowhere else. */
export function contentOf(parts: ContentPart[], style: Style, reading: Reading, job: Job, facts?: PageFacts): Inline[] {
  const tag = (): Tag | undefined => textTag(reading, style, job);
  const text = (value: string): Inline[] => value ? [textRun(value, style, tag(), job)] : [];
  const paged = (value: (facts: PageFacts) => string): Inline[] =>
    facts
      ? text(value(facts))
      : [{ kind: "reference", style, tag: tag(), order: job.order++, text: (at) => transformed(value(at), style) }];

  return parts.flatMap((part): Inline[] => {
    switch (part.kind) {
      case "image":
        return imageOf(part.image, style);
      case "leader":
        job.texts.push(part.text);
        return [{ kind: "leader", text: part.text, style, tag: undefined, order: job.order++ }];
      case "element": {
        const box = facts?.named(runningName(part.name), part.which);
        if (!facts) job.warn(`element(${part.name}) is left out: it can stand only in a page's margin box`);
        return typeof box === "object" ? [box] : [];
      }
      case "string":
        return paged(({ named }) => String(named(part.name, part.which) ?? ""));
      case "counter":
        if (isPageCounter(part.name)) return paged(pageCounter(part, job));
        break;
    }
    if (!("target" in part) || part.target === undefined) return text(textOf(part, style, job));
    // Its target may come later. Until then it needs some text, or it would be taken for empty.
    const run = textRun("0", style, tag(), job);
    job.deferred.push(() => job.texts.push(run.text = transformed(targetText(part, job), run.style)));
    return [run];
  });
}

/** Running elements and named strings have names of their own, in one table. */
export function runningName(name: string): string {
  return `element(${name})`;
}

/** A picture from a sheet is decoration, and so an artifact. */
export function imageOf(image: CssImage, parent: Style): Inline[] {
  const picture = image.kind === "url" ? image.picture() : undefined;
  return picture ? [{ kind: "replaced", style: sharedAnonymousStyle(parent, "inline"), tag: undefined, picture }] : [];
}

function isPageCounter(name: string): boolean {
  return name === "page" || name === "pages";
}

function pageCounter({ name, style, target }: Given<"counter">, job: Job): (facts: PageFacts) => string {
  for (const page of SAMPLE_PAGES) job.texts.push(job.formats.format(page, style));
  const anchor = target === undefined || name === "pages" ? undefined : anchorOf(target, job) ?? "";
  return (facts) => {
    const value = name === "pages" ? facts.pages : anchor === undefined ? facts.page : facts.pageOf(anchor);
    return value === undefined ? "" : job.formats.format(value, style);
  };
}

function anchorOf(url: string, job: Job): string | undefined {
  if (!url.startsWith("#")) {
    job.warn(`a reference to ${quote(url)} is left empty: its target must be in this document, as #name`);
    return undefined;
  }
  const name = percentDecoded(url.slice(1)).toLowerCase();
  const anchor = job.anchors.find(name);
  if (anchor === undefined) job.warn(deadLink(name));
  return anchor;
}

function targetText(part: Given<"counter" | "target-text">, job: Job): string {
  const anchor = anchorOf(part.target!, job);
  if (anchor === undefined) return "";
  const target = job.targets.get(anchor);
  if (!target) {
    job.warn(`a reference to #${anchor} is left empty: that element is hidden, or was added by another call`);
    return "";
  }
  return part.kind === "counter" ? counterText(part, target.counters(part.name), job) : ownText(target, part.part);
}

function counterText({ style, separator }: Given<"counter">, values: number[], { formats }: Job): string {
  return (separator === undefined ? values.slice(-1) : values).map((value) => formats.format(value, style))
    .join(separator);
}

function ownText(target: Target, part: Given<"own-text" | "target-text">["part"]): string {
  if (part === "before" || part === "after" || part === "marker") return target[part] ?? "";
  const text = oneLine(target.content ?? []);
  return part === "first-letter" ? text.match(/^\p{P}*\P{M}\p{M}*/u)?.[0] ?? "" : text;
}

function textOf(part: ContentPart, style: Style, job: Job): string {
  if (part.kind === "text") return part.text;
  if (part.kind === "counter") return counterText(part, job.counters.valuesOf(part.name), job);
  if (part.kind !== "quote" || (!part.opens && job.quoteDepth === 0)) return "";
  const depth = part.opens ? job.quoteDepth++ : --job.quoteDepth;
  return part.shown ? quoteMark(style, depth, part.opens) : "";
}

/** The bookmark and the named strings of an element whose pseudo-elements have been made. */
export function setLabels(box: Styled, target: Target, job: Job): void {
  const { bookmarkLevel: level, bookmarkLabel, bookmarkState, stringSet, visibility } = box.style;
  const label = (parts: ContentPart[]): string =>
    parts.map((part) => {
      if (part.kind === "own-text") return ownText(target, part.part);
      if (part.kind === "text") return part.text;
      if (part.kind === "counter" && part.target === undefined && !isPageCounter(part.name)) {
        return counterText(part, target.counters(part.name), job);
      }
      job.warn("a bookmark-label or string-set takes only text, attr(), content() and counters other than the page's");
      return "";
    }).join("");
  const title = level === "none" || visibility !== "visible" ? "" : label(bookmarkLabel).replace(/\s+/g, " ").trim();
  if (title) box.bookmark = { level: level as number, title, ...bookmarkState === "closed" && { closed: true } };
  if (stringSet.length === 0) return;
  box.sets = stringSet.map(([name, parts]) => [name, label(parts)]);
  for (const [, text] of box.sets) job.texts.push(text as string);
}

/** Without the calls of footnotes. */
export function textIn(part: Part): string {
  if (part.kind === "text") return part.text;
  if (part.kind === "break") return "\n";
  if (part.kind === "replaced" && part.tag?.role === "Formula") return part.tag.details?.alt ?? "";
  if (!("children" in part) || (part.kind === "inline" && part.link && part.tag?.role === "Reference")) return "";
  const text = part.children.map(textIn).join("");
  return part.kind === "inline" ? text : ` ${text} `;
}

export function oneLine(parts: Part[]): string {
  return parts.map(textIn).join("").replace(/[ \t\n\f\r]+/g, " ").trim();
}
