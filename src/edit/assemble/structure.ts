import { latin1Bytes } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import {
  byteString,
  dictOf,
  get,
  getArray,
  getDict,
  getList,
  getName,
  getRaw,
  keyOf,
  PDFDict,
  type PdfFile,
  PDFNumber,
  type PDFObject,
  PDFRef,
  put,
  treeEntries,
  type TreeEntry,
  writeNameTree,
} from "../../pdf/mod.ts";
import { annotationsOf } from "../objects/annotations.ts";
import { getSimple } from "../objects/object_copier.ts";
import { reachableSlots, removeItems } from "../objects/reachable.ts";
import { type Excerpt, isReordered } from "./excerpt.ts";

function structureRoot({ file }: Excerpt): PDFDict | undefined {
  return getDict(file.catalog, "StructTreeRoot");
}

function rawKids(node: PDFDict): PDFObject[] {
  const kids = getRaw(node, "K");
  return getArray(node, "K")?.asArray() ?? (kids ? [kids] : []);
}

/** What became of a node's content: the first position of what is taken, and whether any was left out. */
interface Fate {
  position?: number;
  lost: boolean;
}

/** Cuts the structure tree down to the pages that are taken, in their new order (ISO 32000-2, 14.7). */
export function trimStructure(excerpt: Excerpt): void {
  const { file, pages, placements, positions, copier } = excerpt;
  const reordered = isReordered(excerpt);
  const annotations = new Map<PDFObject | undefined, number>(
    placements.flatMap(({ index, position }) => annotationsOf(pages[index]).map((each) => [each, position])),
  );
  const seen = new Set<PDFObject>();

  function leaveOut(element: PDFObject | undefined): void {
    if (!getName(element, "S") || copier.has(element)) return;
    copier.redirect(element!);
    getList(element, "K").forEach(leaveOut);
  }

  function fateOf(node: PDFObject | undefined, outerPage: PDFObject | undefined, depth: number): Fate {
    if (depth > LIMITS.nesting) throw new Failure(`the tags nest deeper than the limit of ${LIMITS.nesting}`);
    const page = get(node, "Pg") ?? outerPage;
    const object = get(node, "Obj");
    if (node instanceof PDFNumber || get(node, "MCID") || getName(node, "Type") === "OBJR") {
      const position = object instanceof PDFDict ? annotations.get(object) : positions.get(page);
      return { position, lost: position === undefined };
    }
    if (!(node instanceof PDFDict) || seen.has(node)) return { lost: true };
    seen.add(node);
    const kids = rawKids(node).map((kid) => ({ kid, ...fateOf(file.resolve(kid), page, depth + 1) }));
    const lost = kids.some((kid) => kid.lost) ||
      (kids.length === 0 && get(node, "Pg") !== undefined && !positions.has(page));
    // An empty element, such as a blank cell, stays unless it is among what goes.
    const kept = kids.filter((kid) =>
      kid.position !== undefined || !(kid.lost || (lost && !get(file.resolve(kid.kid), "Pg")))
    );
    const keptSet = new Set(kept);
    for (const each of kids) if (!keptSet.has(each)) leaveOut(file.resolve(each.kid));
    const position = kept.reduce<number | undefined>(
      (least, kid) => kid.position === undefined ? least : Math.min(least ?? Infinity, kid.position),
      undefined,
    );
    let last = position ?? 0;
    const ordered = kept.map(({ kid, position }) => ({ kid, place: last = position ?? last }));
    if (reordered) ordered.sort((a, b) => a.place - b.place);
    if (kids.length > 0) put(node, "K", ordered.map(({ kid }) => kid));
    if (lost) { for (const key of ["ActualText", "Alt", "E", "T", "AF"]) put(node, key, undefined); }
    return { position, lost };
  }
  fateOf(structureRoot(excerpt), undefined, 0);
}

const PARENT_KEYS = new Set(["StructParent", "StructParents"]);

/** Joins the excerpts' structure trees into one. */
export class StructureMerger {
  private readonly root: PDFDict;
  private readonly rootRef: PDFRef;
  private readonly tops: PDFObject[] = [];
  private readonly parents: [number, PDFObject][] = [];
  private readonly ids: TreeEntry[] = [];
  private nextKey = 0;

