import type { Style } from "../model/computed_style.ts";
import { attribute, type Element } from "../model/element.ts";
import type { Block } from "./precedence.ts";

/** A node of a trie: the parent's style, then each block, then the language and each attribute that `attr()` read. */
interface Node {
  next?: Map<unknown, Node>;
  attributes?: string[];
  style?: Style;
}

type Compute = (attribute: (name: string) => string | undefined) => Style;

/** Computes a style once for all the elements that would get the same. */
export function sharedStyles(): (
  element: Element,
  parent: Style,
  blocks: Block[],
  language: string | undefined,
  compute: Compute,
) => Style {
  const roots = new WeakMap<Style, Node>();
  return (element, parent, blocks, language, compute) => {
    let node = roots.get(parent) ?? roots.set(parent, {}).get(parent)!;
    for (const block of blocks) node = step(node, block);
    if (language !== undefined) node = step(node, language);
    const leaf = (): Node =>
      node.attributes!.reduce((at, name) => step(at, `=${valueOf(element, name)?.concat("=")}`), node);
    const known = node.attributes && leaf().style;
    if (known) return known;
    const read = new Set<string>();
    const style = compute((name) => (read.add(name), valueOf(element, name)));
    node.attributes ??= [...read];
    return leaf().style = style;
  };
}

function valueOf(element: Element, name: string): string | undefined {
  return attribute(element, name) ?? attribute(element, name.toLowerCase());
}

function step(node: Node, key: unknown): Node {
  const next = node.next ??= new Map();
  return next.get(key) ?? next.set(key, {}).get(key)!;
}
