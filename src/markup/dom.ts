import { defaultTreeAdapter, type DefaultTreeAdapterMap, parse } from "parse5";
import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { unshield } from "../model/shield.ts";

export type Node = DefaultTreeAdapterMap["childNode"];
export type Element = DefaultTreeAdapterMap["element"];

/** `html` and `body` are not the author's nesting. */
const IMPLIED_DEPTH = 2;

/** Parses as a browser does, omitted end tags and all, and gives the `html` element. */
export function parseHtml(html: string): Element {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    // Checked while parsing, since the parser's own work grows with the square of the depth.
    onItemPush(): void {
      if (++depth > LIMITS.nesting + IMPLIED_DEPTH) {
        throw new Failure(`the markup is nested past the limit of ${LIMITS.nesting} levels`);
      }
    },
    onItemPop: (): void => void depth--,
  };
  return parse(html, { treeAdapter }).childNodes.find(isElement)!;
}

export function isElement(node: Node): node is Element {
  return "tagName" in node;
}

export function childElements(element: Element, ...names: string[]): Element[] {
  return element.childNodes.filter(isElement).filter((child) => names.includes(child.tagName));
}

export function attribute(element: Element, name: string): string | undefined {
  const value = element.attrs.find((each) => each.name === name)?.value;
  return value && unshield(value);
}

/** All the text within, as it stands. */
export function textWithin(node: Node): string {
  if (!isElement(node)) return "value" in node ? unshield(node.value) : "";
  return node.tagName === "br" ? "\n" : node.childNodes.map(textWithin).join("");
}
