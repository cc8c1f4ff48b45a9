import { concatBytes, latin1Bytes } from "../base/bytes.ts";
import { getRaw } from "./entries.ts";
import type { PDFRef } from "./objects.ts";
import type { PdfFile } from "./pdf_file.ts";
import { refuseEncrypted, SectionWriter } from "./section_writer.ts";

/** The file's own bytes, then an update with only the objects that changed (ISO 32000-2, 7.5.6). */
export function appendRevision(file: PdfFile): Uint8Array<ArrayBuffer> {
  return placeRevision(file).bytes;
}

/** As `appendRevision`, also telling at which byte each changed object begins. */
export function placeRevision(file: PdfFile): { bytes: Uint8Array<ArrayBuffer>; offsets: Map<PDFRef, number> } {
  refuseEncrypted(file);
  const { bytes, xref } = file;
  const writer = new SectionWriter(file, bytes.length - xref.origin);
  if (bytes.at(-1) !== 0x0a) writer.write(latin1Bytes("\n"));
  writer.entries.set(0, null);
  if (xref.start === undefined) {
    // Nothing can be chained to damaged cross-references, so this section lists every object.
    for (let number = 1; number < file.size; number++) {
      const entry = xref.entries.get(number) ?? null;
      writer.entries.set(number, entry && "offset" in entry ? { ...entry, offset: entry.offset - xref.origin } : entry);
    }
  }
  const offsets = new Map<PDFRef, number>();
  for (const [ref, object] of file.changes()) {
    offsets.set(ref, xref.origin + writer.offset);
    writer.object(ref, object);
  }
  writer.finish(xref.kind, file.size, {
    Root: getRaw(file.trailer, "Root"),
    Info: getRaw(file.trailer, "Info"),
    Prev: xref.start,
  });
  return { bytes: concatBytes([bytes, ...writer.parts]), offsets };
}
