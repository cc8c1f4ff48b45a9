import {
  dictOf,
  Frozen,
  get,
  getArray,
  getDict,
  getName,
  getNumber,
  getRaw,
  getRawList,
  PDFArray,
  type PDFDict,
  type PdfFile,
  type PDFObject,
  PDFRef,
  put,
  type TreeEntry,
  writeNameTree,
} from "../../pdf/mod.ts";
import { getSimple } from "../objects/object_copier.ts";
import type { Excerpt, TagKeys } from "./excerpt.ts";

/** Joins the excerpts' structure trees into one. */
export class StructureMerger {
  private readonly root: PDFDict;
  private readonly rootRef: PDFRef;
  private readonly tops: { position: number; element: PDFObject }[] = [];
  private readonly parents = new Map<number | undefined, PDFObject>();
  private readonly ids: TreeEntry[] = [];
  private readonly isTop = new Set<PDFObject>();
  private trees = 0;
  private nextKey = 0;

  constructor(private readonly target: PdfFile) {
    this.root = target.makeDict({ Type: "StructTreeRoot", RoleMap: {}, ClassMap: {}, Namespaces: [] });
    this.rootRef = target.add(this.root);
  }

  get isEmpty(): boolean {
    return this.trees === 0;
  }

  /** For the next excerpt. */
  keys(): TagKeys {
    return { next: () => this.nextKey++, prefix: this.trees > 0 ? `${this.trees}.` : "" };
  }

  /** Before anything of the excerpt is copied. */
  prepare({ source: { tags }, copier }: Excerpt): void {
    if (tags) copier.redirect(tags.root, this.rootRef);
  }

  /** After all else of the excerpt is copied. */
  add({ source: { file, tags }, copier, trimmed, placements, parents, identified }: Excerpt): void {
    if (!tags) return;
    this.trees++;
    const kept = trimmed!(tags.root);
    for (const kid of kept ? kept.kids ?? getRawList(tags.root, "K") : []) {
      const element = copier.copy(kid), copy = dictOf(this.target.resolve(element));
      if (!copy) continue;
      if (!get(copy, "Lang")) put(copy, "Lang", getSimple(file.catalog, "Lang"));
      this.isTop.add(element);
      this.tops.push({ position: placements[0].position, element });
    }
    for (const key of ["RoleMap", "ClassMap"]) {
      const merged = getDict(this.root, key)!;
      for (const [name, value] of getDict(tags.root, key)?.entries() ?? []) {
        if (!merged.has(name)) merged.set(name, copier.copy(value));
      }
    }
    for (const space of getArray(tags.root, "Namespaces")?.asArray() ?? []) {
      getArray(this.root, "Namespaces")!.push(copier.copy(space));
    }
    for (const [key, holders] of parents) this.parents.set(key, copier.copy(holders));
    for (const [id, element] of identified) {
      const copy = copier.has(element) && copier.copy(element);
      if (copy instanceof PDFRef) this.ids.push([id, copy]);
    }
  }

  /** Tags are most of a merged file's objects, and those below the top are not looked at again. */
  freeze(from: number): void {
    for (let number = from; number < this.target.size; number++) {
      const ref = PDFRef.of(number), element = this.target.load(ref), parent = getRaw(element, "P");
      if (parent instanceof PDFRef && getRaw(element, "S") && !this.isTop.has(ref)) {
        this.target.set(ref, Frozen.of(element!));
      }
    }
  }

  /** The first element with content on a page of the result. */
  elementOn(page: PDFObject | undefined): PDFRef | undefined {
    const holders = this.target.resolve(this.parents.get(getNumber(page, "StructParents")));
    return holders instanceof PDFArray ? holders.asArray().find((item) => item instanceof PDFRef) : undefined;
  }

  finish(): void {
    if (this.isEmpty) return;
    const { target, root } = this;
    let kids = this.tops.sort((a, b) => a.position - b.position).map(({ element }) => element);
    const documents = kids.map((top) => dictOf(target.resolve(top))!);
    // PDF/UA-2 wants one Document at the top; it may hold others.
    if (documents.length > 1) {
      const space = getName(documents[0], "S") === "Document" ? getRaw(documents[0], "NS") : undefined;
      kids = [target.add({ Type: "StructElem", S: "Document", P: this.rootRef, K: kids, NS: space })];
      for (const document of documents) put(document, "P", kids[0]);
    }
    put(root, "K", kids);
    put(root, "ParentTree", target.add({ Nums: [...this.parents].flat() }));
    put(root, "ParentTreeNextKey", this.nextKey);
    if (this.ids.length > 0) put(root, "IDTree", target.add(writeNameTree(target.makeDict(), this.ids)));
    if (getArray(root, "Namespaces")!.size() === 0) put(root, "Namespaces", undefined);
    put(target.catalog, "StructTreeRoot", this.rootRef);
    put(target.catalog, "MarkInfo", { Marked: true });
  }
}
