import { defaultTreeAdapter, type DefaultTreeAdapterMap, Parser } from "parse5";
import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { type Element, forEachElement, isElement, isText, type Node, type Text } from "../model/element.ts";
import { holdsData, splitAtData, unshield } from "../model/shield.ts";
import { dataInCss } from "./data_in_css.ts";

export * from "../model/element.ts";

/** `html` and `body` are not the author's nesting. */
const IMPLIED_DEPTH = 2;

/** Parses as a browser does, omitted end tags and all, and gives the `html` element. */
export function parseHtml(html: string): Element {
  let depth = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    // The parser's own source locations would double its time and memory.
    createElement: (tagName, namespaceURI, attrs) => {
      const { line } = parser.tokenizer.preprocessor;
      return { nodeName: tagName, tagName, attrs, namespaceURI, childNodes: [], parentNode: null, line };
    },
    // Checked while parsing, since the parser's own work grows with the square of the depth.
    onItemPush(): void {
      if (++depth > LIMITS.nesting + IMPLIED_DEPTH) {
        throw new Failure(`the markup is nested past the limit of ${LIMITS.nesting} levels`);
      }
    },
    onItemPop: (): void => void depth--,
  };
  // No script runs, so `noscript` holds content.
  const parser: Parser<DefaultTreeAdapterMap> = new Parser({ treeAdapter, scriptingEnabled: false });
  parser.tokenizer.write(html, true);
  const root = (parser.document.childNodes as Node[]).find(isElement)!;
  if (holdsData(html)) forEachElement(root, resolveData);
  return root;
}

function resolveData({ tagName, attrs, childNodes }: Element): void {
  for (const each of attrs) {
    each.name = unshield(each.name);
    each.value = each.name === "style" ? dataInCss(each.value, true) : unshield(each.value);
  }
  for (const child of childNodes) {
    if (!isText(child)) continue;
    if (tagName === "style") child.value = dataInCss(child.value, false);
    else if (holdsData(child.value)) fill(child);
    else child.value = unshield(child.value);
  }
}

function fill(text: Text): void {
  const parts = splitAtData(text.value);
  text.value = "";
  text.filled = [];
  for (const [index, part] of parts.entries()) {
    if (index % 2) text.filled.push([text.value.length, text.value.length + part.length]);
    text.value += part;
  }
}
