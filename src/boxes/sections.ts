// Which headings open a document's sections.
import { childElements, type Element, isBlankNode } from "../model/element.ts";
import { HEADING } from "./anchors.ts";
import { hasClass } from "./house/spacing.ts";

/** A title, a subtitle and a line more. With more headings than that, the first break ends no cover. */
const MOST_ON_COVER = 3;

export function levelOf(heading: Element): number {
  return Number(heading.tagName[1]);
}

/** In source order. Those on a cover are none, and nor is a lone top heading, which is the document's title. */
export function sectionHeadings(body: Element, hasCover: boolean, mayHaveTitle = true): Element[] {
  const marks = headingsAndBreaks(body);
  const headings = marks.filter(({ tagName }) => HEADING.test(tagName));
  const onCover = hasCover ? marks.findIndex(({ tagName }) => !HEADING.test(tagName)) : -1;
  if (onCover >= 0 && onCover <= MOST_ON_COVER) return headings.slice(onCover);
  const hasTitle = mayHaveTitle && headings.slice(1).every((heading) => levelOf(heading) > levelOf(headings[0]));
  return headings.slice(Number(hasTitle || hasCover));
}

function headingsAndBreaks(element: Element): Element[] {
  if (HEADING.test(element.tagName)) return element.childNodes.every(isBlankNode) ? [] : [element];
  if (hasClass(element, "pdf-page-break")) return [element];
  return /^(table|ul|ol|blockquote)$/.test(element.tagName) ? [] : childElements(element).flatMap(headingsAndBreaks);
}
