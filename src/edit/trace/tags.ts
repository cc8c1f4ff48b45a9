import { LIMITS } from "../../base/limits.ts";
import {
  get,
  getDict,
  getList,
  getName,
  getNumber,
  PDFDict,
  type PdfFile,
  PDFNumber,
  type PDFObject,
  put,
} from "../../pdf/mod.ts";
import type { Span } from "./drawing.ts";

/** Which structure elements each piece of marked content belongs to (ISO 32000-2, 14.7.5). */
export class Tags {
  /** By page or form, then by marked-content identifier. */
  private readonly lineages = new Map<PDFObject, Map<number, readonly PDFDict[]>>();

  constructor(file: PdfFile) {
    const root = getDict(file.catalog, "StructTreeRoot");
    const nodes = new Map<PDFDict, { lineage: PDFDict[]; page?: PDFObject }>(root ? [[root, { lineage: [] }]] : []);
    for (const [node, { lineage, page }] of nodes) {
      for (const kid of getList(node, "K")) {
        const id = kid instanceof PDFNumber ? kid.asNumber() : getNumber(kid, "MCID");
        const ownPage = get(kid, "Pg") ?? page;
        const owner = get(kid, "Stm") ?? ownPage;
        if (id !== undefined && owner) {
          if (!this.lineages.has(owner)) this.lineages.set(owner, new Map());
          this.lineages.get(owner)!.set(id, lineage);
        } else if (kid instanceof PDFDict && getName(kid, "S") && !nodes.has(kid)) {
          nodes.set(kid, { lineage: [kid, ...lineage.slice(0, LIMITS.nesting)], page: ownPage });
        }
      }
    }
  }

  owns(stream: PDFObject): boolean {
    return this.lineages.has(stream);
  }

  elementsOf(owner: PDFObject, id: number): readonly PDFDict[] {
    return this.lineages.get(owner)?.get(id) ?? [];
  }
}

/** The entries that repeat or describe content. Under an area nothing tells what they give away, so all go. */
export function staleKeys(touched: Span["touched"]): string[] {
  return touched === "area" ? ["ActualText", "E", "Alt", "T"] : touched ? ["ActualText", "E"] : [];
}

export function forgetDescriptions({ elements, touched }: Span): void {
  for (const key of staleKeys(touched)) for (const element of elements) put(element, key, undefined);
}
