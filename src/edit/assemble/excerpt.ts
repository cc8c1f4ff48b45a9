import { latin1Bytes } from "../../base/bytes.ts";
import {
  byteString,
  get,
  getDict,
  getList,
  getName,
  getNumber,
  getRaw,
  getRawList,
  keyOf,
  type Literal,
  type PDFDict,
  type PdfFile,
  type PDFObject,
  PDFRef,
  put,
} from "../../pdf/mod.ts";
import { annotationsOf } from "../objects/annotations.ts";
import { type Adapter, ObjectCopier } from "../objects/object_copier.ts";
import { destinationOf } from "./destinations.ts";
import type { TrimmedFields } from "./field_tree.ts";
import type { Source } from "./source.ts";
import type { Trimmed } from "./tag_tree.ts";

/** A page of a source that is wanted in the result. */
export interface Choice {
  index: number;
  /** Orders the pages of the result; not every number is used. */
  position: number;
  /** Degrees clockwise, on top of its own. */
  rotate: number;
}

export interface Placement extends Choice {
  ref: PDFRef;
}

/** What keeps the tags of several excerpts apart. */
export interface TagKeys {
  /** A fresh key of the parent tree. */
  next(): number;
  /** Goes before each identifier. */
  prefix: string;
}

const DESCRIBING_KEYS = ["ActualText", "Alt", "E", "T", "AF"];

/**
 * The pages taken from one source, each at most once. A page that is repeated belongs to a further excerpt, and so gets
 * links, fields and tags of its own. Its copier cuts every tie to the pages that are left out, so that copying the
 * others cannot bring anything of theirs along.
 */
export class Excerpt implements Adapter {
  readonly placements: Placement[];
  /** The position of each page that is taken, by its index. */
  readonly positions: Map<number | undefined, number>;
  readonly whole: boolean;
  readonly reordered: boolean;
  readonly copier: ObjectCopier;
  readonly fields: TrimmedFields;
  readonly trimmed?: (element: PDFObject) => Trimmed | undefined;
  /** Met while copying: entries for the parent tree, and elements that have an identifier. */
  readonly parents: [key: number, parents: PDFObject][] = [];
  readonly identified: [id: PDFObject, element: PDFDict][] = [];
  /** The position of each page and annotation that is taken. */
  private readonly holders = new Map<PDFObject | undefined, number>();

  constructor(readonly source: Source, choices: readonly Choice[], target: PdfFile, private readonly keys: TagKeys) {
    const { file, pages, tags, fields } = source;
    this.placements = choices.map((choice) => ({ ...choice, ref: PDFRef.of(target.reserve()) }));
    this.positions = new Map(choices.map(({ index, position }) => [index, position]));
    this.whole = choices.length === pages.length;
    this.reordered = choices.some(({ index }, at) => at > 0 && index < choices[at - 1].index);
    this.copier = new ObjectCopier(file, target, this);
    for (const { index, position, ref } of this.placements) {
      this.copier.redirect(pages[index].dict, ref);
      this.holders.set(pages[index].dict, position);
      for (const each of annotationsOf(pages[index])) if (this.staysOnPage(each)) this.holders.set(each, position);
    }
    this.fields = fields.trim(this.whole ? undefined : this.holders.keys());
    this.trimmed = tags?.trim(this.holders, this.reordered);
  }

  private leadsToTakenPage(destination: PDFObject | undefined): boolean {
    return this.positions.has(this.source.destinations.pageOf(destination));
  }

  /** Not a link that would lead nowhere, nor the pop-up of what goes. */
  private staysOnPage(annotation: PDFDict): boolean {
    const subtype = getName(annotation, "Subtype");
    if (subtype === "Link") return !destinationOf(annotation) || this.leadsToTakenPage(destinationOf(annotation));
    const parentPages = subtype === "Popup"
      ? this.source.annotationPages.get(getDict(annotation, "Parent"))
      : undefined;
    return parentPages?.some((index) => this.positions.has(index)) ?? true;
  }

  admits(dict: PDFDict): boolean {
    const { indexes, annotationPages, fields, tags } = this.source;
    if (indexes.has(dict) || annotationPages.has(dict)) return this.holders.has(dict);
    if (fields.has(dict)) return this.fields.kidsOf(dict) !== undefined;
    if (tags?.has(dict)) return this.trimmed!(dict) !== undefined;
    if (getName(dict, "S") === "GoTo") return this.leadsToTakenPage(get(dict, "D"));
    return getName(dict, "Type") !== "StructTreeRoot";
  }

  adapt(dict: PDFDict): PDFDict {
    let adapted = dict;
    const change = (key: string, value: Literal): void =>
      put(adapted = adapted === dict ? dict.clone() : adapted, key, value);
    const { destinations, fields, tags, file } = this.source;
    for (const name of dict.keys()) {
      const key = name.asString().slice(1);
      if (key === "Dest" || (key === "D" && getName(dict, "S") === "GoTo")) {
        change(key, this.leadsToTakenPage(get(dict, key)) ? destinations.spelledOut(get(dict, key)) : undefined);
      } else if (key === "Annots" || key === "Ref" && tags?.has(dict)) {
        const admitted = (item: PDFObject): boolean => this.copier.admits(file.resolve(item));
        change(key, getRawList(dict, key).filter(admitted));
      } else if (key === "Kids" && fields.has(dict)) change(key, this.fields.kidsOf(dict));
      else if (key === "StructParent" || key === "StructParents") change(key, this.parentKey(getNumber(dict, key)));
      else if (key === "Headers" && this.keys.prefix) change(key, getList(dict, key).map((id) => this.prefixed(id)));
      // Editors keep a copy of the whole document in /PieceInfo.
      else if (key === "PieceInfo" ? !this.whole : (key === "SE" || key === "SD") && !tags) change(key, undefined);
      else if (key === "SD" && !this.copier.admits(getList(dict, key)[0])) change(key, undefined);
    }
    if (!tags?.has(dict)) return adapted;
    const { kids, lost } = this.trimmed!(dict)!;
    if (kids) change("K", kids);
    for (const key of lost ? DESCRIBING_KEYS : []) if (getRaw(dict, key)) change(key, undefined);
    if (get(dict, "ID")) {
      change("ID", this.prefixed(get(dict, "ID")!));
      this.identified.push([get(adapted, "ID")!, dict]);
    }
    return adapted;
  }

  private prefixed(id: PDFObject): PDFObject {
    const name = keyOf(id);
    return name === undefined || !this.keys.prefix ? id : byteString(latin1Bytes(this.keys.prefix + name));
  }

  private parentKey(old: number | undefined): number | undefined {
    const parents = old === undefined ? undefined : this.source.tags?.parents.get(old);
    if (!parents) return undefined;
    this.parents.push([this.keys.next(), parents]);
    return this.parents.at(-1)![0];
  }
}
