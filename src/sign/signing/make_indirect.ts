import { type Field, getArray, getDict, getRaw, type Page, PDFDict, type PdfFile, put } from "../../pdf/mod.ts";

/**
 * pyHanko compares revisions by reference, and fails the first signature of a file that is signed again if an
 * annotation or a check box's states are written inline. Giving them numbers changes nothing else.
 */
export function makeIndirect(file: PdfFile, fields: Field[], page: Page | undefined): void {
  const annotations = getArray(page?.dict, "Annots");
  annotations?.asArray().forEach((annotation, index) => {
    if (annotation instanceof PDFDict) annotations.set(index, file.add(annotation));
  });
  for (const appearances of fields.flatMap(({ dict }) => getDict(dict, "AP") ?? [])) {
    for (const key of ["N", "R", "D"]) {
      const states = getRaw(appearances, key);
      if (states instanceof PDFDict) put(appearances, key, file.add(states));
    }
  }
}
