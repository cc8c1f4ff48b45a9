// The house parts blocks by gaps, and leaves none at the edges of what holds them. Selectors cannot tell where those
// edges are, since they see neither text nor through a `div`.
import {
  addClass,
  attribute,
  createElement,
  type Element,
  isBlankNode,
  isElement,
  type Node,
  setChildren,
} from "../../model/element.ts";
import { HEADING } from "../anchors.ts";

/** These have a gap of their own. */
const SPACED = new Set("p h1 h2 h3 h4 h5 h6 ul ol menu blockquote table pre hr figure".split(" "));
/** These only group what they hold. */
const GROUPS = new Set(
  "div section article main header footer nav aside address center details summary dl dt dd form fieldset hgroup figcaption"
    .split(
      " ",
    ),
);
const UNSEEN = new Set("style script template link meta title".split(" "));

export function hasClass(element: Element, name: string): boolean {
  return ` ${attribute(element, "class")} `.includes(` ${name} `);
}

function isSpaced(element: Element): boolean {
  return SPACED.has(element.tagName) || /\bpdf-(picture|toc|panel)\b/.test(attribute(element, "class") ?? "");
}

export function isBlock(node: Node): boolean {
  return isElement(node) && (isSpaced(node) || GROUPS.has(node.tagName) || node.childNodes.some(isBlock));
}

function isUnseen(node: Node): boolean {
  if (!isElement(node)) return isBlankNode(node);
  return UNSEEN.has(node.tagName) || attribute(node, "hidden") !== undefined ||
    /display\s*:\s*none|position\s*:\s*(absolute|fixed)/i.test(attribute(node, "style") ?? "");
}

function isEmpty(node: Node): boolean {
  if (isUnseen(node)) return true;
  return isElement(node) && /^(p|div|a|span|h\d)$/.test(node.tagName) && node.childNodes.every(isEmpty) &&
    !node.attrs.some(({ name }) => /^(style|class|href|data-cite)$/.test(name));
}

/** The blocks within, whatever groups them. Text that lies loose is `undefined`. */
function blocksIn(parent: Element, blocks: (Element | undefined)[] = []): (Element | undefined)[] {
  for (const node of parent.childNodes) {
    if (isUnseen(node)) continue;
    if (isEmpty(node)) {
      if (isSpaced(node as Element)) addClass(node as Element, "pdf-first pdf-last");
    } else if (!isElement(node) || !isBlock(node)) blocks.push(undefined);
    else if (isSpaced(node) || hasClass(node, "pdf-page-break")) blocks.push(node);
    else if (node.childNodes.some(isBlock)) blocksIn(node, blocks);
    else {
      addClass(node, "pdf-paragraph");
      blocks.push(node);
    }
  }
  return blocks;
}

/** Marks the blocks of the body, a list item, a cell, a quote, a panel or a footnote. `follows` earlier content. */
export function spaceBlocks(holder: Element, follows: boolean): void {
  if (!holder.childNodes.some(isBlock)) return;
  const blocks = blocksIn(holder);
  for (const [at, block] of blocks.entries()) {
    // A heading belongs to what follows it, so that stays close.
    if (block && HEADING.test(blocks[at - 1]?.tagName ?? "")) addClass(block, "pdf-close");
  }
  const [first, last] = [blocks.find((block) => !block || !hasClass(block, "pdf-page-break")), blocks.at(-1)];
  // What was added before may end right at the cursor; a heading or a table carries its own margin.
  if (first) {
    addClass(first, follows && first.tagName !== "p" && !hasClass(first, "pdf-paragraph") ? "pdf-close" : "pdf-first");
  }
  if (last && holder.tagName !== "body") addClass(last, "pdf-last");
}

/** Makes paragraphs of the text that lies loose in the body. */
export function wrapLooseText(body: Element): void {
  const children: Node[] = [];
  let run: Node[] = [];
  const endRun = (): void => {
    const isText = run.some((node) => !isEmpty(node) && !(isElement(node) && node.attrs.some(mayBeBlock)));
    for (const node of isText ? [createElement("p", {}, run)] : run) children.push(node);
    run = [];
  };
  for (const node of body.childNodes) {
    if (!isBlock(node)) run.push(node);
    else {
      endRun();
      children.push(node);
    }
  }
  endRun();
  setChildren(body, children);
}

function mayBeBlock({ name, value }: Element["attrs"][number]): boolean {
  return name === "style" && /display|float/i.test(value);
}
