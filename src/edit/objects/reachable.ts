import {
  dictOf,
  getName,
  nameText,
  PDFArray,
  type PDFDict,
  type PdfFile,
  PDFNull,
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
  for (const { value: holder, ...outer } of queue) {
    const dict = dictOf(holder);
    for (const [at, item] of dict ? dict.entries() : (holder as PDFArray).asArray().entries()) {
      const value = typeof at === "number" || dict!.has(at) ? file.resolve(item) : undefined;
      if (!value) continue;
      let replaced = false;
      const replace = (other: PDFObject | undefined): void => {
        replaced = true;
        if (typeof at === "number") (holder as PDFArray).set(at, other ?? PDFNull);
        else if (other) dict!.set(at, other);
        else dict!.delete(at);
      };
      const slot = typeof at === "number"
        ? { value, owner: outer.owner, key: outer.key, ownerKey: outer.ownerKey, replace }
        : { value, owner: dict!, key: nameText(at), ownerKey: outer.key, replace };
      yield slot;
      if (replaced || !(value instanceof PDFArray || dictOf(value)) || seen.has(value)) continue;
      seen.add(value);
      queue.push(slot);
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
