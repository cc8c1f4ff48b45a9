import { bringsSheet } from "../css/document_sheets.ts";
import { attribute, childElements, parseHtml, textWithin } from "./dom.ts";

function headPart(html: string): string {
  return html.split(/<body\b|<table\b/i, 1)[0];
}

/** A sheet is nearly always in the head, which spares a long body being parsed twice. */
export function hasOwnSheet(html: string): boolean {
  return bringsSheet(parseHtml(headPart(html))) || bringsSheet(parseHtml(html));
}

/** What an HTML file says of itself; only the keys that it gives. */
export function headOf(html: string): Record<string, string> {
  const root = parseHtml(headPart(html));
  const [head] = childElements(root, "head");
  const author = childElements(head, "meta").find((meta) => attribute(meta, "name")?.toLowerCase() === "author");
  const facts = {
    title: childElements(head, "title").map(textWithin)[0]?.replace(/\s+/g, " ").trim(),
    author: author && attribute(author, "content"),
    language: attribute(root, "lang"),
  };
  return Object.fromEntries(Object.entries(facts).filter((entry): entry is [string, string] => !!entry[1]));
}
