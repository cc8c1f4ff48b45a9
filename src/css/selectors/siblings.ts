import { type Element, isElement } from "../../model/element.ts";

export type Test = (element: Element) => boolean;

/** Where an element stands among some of its siblings, from 0. */
export interface Rank {
  index: number;
  among: Element[];
}

/** Up to this many nodes, counting again is cheaper than remembering. */
const FEW = 32;

/** Ranks an element among its siblings that pass the test, as it must itself. A long list is counted once. */
export function ranking(test: Test): (element: Element) => Rank {
  const ranks = new WeakMap<Element, Rank>();
  return (element) => {
    const nodes = element.parentNode?.childNodes ?? [element];
    const known = nodes.length > FEW && ranks.get(element);
    if (known) return known;
    const among = nodes.filter((node): node is Element => isElement(node) && test(node));
    if (nodes.length > FEW) among.forEach((sibling, index) => ranks.set(sibling, { index, among }));
    return { index: among.indexOf(element), among };
  };
}

export const rankOf = ranking(() => true);

const byType = new Map<string, (element: Element) => Rank>();

export function rankOfType(element: Element): Rank {
  const { tagName } = element;
  if (!byType.has(tagName)) byType.set(tagName, ranking((sibling) => sibling.tagName === tagName));
  return byType.get(tagName)!(element);
}

export function siblingOf(element: Element, step: 1 | -1): Element | undefined {
  const nodes = element.parentNode?.childNodes ?? [];
  if (nodes.length <= FEW) {
    let at = nodes.indexOf(element) + step;
    while (at >= 0 && at < nodes.length && !isElement(nodes[at])) at += step;
    return at < 0 ? undefined : nodes[at] as Element | undefined;
  }
  const { index, among } = rankOf(element);
  return among[index + step];
}
