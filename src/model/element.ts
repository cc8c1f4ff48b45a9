// A document's tree, in the shape that parse5 builds. A template's data is plain text by the time it is here.

export interface Element {
  /** In lower case, but for SVG's own spellings. */
  tagName: string;
  namespaceURI: string;
  attrs: { name: string; value: string; prefix?: string }[];
  childNodes: Node[];
  parentNode: Element | Document | null;
  /** Where its start tag ends, from 1; 0 where it has no source. */
  line: number;
  /** The path of its file, where that is not the document's first. */
  file?: string;
}

export interface Text {
  value: string;
  /** The stretches of `value` that a template's data filled. */
  filled?: [start: number, end: number][];
}

export interface Comment {
  data: string;
}

export interface Document {
  mode: "no-quirks" | "limited-quirks" | "quirks";
  childNodes: Node[];
}

export type Node = Element | Text | Comment;

export const HTML = "http://www.w3.org/1999/xhtml";
export const SVG = "http://www.w3.org/2000/svg";

export function createElement(
  tagName: string,
  attributes: Record<string, string> = {},
  children: (Node | string)[] = [],
  namespaceURI: string = HTML,
): Element {
  const attrs = Object.entries(attributes).map(([name, value]) => ({ name, value }));
  const childNodes = children.map((child) => typeof child === "string" ? { value: child } : child);
  const element: Element = { tagName, namespaceURI, attrs, childNodes, parentNode: null, line: 0 };
  for (const child of childNodes) if (isElement(child)) child.parentNode = element;
  return element;
}

export function isElement(node: Node | Document): node is Element {
  return "tagName" in node;
}

export function isText(node: Node): node is Text {
  return "value" in node;
}

export function parentOf({ parentNode }: Element): Element | undefined {
  return parentNode && isElement(parentNode) ? parentNode : undefined;
}

/** All of them, where no name is given. */
export function childElements(element: Element, ...names: string[]): Element[] {
  const children = element.childNodes.filter(isElement);
  return names.length ? children.filter((child) => names.includes(child.tagName)) : children;
}

/** The element and all within it, in source order. */
export function forEachElement(element: Element, visit: (element: Element) => void): void {
  visit(element);
  for (const child of element.childNodes) if (isElement(child)) forEachElement(child, visit);
}

export function attribute({ attrs }: Element, name: string): string | undefined {
  for (let at = 0; at < attrs.length; at++) if (attrs[at].name === name) return attrs[at].value;
}

/** All the text within, as it stands. */
export function textWithin(node: Node): string {
  if (!isElement(node)) return isText(node) ? node.value : "";
  return node.tagName === "br" ? "\n" : node.childNodes.map(textWithin).join("");
}

export function setAttribute(element: Element, name: string, value: string | undefined): void {
  element.attrs = element.attrs.filter((each) => each.name !== name);
  if (value !== undefined) element.attrs.push({ name, value });
}

export function addClass(element: Element, name: string): void {
  const others = attribute(element, "class");
  setAttribute(element, "class", others ? `${others} ${name}` : name);
}

export function setChildren(element: Element, children: Node[]): void {
  element.childNodes = children;
  for (const child of children) if (isElement(child)) child.parentNode = element;
}

/** Whether it is a comment, or white space. */
export function isBlankNode(node: Node): boolean {
  return !isElement(node) && (!isText(node) || /^[ \t\n\f\r]*$/.test(node.value));
}

/** A whole document around this content. */
export function createDocument(content: Node[]): Element {
  const root = createElement("html", {}, [createElement("head"), createElement("body", {}, content)]);
  root.parentNode = { mode: "no-quirks", childNodes: [root] };
  return root;
}
