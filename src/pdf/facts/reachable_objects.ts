import { dictOf } from "../entries.ts";
import { PDFArray, type PDFObject } from "../objects.ts";
import type { PdfFile } from "../pdf_file.ts";
import { nameText } from "../text_strings.ts";

/** Tags can be most of a file's objects, and nothing is drawn or run from them. */
const TAG_KEYS = ["StructTreeRoot", "SD", "SE"];

/** Every dictionary and stream that the catalog leads to, each with the key under which it was first met. */
export function reachableObjects(file: PdfFile): Map<PDFObject, string> {
  const found = new Map<PDFObject, string>([[file.catalog, "Root"]]);
  const meet = (value: PDFObject, key: string): void => {
    const object = file.resolve(value);
    if (object && (object instanceof PDFArray || dictOf(object)) && !found.has(object)) found.set(object, key);
  };
  for (const [object, key] of found) {
    if (object instanceof PDFArray) object.asArray().forEach((item) => meet(item, key));
    for (const [name, value] of dictOf(object)?.entries() ?? []) {
      if (!TAG_KEYS.includes(nameText(name))) meet(value, nameText(name));
    }
  }
  return new Map([...found].filter(([object]) => dictOf(object)));
}
