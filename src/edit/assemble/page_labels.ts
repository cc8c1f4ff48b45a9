import {
  getDict,
  getNumber,
  type Literal,
  type PdfFile,
  PDFNumber,
  type PDFObject,
  put,
  treeEntries,
} from "../../pdf/mod.ts";
import { getSimple } from "../objects/object_copier.ts";
import type { Excerpt } from "./excerpt.ts";

interface Label {
  /** Undefined for a page that had no label, and is numbered by its place. */
  style?: PDFObject;
  number: number;
}

/** Each page keeps the label that it had, such as "iv" (ISO 32000-2, 12.4.2). */
export function writePageLabels(target: PdfFile, excerpts: readonly Excerpt[]): void {
  const labels: Label[] = [];
  for (const { file, placements } of excerpts) {
    const ranges = treeEntries(getDict(file.catalog, "PageLabels"), "Nums")
      .flatMap(([key, value]) => key instanceof PDFNumber ? { first: key.asNumber(), style: file.resolve(value) } : []);
    for (const { index, position } of placements) {
      const { first = 0, style } = ranges.findLast((range) => range.first <= index) ?? {};
      labels[position] = { style, number: style ? (getNumber(style, "St") ?? 1) + index - first : position + 1 };
    }
  }
  if (labels.every(({ style }) => !style)) return;
  const starts = labels.flatMap(({ style, number }, position): Literal[] => {
    const before = labels[position - 1];
    if (before && before.style === style && before.number + 1 === number) return [];
    return [position, { S: style ? getSimple(style, "S") : "D", P: getSimple(style, "P"), St: number }];
  });
  put(target.catalog, "PageLabels", { Nums: starts });
}
