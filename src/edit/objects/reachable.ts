import {
  dictOf,
  getName,
  nameText,
  PDFArray,
  type PDFDict,
  type PdfFile,
  type PDFObject,
  type PDFRawStream,
} from "../../pdf/mod.ts";

/** A place where an object is used. */
export interface Slot {
  /** Resolved. */
  value: PDFObject;
  /** The nearest dictionary around it, and the key there; an array's items share the array's. */
  owner: PDFDict;
  key: string;
  /** The key under which `owner` stands. */
  ownerKey: string;
  /** Undefined removes the entry, or leaves null in an array. */
  replace(value: PDFObject | undefined): void;
}

/** Every slot that the trailer leads to, breadth first. What is replaced or removed on the way is not entered. */
export function* reachableSlots(file: PdfFile): Generator<Slot, void> {
  const queue: Omit<Slot, "replace">[] = [{ value: file.trailer, owner: file.trailer, key: "", ownerKey: "" }];
  const seen = new Set<PDFObject>();
  function* visit(held: PDFObject, place: Omit<Slot, "value">): Generator<Slot, void> {
    const value = file.resolve(held);
    if (!value) return;
    let replaced = false;
    yield { ...place, value, replace: (other) => (replaced = true, place.replace(other)) };
    if (replaced || seen.has(value) || !(value instanceof PDFArray || dictOf(value))) return;
    seen.add(value);
    queue.push({ ...place, value });
  }
  for (const { value, owner, key, ownerKey } of queue) {
    if (value instanceof PDFArray) {
      for (const [index, item] of value.asArray().entries()) {
        const replace = (other?: PDFObject): void => value.set(index, other ?? file.context.obj(null));
        yield* visit(item, { owner, key, ownerKey, replace });
      }
      continue;
    }
    const dict = dictOf(value)!;
    for (const [name, item] of dict.entries()) {
      const replace = (other?: PDFObject): void => void (other ? dict.set(name, other) : dict.delete(name));
      if (dict.has(name)) yield* visit(item, { owner: dict, key: nameText(name), ownerKey: key, replace });
    }
  }
}

/** Empties a dictionary, so that it gives nothing away whatever still refers to it. */
export function wipe(dict: PDFDict): void {
  // A damaged file may list these among its pages or annotations.
  if (/^(Catalog|Pages)$/.test(getName(dict, "Type") ?? "")) return;
  for (const key of dict.keys()) dict.delete(key);
}

/** Takes the matching items out of an array, in place. */
export function removeItems(array: PDFArray | undefined, matches: (item: PDFObject | undefined) => boolean): void {
  if (!array) return;
  const kept = array.asArray().filter((_, index) => !matches(array.lookup(index)));
  while (array.size() > 0) array.remove(array.size() - 1);
  for (const item of kept) array.push(item);
}

/** Makes a stream the same as another, for everything that refers to it. */
export function overwrite(stream: PDFRawStream, other: PDFRawStream): void {
  wipe(stream.dict);
  for (const [key, value] of other.dict.entries()) stream.dict.set(key, value);
  Object.assign(stream, { contents: other.contents });
}
