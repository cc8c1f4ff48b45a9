/** A node of a source's tree of tags, fields or bookmarks. */
export interface Branch<Self> {
  parent?: Self;
  /** Among its parent's children. */
  order: number;
}

/**
 * The part of a tree that leads to some of its nodes: each of those and of their ancestors, with its children in that
 * part. The cost is that of the part, so that a long document is split in linear time.
 */
export function branchesTo<Node extends Branch<Node>>(ends: Iterable<Node>): Map<Node, Node[]> {
  const kept = new Map<Node, Node[]>();
  for (const end of ends) {
    for (let node: Node | undefined = end, child: Node | undefined; node; child = node, node = node.parent) {
      const known = kept.get(node);
      if (!known) kept.set(node, child ? [child] : []);
      else {
        if (child) known.push(child);
        break;
      }
    }
  }
  for (const children of kept.values()) children.sort((a, b) => a.order - b.order);
  return kept;
}

export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
