// Page breaks and the table of contents, which comments ask for.
import {
  addClass,
  createElement,
  type Element,
  forEachElement,
  isElement,
  type Node,
  setChildren,
} from "../model/element.ts";
import { type Anchors, HEADING, titleOf } from "./anchors.ts";
import { levelOf } from "./sections.ts";
import { wordFor } from "./words.ts";

const LEVELS_SHOWN = 3;

function emptyContents(): Element {
  return createElement("nav", { class: "pdf-toc", role: "doc-toc" });
}

/** Puts elements in the place of the comments that ask for them. Gives the tables of contents, still empty. */
export function followComments(body: Element): Element[] {
  const contents: Element[] = [];
  const elementFor = (node: Node): Element | undefined => {
    // In Markdown a directive is a paragraph.
    const [only, second] = isElement(node) && node.tagName === "p" ? node.childNodes : [node];
    if (!only || second || !("data" in only)) return undefined;
    if (/^\s*(page[ _-]?break|new[ _-]?page)\s*$/i.test(only.data)) {
      return createElement("div", { class: "pdf-page-break" });
    }
    return /^\s*toc\s*$/i.test(only.data) ? contents[contents.push(emptyContents()) - 1] : undefined;
  };
  forEachElement(body, (parent) => {
    if (/^t(able|head|body|foot|r)$/.test(parent.tagName)) return;
    for (let at = 0; at < parent.childNodes.length; at++) {
      const element = elementFor(parent.childNodes[at]);
      if (element) parent.childNodes[at] = Object.assign(element, { parentNode: parent });
    }
  });
  return contents;
}

/**
 * Puts an empty table of contents before the first section, and off the cover. In a language that has no word for it
 * here it goes without a heading, rather than under an English one.
 */
export function insertContents(first: Element | undefined, language: string | undefined, hasCover: boolean): Element[] {
  if (!first) return [];
  const text = wordFor("contents", language);
  const contents = emptyContents();
  const added = [...text ? [createElement(first.tagName, { class: "pdf-toc-title" }, [text])] : [], contents];
  if (hasCover) addClass(added[0], "pdf-after-cover");
  const parent = first.parentNode as Element;
  setChildren(parent, parent.childNodes.toSpliced(parent.childNodes.indexOf(first), 0, ...added));
  return [contents];
}

/** Lists the headings after it. `isShown` knows which the sheets hide. */
export function fillContents(
  contents: Element,
  body: Element,
  { names }: Anchors,
  isShown: (heading: Element) => boolean,
): void {
  const headings: Element[] = [];
  let isAfter = false;
  forEachElement(body, (element) => {
    isAfter ||= element === contents;
    if (isAfter && HEADING.test(element.tagName) && titleOf(element) && isShown(element)) headings.push(element);
  });
  const top = headings.reduce((least, heading) => Math.min(least, levelOf(heading)), Infinity);
  const entries = headings.filter((heading) => levelOf(heading) < top + LEVELS_SHOWN).map((heading) => {
    const href = `#${names.get(heading)!.replaceAll("%", "%25")}`;
    return createElement("a", { href, class: `pdf-level-${levelOf(heading) - top + 1}` }, [titleOf(heading)]);
  });
  setChildren(contents, entries);
}
