import {
  addClass,
  attribute,
  childElements,
  createElement,
  type Element,
  isBlankNode,
  isElement,
  isText,
  type Node,
  parentOf,
  setChildren,
  textWithin,
} from "../../model/element.ts";
import { isBlock } from "./spacing.ts";

const WRAPPERS = ["a", "picture", "span", "b", "strong", "i", "em", "font"];

/** A picture with no text beside it in the source stands as a block, and its `title` is its caption. */
export function standPicturesApart(parent: Element): void {
  if (WRAPPERS.includes(parent.tagName) && pictureIn(parent)) return;
  const nodes = parent.childNodes;
  for (const [at, node] of nodes.entries()) {
    const picture = pictureIn(node);
    if (!picture || isPlacedByAuthor(picture) || hasTextBeside(nodes, at, -1) || hasTextBeside(nodes, at, 1)) continue;
    addClass(picture, "pdf-picture");
    if (/^(center|middle)$/i.test(attribute(picture, "align") ?? "")) addClass(picture, "pdf-centred");
    const caption = attribute(picture, "title");
    if (parent.tagName === "figure") {
      addClass(picture, "pdf-first pdf-last");
      if (childElements(parent, "figcaption").length && !isAligned(parent)) addClass(parent, "pdf-captioned");
    } else if (caption) {
      addClass(picture, "pdf-first pdf-last");
      const attributes: Record<string, string> = isAligned(parent) ? {} : { class: "pdf-captioned" };
      nodes[at] = createElement("figure", attributes, [node, createElement("figcaption", {}, [caption])]);
    }
  }
  if (!nodes.some((node) => isElement(node) && (node.tagName === "figure" || pictureIn(node) && isBlock(node)))) return;
  // A line break beside a block would leave an empty line.
  const neighbour = (at: number, step: number): Node | undefined =>
    nodes[at + step] && isBlankNode(nodes[at + step]) ? neighbour(at + step, step) : nodes[at + step];
  const isSpare = (node: Node, at: number): boolean =>
    isElement(node) && node.tagName === "br" && !!neighbour(at, -1) && isBlock(neighbour(at, -1)!);
  setChildren(parent, nodes.filter((node, at) => !isSpare(node, at)));
  // A paragraph holds no blocks, and its own gaps would add to theirs.
  if (parent.tagName === "p" && parent.childNodes.every((node) => isBlankNode(node) || isBlock(node))) {
    parent.tagName = "div";
  }
}

function pictureIn(node: Node): Element | undefined {
  if (!isElement(node)) return undefined;
  if (node.tagName === "img") return /^((https?:)?\/\/|cid:|$)/i.test(attribute(node, "src") ?? "") ? undefined : node;
  if (!WRAPPERS.includes(node.tagName)) return undefined;
  const content = node.childNodes.filter((child) =>
    !isBlankNode(child) && !(isElement(child) && child.tagName === "source")
  );
  return content.length === 1 ? pictureIn(content[0]) : undefined;
}

function isPlacedByAuthor(picture: Element): boolean {
  return /^(left|right)$/i.test(attribute(picture, "align") ?? "") ||
    /(^|[\s;])(display|float|position|vertical-align)\s*:/i.test(attribute(picture, "style") ?? "");
}

function isAligned(element: Element | undefined): boolean {
  if (!element) return false;
  return attribute(element, "align") !== undefined || /text-align/i.test(attribute(element, "style") ?? "") ||
    isAligned(parentOf(element));
}

/** On the same line of the source. */
function hasTextBeside(nodes: Node[], from: number, step: 1 | -1): boolean {
  for (let at = from + step; nodes[at]; at += step) {
    const node = nodes[at];
    if (isElement(node) ? isBlock(node) || pictureIn(node) : false) return false;
    if (!isText(node) && !isElement(node)) continue;
    const lines = textWithin(node).split("\n");
    if (lines.at(step > 0 ? 0 : -1)!.trim()) return true;
    if (lines.length > 1) return false;
  }
  return false;
}
