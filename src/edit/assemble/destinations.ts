import {
  get,
  getArray,
  getDict,
  getName,
  keyOf,
  type Page,
  PDFArray,
  type PDFDict,
  type PdfFile,
  PDFNumber,
  type PDFObject,
  treeEntries,
} from "../../pdf/mod.ts";
import { addTo } from "./branches.ts";

/** Where a source's links lead (ISO 32000-2, 12.3.2). */
export class Destinations {
  /** By the index of their page, for links from outside the file. */
  readonly namesOn = new Map<number | undefined, [name: string, destination: PDFArray][]>();
  private readonly named = new Map<string, PDFObject | undefined>();

  constructor(
    file: PdfFile,
    private readonly pages: Page[],
    private readonly indexes: Map<PDFObject | undefined, number>,
  ) {
    const entries = [
      ...getDict(file.catalog, "Dests")?.entries() ?? [],
      ...treeEntries(getDict(getDict(file.catalog, "Names"), "Dests"), "Names"),
    ];
    for (const [key, value] of entries) this.named.set(keyOf(key) ?? "", file.resolve(value));
    for (const [name, value] of this.named) {
      const destination = this.spelledOut(value);
      if (destination) addTo(this.namesOn, this.pageOf(destination), [name, destination]);
    }
  }

  /** Without a name, since sources may use the same ones. */
  spelledOut(destination: PDFObject | undefined): PDFArray | undefined {
    const key = keyOf(destination);
    const found = key === undefined ? destination : this.named.get(key);
    const explicit = found instanceof PDFArray ? found : getArray(found, "D");
    if (!explicit?.size()) return undefined;
    // Some producers write a page number, as in a link to another file.
    const first = explicit.lookup(0), page = first instanceof PDFNumber && this.pages[first.asNumber()];
    if (page) explicit.set(0, page.ref);
    return explicit;
  }

  /** The index of its page, if it has one. */
  pageOf(destination: PDFObject | undefined): number | undefined {
    return this.indexes.get(this.spelledOut(destination)?.lookup(0));
  }
}

/** The destination of a link or an outline item, as written; undefined if it does something else. */
export function destinationOf(owner: PDFDict): PDFObject | undefined {
  const action = getDict(owner, "A");
  return get(owner, "Dest") ?? (getName(action, "S") === "GoTo" ? get(action, "D") : undefined);
}
