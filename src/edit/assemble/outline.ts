import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import { getDict, getNumber, getRaw, type PDFDict, type PdfFile, PDFRef, put } from "../../pdf/mod.ts";
import type { Destinations } from "./destinations.ts";
import { type Excerpt, isReordered } from "./excerpt.ts";

export interface OutlineItem {
  excerpt: Excerpt;
  source: PDFDict;
  /** Of its page in the result, or else of the first item under it. */
  position: number;
  children: OutlineItem[];
}

/** The items whose pages are taken. Those under an item that goes move up into its place. */
export function readOutline(excerpt: Excerpt, destinations: Destinations): OutlineItem[] {
  const seen = new Set<PDFDict>();
  const reordered = isReordered(excerpt);
  function childrenOf(parent: PDFDict | undefined, depth: number): OutlineItem[] {
    if (depth > LIMITS.nesting) throw new Failure(`the outline nests deeper than the limit of ${LIMITS.nesting}`);
    const items: OutlineItem[] = [];
    for (let source = getDict(parent, "First"); source && !seen.has(source); source = getDict(source, "Next")) {
      seen.add(source);
      const children = childrenOf(source, depth + 1);
      const fallback = excerpt.whole ? items.at(-1)?.position ?? excerpt.placements[0].position : undefined;
      const position = destinations.positionOf(source) ??
        (destinations.of(source) && !excerpt.whole ? undefined : children[0]?.position ?? fallback);
      if (position === undefined) children.forEach((child) => items.push(child));
      else items.push({ excerpt, source, position, children });
    }
    return reordered ? items.sort((a, b) => a.position - b.position) : items;
  }
  return childrenOf(getDict(excerpt.file.catalog, "Outlines"), 0);
}

/** Links the items under a parent, and gives how many show when it is open (ISO 32000-2, 12.3.3). */
function writeChildren(target: PdfFile, parent: PDFDict, parentRef: PDFRef, items: readonly OutlineItem[]): number {
  const refs = items.map(() => PDFRef.of(target.reserve()));
  let shown = items.length;
  items.forEach(({ excerpt, source, children }, at) => {
    const item = target.makeDict({ Parent: parentRef, Prev: refs[at - 1], Next: refs[at + 1] });
    for (const key of ["Title", "Dest", "A", "SE", "C", "F"]) {
      const value = getRaw(source, key);
      if (value) put(item, key, excerpt.copier.copy(value));
    }
    target.set(refs[at], item);
    if (children.length === 0) return;
    const below = writeChildren(target, item, refs[at], children);
    const isOpen = (getNumber(source, "Count") ?? 0) > 0;
    put(item, "Count", isOpen ? below : -below);
    if (isOpen) shown += below;
  });
  put(parent, "First", refs[0]);
  put(parent, "Last", refs.at(-1));
  return shown;
}

export function writeOutline(target: PdfFile, items: readonly OutlineItem[]): void {
  if (items.length === 0) return;
  const root = target.makeDict({ Type: "Outlines" });
  const ref = target.add(root);
  put(root, "Count", writeChildren(target, root, ref, items));
  put(target.catalog, "Outlines", ref);
}

/** The items of several outlines in the order of their pages, each outline keeping its own order. */
export function interleave(outlines: readonly OutlineItem[][]): OutlineItem[] {
  return outlines.flatMap((items) => {
    let reached = 0;
    return items.map((item) => ({ item, place: reached = Math.max(reached, item.position) }));
  }).sort((a, b) => a.place - b.place).map(({ item }) => item);
}
