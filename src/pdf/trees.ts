import { latin1Text } from "../base/bytes.ts";
import { getArray, getList, put } from "./entries.ts";
import { type PDFDict, PDFName, type PDFObject } from "./objects.ts";
import { stringBytes } from "./text_strings.ts";

export type TreeEntry = [key: PDFObject, value: PDFObject];

/** The entries of a name or number tree (ISO 32000-2, 7.9.6), keys resolved and values as written. */
export function treeEntries(root: PDFDict | undefined, kind: "Names" | "Nums"): TreeEntry[] {
  const entries: TreeEntry[] = [];
  const nodes = new Set<PDFObject>(root ? [root] : []);
  for (const node of nodes) {
    for (const kid of getList(node, "Kids")) nodes.add(kid);
    const items = getArray(node, kind);
    for (let at = 0; items && at + 1 < items.size(); at += 2) {
      const key = items.lookup(at);
      if (key) entries.push([key, items.get(at + 1)]);
    }
  }
  return entries;
}

/** The bytes of a string or a name, by which it is looked up and sorted. */
export function keyOf(object: PDFObject | undefined): string | undefined {
  const bytes = object instanceof PDFName ? object.asBytes() : stringBytes(object);
  return bytes && latin1Text(bytes);
}

/** Makes `root` a name tree of one node. */
export function writeNameTree(root: PDFDict, entries: readonly TreeEntry[]): PDFDict {
  const byKey = new Map(entries.filter(([key]) => keyOf(key) !== undefined).map((entry) => [keyOf(entry[0])!, entry]));
  put(root, "Kids", undefined);
  put(root, "Limits", undefined);
  put(root, "Names", [...byKey.keys()].sort().flatMap((key) => byKey.get(key)!));
  return root;
}
