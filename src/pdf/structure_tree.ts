import { LIMITS } from "../base/limits.ts";
import { get, getArray, getDict, getList, getName, getNumber, getRaw, getRawList, pushTo, put } from "./entries.ts";
import { type LiteralDict, PDFArray, PDFDict, PDFNumber, type PDFObject, PDFRef } from "./objects.ts";
import type { Page } from "./pages.ts";
import type { PdfFile } from "./pdf_file.ts";

/** Adds to the structure of a tagged file (ISO 32000-2, 14.7). */
export class StructureTree {
  private constructor(
    private readonly file: PdfFile,
    private readonly root: PDFDict,
    /** The document's element, or the root where there are several. */
    readonly top: PDFRef,
    private readonly pageIndexes: Map<PDFObject | undefined, number>,
  ) {}

  /** Undefined for a file without tags. Given its pages, an element is read with its page; otherwise at the end. */
  static of(file: PdfFile, pages: readonly Page[] = []): StructureTree | undefined {
    const root = getDict(file.catalog, "StructTreeRoot");
    if (!root || !getDict(root, "ParentTree")) return undefined;
    const kids = getRawList(root, "K");
    const top = kids.length === 1 && getName(file.resolve(kids[0]), "S")
      ? kids[0]
      : getRaw(file.catalog, "StructTreeRoot");
    if (!(top instanceof PDFRef) || !(file.resolve(top) instanceof PDFDict)) return undefined;
    return new StructureTree(file, root, top, new Map(pages.map(({ dict }, index) => [dict, index])));
  }

  /** A new element, after those that start on its page, or else the last child of `parent`. */
  add(page: Page, entries: LiteralDict, parent?: PDFRef): PDFRef {
    const element = this.file.add({ Type: "StructElem", ...entries, P: parent ?? this.top, Pg: page.ref });
    const holder = this.file.resolve(parent ?? this.top) as PDFDict;
    if (!getArray(holder, "K")) put(holder, "K", getRawList(holder, "K"));
    const kids = getArray(holder, "K")!;
    kids.insert(parent ? kids.size() : this.countUpTo(this.pageIndexes.get(page.dict) ?? Infinity), element);
    return element;
  }

  addAnnotation(page: Page, annotation: PDFRef, role: string, alt?: PDFObject, parent?: PDFRef): void {
    // PDF/UA-1 knows these roles only within a block.
    const block = parent ?? (role === "Form" ? undefined : this.add(page, { S: "P" }));
    const element = this.add(page, { S: role, Alt: alt, K: { Type: "OBJR", Obj: annotation, Pg: page.ref } }, block);
    put(this.file.resolve(annotation) as PDFDict, "StructParent", this.register(element));
  }

  /** Enters an element, or a stream's array of them, in the parent tree, and gives its key. */
  register(value: PDFRef): number {
    const edge = lastBranch(getDict(this.root, "ParentTree")!), leaf = edge.at(-1)!;
    const entries = getArray(leaf, "Nums"), highest = entries?.lookup(entries.size() - 2);
    const key = Math.max(
      getNumber(this.root, "ParentTreeNextKey") ?? 0,
      highest instanceof PDFNumber ? highest.asNumber() + 1 : 0,
    );
    pushTo(leaf, "Nums", PDFNumber.of(key));
    pushTo(leaf, "Nums", value);
    for (const node of edge.slice(1)) put(node, "Limits", [getList(node, "Limits")[0] ?? key, key]);
    put(this.root, "ParentTreeNextKey", key + 1);
    return key;
  }

  /** The first element that starts on a page, or else the one that runs on to it. */
  elementOn(page: Page): PDFRef {
    const index = this.pageIndexes.get(page.dict) ?? 0, kids = getArray(this.file.resolve(this.top), "K");
    const found = kids?.get(Math.min(this.countUpTo(index - 1), this.countUpTo(index) - 1));
    return found instanceof PDFRef ? found : this.top;
  }

  /** How many children of the top start on this page or an earlier one. */
  private countUpTo(pageIndex: number): number {
    const kids = getArray(this.file.resolve(this.top), "K");
    let [low, high] = [0, kids?.size() ?? 0];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.firstPageOf(kids!.lookup(middle)) > pageIndex) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private firstPageOf(element: PDFObject | undefined): number {
    for (let depth = 0; element && !get(element, "Pg") && depth < LIMITS.nesting; depth++) {
      const kids = get(element, "K");
      element = kids instanceof PDFArray ? kids.lookup(0) : kids;
    }
    return this.pageIndexes.get(get(element, "Pg")) ?? -1;
  }
}

/** The nodes of a number tree from its root to the leaf with the highest keys. */
function lastBranch(root: PDFDict): PDFDict[] {
  const branch = new Set([root]);
  for (const node of branch) {
    const last = getList(node, "Kids").at(-1);
    if (last instanceof PDFDict) branch.add(last);
  }
  return [...branch];
}
