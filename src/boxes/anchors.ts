import { attribute, type Element, forEachElement, isElement, type Node, textWithin } from "../model/element.ts";
import { slugOf } from "../model/link_target.ts";

/** The names by which links lead into one call's content. */
export interface Anchors {
  /** All that this call adds. */
  made: Set<string>;
  names: Map<Element, string>;
  /** A name that no other anchor in the document has. */
  add(wanted: string): string;
  /** The anchor that `#name` means here; undefined where there is none so far. */
  find(name: string): string | undefined;
}

export const HEADING = /^h[1-6]$/;

/** Names every element that has an `id`, and every other heading after its text. `taken` are those of earlier calls. */
export function nameAnchors(root: Element, taken: Set<string>): Anchors {
  const made = new Set<string>();
  const add = anchorNamer(taken, made);
  const names = new Map<Element, string>();
  /** An `id` that an earlier call has used too gets another name, and the links of this call follow it. */
  const ids = new Map<string, string>();
  const headings: Element[] = [];
  forEachElement(root, (element) => {
    const id = (attribute(element, "id") ?? (element.tagName === "a" ? attribute(element, "name") : ""))?.toLowerCase();
    if (id && !ids.has(id)) names.set(element, ids.set(id, add(id)).get(id)!);
    else if (HEADING.test(element.tagName)) headings.push(element);
  });
  for (const heading of headings) names.set(heading, add(slugOf(titleOf(heading))));
  return { made, names, add, find: (name) => ids.get(name) ?? (made.has(name) || taken.has(name) ? name : undefined) };
}

/** An element's text on one line, with its formulas as their TeX. */
export function titleOf(element: Element): string {
  const textOf = (node: Node): string => {
    if (!isElement(node) || node.tagName === "br") return textWithin(node);
    return (attribute(node, "role") === "math" && attribute(node, "alt")) || node.childNodes.map(textOf).join("");
  };
  return textOf(element).replace(/[ \t\n\f\r]+/g, " ").trim();
}

/** Hands out names that are neither `taken` nor already `made`, and adds them to those. */
function anchorNamer(taken: Set<string>, made: Set<string>): (wanted: string) => string {
  const repeats = new Map<string, number>();
  return (wanted) => {
    let name = wanted;
    while (taken.has(name) || made.has(name)) {
      repeats.set(wanted, (repeats.get(wanted) ?? 0) + 1);
      name = `${wanted}-${repeats.get(wanted)}`;
    }
    made.add(name);
    return name;
  };
}
