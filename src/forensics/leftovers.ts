// What a file holds that no viewer shows, and what it says of itself that does not agree.
import { Failure, quote } from "../base/failure.ts";
import { readMetadataApart } from "../pdf/facts/mod.ts";
import {
  dictOf,
  get,
  getName,
  getNumbers,
  PDFArray,
  type PdfFile,
  type PDFObject,
  PDFRawStream,
  PDFRef,
} from "../pdf/mod.ts";

export interface Orphan {
  object: number;
  type: string;
  /** As stored, for a stream. */
  bytes?: number;
}

/** The dictionaries and streams that are in use by the cross-references, and that nothing leads to. */
export function orphansOf(file: PdfFile): Orphan[] {
  const load = (ref: PDFRef): PDFObject | undefined => {
    try {
      return file.load(ref);
    } catch (error) {
      if (error instanceof Failure) return undefined;
      throw error;
    }
  };
  const reached = new Set<PDFObject | undefined>([file.trailer]);
  for (const value of reached) {
    if (value instanceof PDFRef) reached.add(load(value));
    for (const item of value instanceof PDFArray ? value.asArray() : dictOf(value)?.values() ?? []) reached.add(item);
  }
  const loose = file.storedRefs().filter((ref) => !reached.has(ref)).map((ref) => [ref, load(ref)] as const);
  // A linearised file's first dictionary and its hint stream are found by their places.
  const hints = loose.flatMap(([, object]) => get(object, "Linearized") ? getNumbers(object, "H") ?? [] : []);
  return loose.flatMap(([{ objectNumber }, object]) => {
    const type = getName(object, "Subtype") ?? getName(object, "Type");
    const entry = file.xref.entries.get(objectNumber)!;
    const isFrame = type === "XRef" || type === "ObjStm" || get(object, "Linearized") ||
      ("offset" in entry && hints.some((hint) => Math.abs(hint - entry.offset) < 4));
    const bytes = object instanceof PDFRawStream ? object.contents.length : undefined;
    return dictOf(object) && !isFrame
      ? { object: objectNumber, type: type ?? (bytes === undefined ? "dictionary" : "stream"), bytes }
      : [];
  });
}

/** Programs write the two a moment apart, and a date without a zone may be half a day out. */
function apart(one: string, other: string): number {
  const hasZones = [one, other].every((date) => /(Z|[+-]\d\d:\d\d)$/.test(date));
  const [first, second] = [one, other].map((date) => Date.parse(/T[\d:.]+$/.test(date) ? `${date}Z` : date));
  return Math.abs(first - second) > (hasZones ? 60 : 14 * 3600) * 1000 ? first - second : 0;
}

export function disagreementsOf(file: PdfFile, now: Date): string[] {
  const { info, xmp } = readMetadataApart(file);
  const found = (Object.keys(info) as (keyof typeof info)[]).flatMap((key) => {
    const [one, other] = [info[key], xmp[key]];
    const differs = one && other && (key === "created" || key === "modified" ? apart(one, other) : one !== other);
    return differs ? `${key} is ${quote(one)} in the Info dictionary, and ${quote(other)} in the XMP` : [];
  });
  const [created, modified] = [info.created ?? xmp.created, info.modified ?? xmp.modified];
  if (created && modified && apart(modified, created) < 0) {
    found.push(`it was modified on ${modified}, before it was created on ${created}`);
  }
  for (const date of new Set([created, modified])) {
    if (date && apart(date, now.toISOString()) > 0) found.push(`its date ${date} lies in the future`);
  }
  return found;
}