  constructor(private readonly target: PdfFile) {
    this.root = target.makeDict({ Type: "StructTreeRoot", RoleMap: {}, ClassMap: {}, Namespaces: [] });
    this.rootRef = target.add(this.root);
  }

  /**
   * Before anything of the excerpt is copied: moves its keys and identifiers clear of earlier excerpts'. Gives the
   * step that copies its tree, for after its pages.
   */
  prepare(excerpt: Excerpt, number: number): () => void {
    const { file, copier } = excerpt;
    const root = structureRoot(excerpt)!;
    const byKey = new Map(treeEntries(getDict(root, "ParentTree"), "Nums").map(([key, value]) => [String(key), value]));
    const holders: [key: number, parents: PDFObject][] = [];
    const identified: PDFDict[] = [];
    copier.redirect(root, this.rootRef);
    for (const key of ["ParentTree", "IDTree"]) put(root, key, undefined);
    for (const { value, key, owner, replace } of reachableSlots(file)) {
      const parents = PARENT_KEYS.has(key) && byKey.get(String(value));
      if (parents) holders.push([this.nextKey, parents]);
      if (PARENT_KEYS.has(key)) replace(parents ? PDFNumber.of(this.nextKey++) : undefined);
      const isId = key === "ID" && getName(owner, "S") !== undefined;
      const name = isId || key === "Headers" ? keyOf(value) : undefined;
      if (name !== undefined && number > 0) replace(byteString(latin1Bytes(`${number}.${name}`)));
      if (name !== undefined && isId) identified.push(owner);
    }
    return () => {
      this.copyTree(excerpt, root);
      for (const [key, parents] of holders) this.parents.push([key, copier.copy(parents)]);
      for (const element of identified) {
        const copy = copier.has(element) && copier.copy(element);
        if (copy instanceof PDFRef) this.ids.push([get(element, "ID")!, copy]);
      }
    };
  }

  private copyTree({ file, copier }: Excerpt, root: PDFDict): void {
    for (const kid of rawKids(root)) {
      const element = dictOf(file.resolve(kid));
      if (element && !get(element, "Lang")) put(element, "Lang", getSimple(file.catalog, "Lang"));
      if (element) this.tops.push(copier.copy(kid));
    }
    for (const key of ["RoleMap", "ClassMap"]) {
      const merged = getDict(this.root, key)!;
      for (const [name, value] of getDict(root, key)?.entries() ?? []) {
        if (!merged.has(name)) merged.set(name, copier.copy(value));
      }
    }
    for (const space of getArray(root, "Namespaces")?.asArray() ?? []) {
      getArray(this.root, "Namespaces")!.push(copier.copy(space));
    }
  }

  finish(): void {
    const { target, root } = this;
    const documents = this.tops.map((top) => dictOf(target.resolve(top))).filter((top) => top !== undefined);
    let kids = this.tops;
    // PDF/UA-2 wants one Document at the top; it may hold others.
    if (documents.length > 1) {
      kids = [target.add({ Type: "StructElem", S: "Document", P: this.rootRef, K: this.tops })];
      if (getName(documents[0], "S") === "Document") {
        put(dictOf(target.resolve(kids[0]))!, "NS", getRaw(documents[0], "NS"));
      }
      for (const document of documents) put(document, "P", kids[0]);
    }
    put(root, "K", kids);
    put(root, "ParentTree", target.add({ Nums: this.parents.flat() }));
    put(root, "ParentTreeNextKey", this.nextKey);
    if (this.ids.length > 0) put(root, "IDTree", target.add(writeNameTree(target.makeDict(), this.ids)));
    if (getArray(root, "Namespaces")!.size() === 0) put(root, "Namespaces", undefined);
    put(target.catalog, "StructTreeRoot", this.rootRef);
    put(target.catalog, "MarkInfo", { Marked: true });
    for (const { value, key, owner } of reachableSlots(target)) {
      if (key === "Ref" && value === get(owner, "Ref")) removeItems(getArray(owner, "Ref"), (item) => !dictOf(item));
    }
  }
}

/** For a result without tags: keeps stray references from bringing the tree along. */
export function dropStructure({ file }: Excerpt): void {
  put(file.catalog, "StructTreeRoot", undefined);
  for (const { key, value, replace } of reachableSlots(file)) {
    if ((PARENT_KEYS.has(key) && value instanceof PDFNumber) || key === "SE" || key === "SD") replace(undefined);
  }
}
