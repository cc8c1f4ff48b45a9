import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import { getDict, getNumber, getRaw, type PDFDict, type PdfFile, PDFRef, put } from "../../pdf/mod.ts";
import { addTo, type Branch, branchesTo } from "./branches.ts";
import { destinationOf, type Destinations } from "./destinations.ts";
import type { Excerpt } from "./excerpt.ts";

const OWN_KEYS = ["Title", "Dest", "A", "SE", "C", "F"];

/** Of a source. */
export interface Bookmark extends Branch<Bookmark> {
  dict?: PDFDict;
  /** The index of its page. */
  page?: number;
  children: Bookmark[];
}

/** Of the result. */
export interface OutlineItem {
  /** What it says and does, in objects of the result. */
  entries: PDFDict;
  isOpen: boolean;
  /** Of its page, or else of the first item under it. */
  position: number;
  children: OutlineItem[];
}

/** A source's bookmarks, by their pages. */
export class OutlineTree {
  readonly root: Bookmark;
  private readonly on = new Map<number | undefined, Bookmark[]>();

  constructor(file: PdfFile, destinations: Destinations) {
    const seen = new Set<PDFDict>();
    const read = (parent: Bookmark, depth: number): Bookmark => {
      if (depth > LIMITS.nesting) throw new Failure(`the outline nests deeper than the limit of ${LIMITS.nesting}`);
      for (let dict = getDict(parent.dict, "First"); dict && !seen.has(dict); dict = getDict(dict, "Next")) {
        seen.add(dict);
        const page = destinations.pageOf(destinationOf(dict));
        const item = read({ dict, page, parent, order: parent.children.length, children: [] }, depth + 1);
        parent.children.push(item);
        addTo(this.on, page, item);
      }
      return parent;
    };
    this.root = read({ dict: getDict(file.catalog, "Outlines"), order: 0, children: [] }, 0);
  }

  /** Copies the items whose pages are taken. Those under an item that goes move up into its place. */
  copy({ whole, reordered, placements, positions, copier }: Excerpt): OutlineItem[] {
    const kept = whole ? undefined : branchesTo(placements.flatMap(({ index }) => this.on.get(index) ?? []));
    const childrenOf = (parent: Bookmark): OutlineItem[] => {
      const items: OutlineItem[] = [];
      for (const bookmark of kept ? kept.get(parent) ?? [] : parent.children) {
        const dict = bookmark.dict!, children = childrenOf(bookmark);
        const fallback = whole ? items.at(-1)?.position ?? placements[0].position : undefined;
        const position = positions.get(bookmark.page) ??
          (destinationOf(dict) && !whole ? undefined : children[0]?.position ?? fallback);
        if (position === undefined) {
          children.forEach((child) => items.push(child));
          continue;
        }
        const own = dict.context.obj(Object.fromEntries(OWN_KEYS.map((key) => [key, getRaw(dict, key)])));
        const entries = copier.copy(own) as PDFDict;
        items.push({ entries, isOpen: (getNumber(dict, "Count") ?? 0) > 0, position, children });
      }
      return reordered ? items.sort((a, b) => a.position - b.position) : items;
    };
    return childrenOf(this.root);
  }
}

/** Links the items under a parent, and gives how many show when it is open (ISO 32000-2, 12.3.3). */
function writeChildren(target: PdfFile, parent: PDFDict, parentRef: PDFRef, items: readonly OutlineItem[]): number {
  const refs = items.map(() => PDFRef.of(target.reserve()));
  let shown = items.length;
  items.forEach(({ entries: item, isOpen, children }, at) => {
    put(item, "Parent", parentRef);
    put(item, "Prev", refs[at - 1]);
    put(item, "Next", refs[at + 1]);
    target.set(refs[at], item);
    if (children.length === 0) return;
    const below = writeChildren(target, item, refs[at], children);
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
