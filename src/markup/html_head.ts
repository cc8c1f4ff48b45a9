import { attribute, childElements, parseHtml, textWithin } from "./dom.ts";

/** What an HTML file says of itself; only the keys that it gives. */
export function headOf(html: string): Record<string, string> {
  const root = parseHtml(html.split(/<body\b|<table\b/i, 1)[0]);
  const [head] = childElements(root, "head");
  const author = childElements(head, "meta").find((meta) => attribute(meta, "name")?.toLowerCase() === "author");
  const facts = {
    title: childElements(head, "title").map(textWithin)[0]?.replace(/\s+/g, " ").trim(),
    author: author && attribute(author, "content"),
    language: attribute(root, "lang"),
  };
  return Object.fromEntries(Object.entries(facts).filter((entry): entry is [string, string] => !!entry[1]));
}
