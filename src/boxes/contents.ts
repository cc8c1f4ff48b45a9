// Page breaks and the table of contents, which comments ask for.
import {
  childElements,
  createElement,
  type Element,
  forEachElement,
  isBlankNode,
  isElement,
  type Node,
  setChildren,
} from "../model/element.ts";
import { type Anchors, HEADING, titleOf } from "./anchors.ts";

const LEVELS_SHOWN = 3;
const TITLES: Record<string, string> = {
  ar: "المحتويات",
  de: "Inhalt",
  en: "Contents",
  es: "Índice",
  fr: "Sommaire",
  he: "תוכן העניינים",
  hi: "विषय-सूची",
  it: "Indice",
  ja: "目次",
  ko: "목차",
  nl: "Inhoud",
  pl: "Spis treści",
  pt: "Índice",
  ru: "Содержание",
  th: "สารบัญ",
  zh: "目录",
  "zh-Hant": "目錄",
  "zh-HK": "目錄",
  "zh-TW": "目錄",
};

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
 * Puts an empty table of contents before the first section. A lone top heading is the document's title, and no section.
 * In a language that is not listed here the table goes without a heading, rather than under an English one.
 */
export function insertContents(body: Element, language = "en"): Element[] {
  const headings = sectionHeadings(body);
  const hasTitle = headings.slice(1).every((heading) => levelOf(heading) > levelOf(headings[0]));
  const first = headings[Number(hasTitle)];
  if (!first) return [];
  const subtags = language.split("-");
  const text = TITLES[subtags.slice(0, 2).join("-")] ?? TITLES[subtags[0]];
  const title = text ? [createElement(first.tagName, { class: "pdf-toc-title" }, [text])] : [];
  const [parent, contents] = [first.parentNode as Element, emptyContents()];
  setChildren(parent, parent.childNodes.toSpliced(parent.childNodes.indexOf(first), 0, ...title, contents));
  return [contents];
}

function sectionHeadings(element: Element): Element[] {
  if (HEADING.test(element.tagName)) return element.childNodes.every(isBlankNode) ? [] : [element];
  return /^(table|ul|ol|blockquote)$/.test(element.tagName) ? [] : childElements(element).flatMap(sectionHeadings);
}

function levelOf(heading: Element): number {
  return Number(heading.tagName[1]);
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
