import { getDict, textOf } from "../entries.ts";
import { PDFNull, type PDFObject } from "../objects.ts";
import type { PdfFile } from "../pdf_file.ts";
import { treeEntries } from "../trees.ts";

/** One of the catalog's name trees (ISO 32000-2, 7.7.4), such as Dests. */
export function nameTree(file: PdfFile, key: string): Map<string, PDFObject> {
  const entries = treeEntries(getDict(getDict(file.catalog, "Names"), key), "Names");
  return new Map(entries.map(([name, value]) => [textOf(name) ?? "", file.resolve(value) ?? PDFNull]));
}
