// HTML 15.4: embedded content.
import type { Box, InlineBox } from "../model/box_tree.ts";
import { isAbsolute, isFloated, type Style } from "../model/computed_style.ts";
import { attribute, type Element, textWithin } from "../model/element.ts";
import type { Picture } from "../model/picture.ts";
import { containerBox } from "./containers.ts";
import { type Job, textRun } from "./job.ts";
import { containerOf, newTag, type Reading, textTag } from "./tags.ts";

/** The attribute that names each element's picture. */
const SOURCES: Record<string, string> = { img: "src", input: "src", object: "data", embed: "src", video: "poster" };
/** What only a browser can fill. In one, each keeps its room. */
const NOT_DRAWN = ["canvas", "iframe", "video", "audio", "embed", "math", "frameset"];
const EMPTY_FRAME: Picture = { width: 225, height: 112.5, draw: () => [] };

export function isEmbedded(element: Element): boolean {
  const { tagName } = element;
  if (tagName === "input") return attribute(element, "type")?.toLowerCase() === "image";
  return tagName === "img" || tagName === "svg" || tagName === "object" || NOT_DRAWN.includes(tagName);
}

/** Undefined where the element's own content stands in for it. */
export function embeddedBox(element: Element, style: Style, reading: Reading, job: Job): Box | InlineBox | undefined {
  const { tagName: name } = element;
  const url = sourceOf(element);
  const picture = url !== undefined || name === "svg" || name === "img" ? job.picture(element, url, style) : undefined;
  if (picture) return figureBox(element, picture, url ?? "an <svg>", style, reading, job);
  if (name === "object") return undefined;
  if (!NOT_DRAWN.includes(name)) return altBox(descriptionOf(element) ?? "", style, reading, job);
  job.warn(`<${name}> is not drawn`);
  if (style.house || name === "audio" || name === "math") return altBox("", style, reading, job);
  return { kind: "replaced", style: atomic(style), tag: undefined, picture: EMPTY_FRAME };
}

function sourceOf(element: Element): string | undefined {
  if (!Object.hasOwn(SOURCES, element.tagName)) return undefined;
  return attribute(element, SOURCES[element.tagName])?.trim() ||
    attribute(element, "srcset")?.match(/[^\s,]\S*[^\s,]/)?.[0];
}

function descriptionOf(element: Element): string | undefined {
  const fallback = element.tagName === "object" ? textWithin(element).trim() || undefined : undefined;
  return attribute(element, "alt") ?? attribute(element, "aria-label") ?? fallback;
}

function figureBox(element: Element, picture: Picture, name: string, style: Style, reading: Reading, job: Job): Box {
  const described = descriptionOf(element);
  const alt = described || picture.title;
  // Markdown has no way to leave `alt` out, so there an empty one says nothing.
  const isDecoration = reading.isArtifact || (described === "" && !style.house) ||
    attribute(element, "aria-hidden") === "true" || /^(presentation|none)$/.test(attribute(element, "role") ?? "");
  if (isDecoration) return { kind: "replaced", style: atomic(style), tag: undefined, picture };
  job.checkFigure(alt, name.startsWith("data:") ? "the inline data" : name);
  const tag = attribute(element, "role") === "math"
    ? newTag("Formula", textTag(reading, style, job), job, { alt })
    : newTag("Figure", reading.text ?? reading.paragraph ?? containerOf(reading), job, { alt });
  return { kind: "replaced", style: alignedLikeText(atomic(style)), tag, picture };
}

/** CSS Tables 3, 2.1: a replaced element cannot be a part of a table. */
export function atomic(style: Style): Style {
  return style.display.startsWith("table-") || style.display === "contents" ? { ...style, display: "inline" } : style;
}

/** In the house look a picture on a line of its own follows `text-align`. */
function alignedLikeText(style: Style): Style {
  const { house, display, textAlign, marginLeft, marginRight } = style;
  if (!house || display !== "block" || marginLeft || marginRight || isFloated(style) || isAbsolute(style)) return style;
  if (textAlign === "center") return { ...style, marginLeft: "auto", marginRight: "auto" };
  return textAlign === "right" ? { ...style, marginLeft: "auto" } : style;
}

/** A picture that is missing keeps a size that it was given, as in a browser, but not in the house look. */
function altBox(alt: string, own: Style, reading: Reading, job: Job): Box | InlineBox {
  const style: Style = own.house ? { ...atomic(own), fontStyle: "italic", width: "auto", height: "auto" } : atomic(own);
  const tag = alt ? textTag(reading, style, job) : undefined;
  const children = alt ? [textRun(alt, style, tag, job)] : [];
  const isSized = style.width !== "auto" && style.height !== "auto";
  if (style.display === "inline" && !isSized) return { kind: "inline", style, tag, children };
  const display = style.display.startsWith("inline") ? "inline-block" : "block";
  return containerBox({ style: { ...style, display }, tag }, children, job);
}
