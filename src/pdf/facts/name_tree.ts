import { getDict, getList, textOf } from "../entries.ts";
import type { PDFObject } from "../objects.ts";
import type { PdfFile } from "../pdf_file.ts";

/** One of the catalog's name trees (ISO 32000-2, 7.7.4), such as Dests. */
export function nameTree(file: PdfFile, key: string): Map<string, PDFObject> {
  const entries = new Map<string, PDFObject>();
  const nodes = new Set<PDFObject | undefined>([getDict(getDict(file.catalog, "Names"), key)]);
  for (const node of nodes) {
    for (const kid of getList(node, "Kids")) nodes.add(kid);
    const items = getList(node, "Names");
    for (let at = 0; at + 1 < items.length; at += 2) entries.set(textOf(items[at]) ?? "", items[at + 1]);
  }
  return entries;
}
