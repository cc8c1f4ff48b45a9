import type { Cascade } from "../css/mod.ts";
import type { Numbers } from "../model/draft.ts";
import {
  attribute,
  createElement,
  type Element,
  forEachElement,
  isBlankNode,
  isText,
  parentOf,
  setChildren,
} from "../model/element.ts";
import { linkTarget } from "../model/link_target.ts";
import { type Anchors, HEADING, titleOf } from "./anchors.ts";
import { shownStyle, type Surroundings } from "./job.ts";

/** An empty link prints its target's number, or else a heading's text. */
export function fillReferences(
  body: Element,
  anchors: Anchors,
  numbers: Numbers | undefined,
  { cascade, warn }: Surroundings,
): void {
  const links: Element[] = [];
  forEachElement(body, (element) => element.tagName === "a" && isEmpty(element, cascade) && links.push(element));
  const targets = new Map(links.length ? anchors.names.entries().map(([element, name]) => [name, element]) : []);
  for (const link of links) {
    const target = linkTarget(attribute(link, "href") ?? "");
    const anchor = target?.startsWith("#") ? anchors.find(target.slice(1)) : undefined;
    if (anchor === undefined) continue;
    const [number, element] = [numbers?.byAnchor.get(anchor), targets.get(anchor)];
    const text = number ?? (element && HEADING.test(element.tagName) && titleOf(element));
    if (number) tieToWordBefore(link);
    if (text) setChildren(link, [{ value: text }]);
    else {
      const cure = numbers ? "a figure or a table needs a caption for one" : "turn numbering on";
      warn(`the empty link to ${target} prints nothing, since its target has no number: ${cure}`);
    }
  }
}

/** One that is an anchor itself, or that a sheet fills or makes a box of, is no reference. */
function isEmpty(link: Element, cascade: Cascade): boolean {
  if (!link.childNodes.every(isBlankNode) || link.attrs.some(({ name }) => name === "id" || name === "name")) {
    return false;
  }
  const style = shownStyle(link, cascade);
  return style?.display === "inline" &&
    (["before", "after"] as const).every((which) =>
      typeof cascade.pseudoStyleOf(link, which, style)?.content !== "object"
    );
}

/** No line ends between "figure" and its number, and yet the space is an ordinary one to those who search. */
function tieToWordBefore(link: Element): void {
  const parent = parentOf(link)!;
  const at = parent.childNodes.indexOf(link);
  const before = parent.childNodes[at - 1];
  if (!before || !isText(before) || before.filled || !/\p{L}\.?[ \n]$/u.test(before.value)) return;
  const space = createElement("span", { class: "pdf-tie" }, [before.value.at(-1)!]);
  before.value = before.value.slice(0, -1);
  setChildren(parent, parent.childNodes.toSpliced(at, 0, space));
}
