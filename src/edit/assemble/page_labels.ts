import {
  getDict,
  getNumber,
  type Literal,
  type PdfFile,
  PDFName,
  PDFNumber,
  type PDFObject,
  put,
  treeEntries,
} from "../../pdf/mod.ts";
import { getSimple } from "../objects/object_copier.ts";

/** Such as "iv" (ISO 32000-2, 12.4.2). */
export interface Label {
  /** The same object for all the pages of a range. */
  style: { S?: PDFObject; P?: PDFObject };
  number: number;
}

const PLAIN: Label["style"] = { S: PDFName.of("D") };

/** By page. */
export function readLabels(file: PdfFile, pageCount: number): (Label | undefined)[] {
  const ranges = new Map(
    treeEntries(getDict(file.catalog, "PageLabels"), "Nums")
      .flatMap(([key, value]) => key instanceof PDFNumber ? [[key.asNumber(), file.resolve(value)]] : []),
  );
  let label: Label | undefined;
  return Array.from({ length: pageCount }, (_, index) => {
    if (!ranges.has(index)) return label &&= { style: label.style, number: label.number + 1 };
    const range = ranges.get(index);
    const style = { S: getSimple(range, "S"), P: getSimple(range, "P") };
    return label = range && { style, number: getNumber(range, "St") ?? 1 };
  });
}

/** Each page keeps the label that it had. One that had none is numbered by its place. */
export function writePageLabels(target: PdfFile, own: readonly (Label | undefined)[]): void {
  if (!own.some(Boolean)) return;
  const labels = own.map((label, at) => label ?? { style: PLAIN, number: at + 1 });
  const starts = labels.flatMap(({ style, number }, at): Literal[] => {
    const before = labels[at - 1];
    return before?.style === style && before.number + 1 === number ? [] : [at, { ...style, St: number }];
  });
  put(target.catalog, "PageLabels", { Nums: starts });
}
