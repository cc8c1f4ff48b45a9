import {
  byteString,
  dictOf,
  get,
  getArray,
  getDict,
  getName,
  keyOf,
  PDFArray,
  type PDFDict,
  type PdfFile,
  PDFNumber,
  type PDFObject,
  put,
  treeEntries,
  type TreeEntry,
} from "../../pdf/mod.ts";
import { latin1Bytes } from "../../base/bytes.ts";
import { annotationsOf, removeAnnotations } from "../objects/annotations.ts";
import { reachableSlots } from "../objects/reachable.ts";
import type { Excerpt } from "./excerpt.ts";

function namedIn(file: PdfFile): Map<string, PDFObject> {
  const entries = [
    ...getDict(file.catalog, "Dests")?.entries() ?? [],
    ...treeEntries(getDict(getDict(file.catalog, "Names"), "Dests"), "Names"),
  ];
  return new Map(entries.map(([key, value]) => [keyOf(key) ?? "", value]));
}

/** Where an excerpt's links lead (ISO 32000-2, 12.3.2). */
export class Destinations {
  private readonly named: Map<string, PDFObject>;

  constructor(private readonly excerpt: Excerpt) {
    this.named = namedIn(excerpt.file);
  }

  /** The destination spelled out, since sources may use the same names; undefined if its page is left out. */
  resolve(destination: PDFObject | undefined): PDFArray | undefined {
    const { file, pages, positions } = this.excerpt;
    const key = keyOf(destination);
    const found = key === undefined ? destination : file.resolve(this.named.get(key));
    const explicit = found instanceof PDFArray ? found : getArray(found, "D");
    if (!explicit?.size()) return undefined;
    const first = explicit.lookup(0);
    // Some producers write a page number, as in a link to another file.
    if (first instanceof PDFNumber && pages[first.asNumber()]) explicit.set(0, pages[first.asNumber()].ref);
    return positions.has(explicit.lookup(0)) ? explicit : undefined;
  }

  /** The destination of a link or an outline item, as written; undefined if it does something else. */
  of(owner: PDFDict): PDFObject | undefined {
    const action = getDict(owner, "A");
    return get(owner, "Dest") ?? (getName(action, "S") === "GoTo" ? get(action, "D") : undefined);
  }

  positionOf(owner: PDFDict): number | undefined {
    return this.excerpt.positions.get(this.resolve(this.of(owner))?.lookup(0));
  }

  /** Spells out every destination, and removes the links and actions that would lead nowhere. */
  settle(): void {
    const { file, pages, placements } = this.excerpt;
    const taken = placements.map(({ index }) => pages[index]);
    const dead = taken.flatMap(annotationsOf).filter((link) =>
      getName(link, "Subtype") === "Link" && this.of(link) && this.positionOf(link) === undefined
    );
    removeAnnotations(file, taken, dead);
    for (const { value, key, owner, replace } of reachableSlots(file)) {
      if (key === "Dest" && get(owner, "Dest") === value) replace(this.resolve(value));
      if (getName(value, "S") !== "GoTo") continue;
      const destination = this.resolve(get(value, "D"));
      if (destination) put(dictOf(value)!, "D", destination);
      else replace(undefined);
    }
  }

  /** The names that still lead somewhere, for links from outside the file. */
  names(): TreeEntry[] {
    return [...this.named].flatMap(([name, value]): TreeEntry[] => {
      const destination = this.resolve(this.excerpt.file.resolve(value));
      return destination ? [[byteString(latin1Bytes(name)), this.excerpt.copier.copy(destination)]] : [];
    });
  }
}
