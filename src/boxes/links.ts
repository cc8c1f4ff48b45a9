// Links that lead elsewhere than they say: into another file of the document, or onto the web.
import { attribute, createElement, type Element, forEachElement, setAttribute, textWithin } from "../model/element.ts";
import type { FileLink } from "../model/file_link.ts";
import { type Anchors, nameAnchors } from "./anchors.ts";

/** A name means what it does in its file alone, though other files may have headings of the same name. */
export function followFileLinks(links: FileLink[], anchors: Anchors): void {
  const named = new Map<Element[], Map<string, Element>>();
  for (const { link, within, name } of links) {
    if (!named.has(within)) {
      const { names } = nameAnchors({ ...createElement("div"), childNodes: within }, new Set());
      named.set(within, new Map([...names].map(([element, own]) => [own, element])));
    }
    const target = name ? named.get(within)!.get(name) : within.find(showsSomething);
    if (target && !anchors.names.has(target)) anchors.names.set(target, anchors.add(name || "file"));
    setAttribute(link, "href", `#${(target ? anchors.names.get(target)! : name).replaceAll("%", "%25")}`);
  }
}

function showsSomething(element: Element): boolean {
  return element.tagName !== "style" && textWithin(element).trim() !== "";
}

export function resolveLinks(body: Element, base: string): void {
  forEachElement(body, (element) => {
    const href = element.tagName === "a" ? attribute(element, "href")?.trim() : undefined;
    if (href && !/^(#|www\.|[a-z][a-z\d+.-]*:)/i.test(href)) {
      setAttribute(element, "href", URL.parse(href, base)?.href ?? href);
    }
  });
}
