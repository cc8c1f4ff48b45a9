import { bringsSheet } from "../css/document_sheets.ts";
import { attribute, childElements, type Element, parseHtml, textWithin } from "./dom.ts";

export interface Head {
  /** What the file says of itself; only the keys that it gives. */
  facts: Record<string, string>;
  hasOwnSheet(): boolean;
}

export function readHead(html: string): Head {
  const root = parseHtml(html.split(/<body\b|<table\b/i, 1)[0]);
  // A sheet is nearly always in the head, which spares a long body being parsed twice.
  return { facts: factsOf(root), hasOwnSheet: () => bringsSheet(root) || bringsSheet(parseHtml(html)) };
}

function factsOf(root: Element): Head["facts"] {
  const [head] = childElements(root, "head");
  const author = childElements(head, "meta").find((meta) => attribute(meta, "name")?.toLowerCase() === "author");
  const facts = {
    title: childElements(head, "title").map(textWithin)[0]?.replace(/\s+/g, " ").trim(),
    author: author && attribute(author, "content"),
    language: attribute(root, "lang"),
  };
  return Object.fromEntries(Object.entries(facts).filter((entry): entry is [string, string] => !!entry[1]));
}
