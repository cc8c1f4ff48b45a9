import { createDocument, createElement, type Element, type Node } from "../model/element.ts";
import { unshield } from "../model/shield.ts";

/** Every line stays a line, a blank line parts paragraphs, and a form feed starts a page. */
export function parseText(text: string): Element {
  return createDocument(
    unshield(text).replace(/\r\n?/g, "\n").split("\f").flatMap((page, at): Node[] => [
      ...at ? [{ data: "pagebreak" }] : [],
      ...page.replace(/^\n+/, "").trimEnd().split(/\n[ \t]*\n/).filter(Boolean)
        .map((paragraph) => createElement("p", { class: "pdf-text" }, [paragraph])),
    ]),
  );
}
