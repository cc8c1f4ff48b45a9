import type { OutputPart } from "../base/output.ts";
import { getRaw } from "./entries.ts";
import { PDFRawStream, type PDFRef } from "./objects.ts";
import type { PdfFile } from "./pdf_file.ts";
import { serialize } from "./serialize.ts";
import { entries } from "./syntax.ts";
import { writeObject, writerFor } from "./write_object.ts";

/** The file's own bytes, then an update with only the objects that changed (ISO 32000-2, 7.5.6), encrypted as it is. */
export function appendRevision(file: PdfFile): OutputPart[] {
  return [file.bytes, placeRevision(file).update];
}

/** The update alone, and at which of its bytes each new object begins. */
export function placeRevision(file: PdfFile): { update: Uint8Array; offsets: Map<PDFRef, number> } {
  const { bytes, security, size, xref: { origin, start, kind, entries: places } } = file;
  const writer = writerFor(file, security, { after: { bytes, origin, previous: start }, kind, size });
  // Nothing can be chained to damaged cross-references, so this section then lists every object.
  for (const [number, place] of start === undefined ? places : []) {
    if (place && number > 0) {
      writer.keep(number, "offset" in place ? { ...place, offset: place.offset - origin } : place);
    }
  }
  const offsets = new Map<PDFRef, number>();
  for (const [ref, object] of file.changes()) {
    // In an encrypted file, pyHanko finds a dictionary that has left its object stream changed throughout.
    const wasPacked = "container" in (places.get(ref.objectNumber) ?? {});
    if (security && kind === "stream" && wasPacked && !(object instanceof PDFRawStream)) {
      writer.packed(ref.objectNumber, serialize(object));
      continue;
    }
    offsets.set(ref, origin + writer.offset - bytes.length);
    writeObject(writer, ref, object, security);
  }
  const [Root, Info, Encrypt] = ["Root", "Info", "Encrypt"].map((key) => getRaw(file.trailer, key))
    .map((value) => value && serialize(value));
  return { update: writer.finish(entries({ Root, Info, Encrypt })), offsets };
}
