import { createHash } from "node:crypto";
import { LIMITS } from "../base/limits.ts";
import { dictOf, getName, getRaw } from "./entries.ts";
import { PDFArray, type PDFObject, PDFRawStream, PDFRef } from "./objects.ts";
import type { PdfFile } from "./pdf_file.ts";
import { serialize } from "./serialize.ts";

/** What stands under these keys is drawn or read, and means the same wherever it is used. */
const SHAREABLE_KEYS = ["Resources", "Contents", "DR", "DestOutputProfile", "EF", "Thumb"];
const TAG_ROOT = "StructTreeRoot";

/** Two of these are two, however alike: each has a state, or a place in a tree. */
function hasIdentity(object: PDFObject): boolean {
  return /^(OCG|Page|Pages|Catalog|Annot|Sig)$/.test(getName(object, "Type") ?? "") ||
    ["Parent", "P", "StructParent", "StructParents"].some((key) => getRaw(object, key));
}

/** Every array, dictionary and stream that the trailer leads to, short of the tags, which use no resources. */
export function containersOf(file: PdfFile): Set<PDFObject> {
  const found = new Set<PDFObject>([file.trailer]);
  const meet = (value: PDFObject): void => {
    const object = file.resolve(value);
    if (object && (object instanceof PDFArray || dictOf(object)) && !isTag(object)) found.add(object);
  };
  for (const object of found) (object instanceof PDFArray ? object.asArray() : dictOf(object)!.values()).forEach(meet);
  return found;
}

function isTag(object: PDFObject): boolean {
  return getName(object, "Type") === TAG_ROOT || (getRaw(object, "P") instanceof PDFRef && !!getRaw(object, "S"));
}

/** Each font, picture or other resource that equals an earlier one in all that it refers to, with that one. */
export function findTwins(file: PdfFile): Map<PDFObject, PDFObject> {
  const twins = new Map<PDFObject, PDFObject>(),
    ids = new Map<PDFObject, number>(),
    firsts = new Map<string, PDFObject>();
  /** Equal objects get one number. Each has its own until it is known, so a loop ends, and makes its members unique. */
  function idOf(ref: PDFRef, depth: number): string {
    const object = file.resolve(ref);
    if (!object) return "null";
    if (!ids.has(object)) {
      ids.set(object, ids.size);
      if (depth < LIMITS.nesting && !hasIdentity(object)) compare(object, depth);
    }
    return `${ids.get(object)} R`;
  }
  function compare(object: PDFObject, depth: number): void {
    const data = object instanceof PDFRawStream ? createHash("sha256").update(object.contents).digest("base64") : "";
    const key = serialize(object, (ref) => idOf(ref, depth + 1)) + data, first = firsts.get(key);
    if (!first) firsts.set(key, object);
    else if (first !== object) {
      twins.set(object, first);
      ids.set(object, ids.get(first)!);
    }
  }
  for (const owner of containersOf(file)) {
    for (const key of SHAREABLE_KEYS) {
      const value = getRaw(owner, key);
      if (value) serialize(value, (ref) => idOf(ref, 0));
    }
  }
  return twins;
}
