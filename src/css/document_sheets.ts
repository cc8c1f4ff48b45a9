import { attribute, type Element, forEachElement, HTML, isElement } from "../model/element.ts";

/** Whether the document has a `<style>` or links to a sheet. One within a drawing does not count. */
export function bringsSheet(root: Element): boolean {
  if (root.namespaceURI !== HTML) return false;
  return holdsSheet(root) || root.childNodes.some((node) => isElement(node) && bringsSheet(node));
}

/** In source order. */
export function sheetElements(root: Element): Element[] {
  const found: Element[] = [];
  forEachElement(root, (element) => holdsSheet(element) && found.push(element));
  return found;
}

function holdsSheet(element: Element): boolean {
  const { tagName } = element;
  if (tagName !== "style" && tagName !== "link") return false;
  if (!/^\s*(?:text\/css\s*(?:;.*)?)?$/i.test(attribute(element, "type") ?? "")) return false;
  if (tagName === "style") return true;
  const relations = attribute(element, "rel")?.toLowerCase().split(/\s+/) ?? [];
  return relations.includes("stylesheet") && !relations.includes("alternate") &&
    attribute(element, "disabled") === undefined && !!attribute(element, "href")?.trim();
}
