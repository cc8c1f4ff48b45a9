import { inOnePiece, type OutputPart } from "../base/output.ts";
import { getList, getName, getRaw, put, textOf } from "./entries.ts";
import { type PDFObject, PDFRawStream, PDFRef } from "./objects.ts";
import type { PdfFile } from "./pdf_file.ts";
import type { Xref } from "./read_xref.ts";
import type { Security } from "./security/security.ts";
import { serialize } from "./serialize.ts";
import { entries, ref } from "./syntax.ts";
import { writeObject, writerFor } from "./write_object.ts";

export interface RewriteOptions {
  /** Encrypts the new file: `file.security` keeps its protection. Without it, the new file is plain. */
  security?: Security;
  version?: string;
  /** By default the original's, since PDF/A-1 forbids object streams. */
  kind?: Xref["kind"];
  /** Of the compression of object streams. */
  level?: number;
  /** Objects that are stored as another: one that equals them, or a smaller form. */
  twins?: ReadonlyMap<PDFObject, PDFObject>;
}

/** A stream's own crypt filter belongs to the handler that it was read under. */
function withoutCryptFilter(object: PDFObject): PDFObject {
  if (!(object instanceof PDFRawStream) || textOf(getList(object, "Filter")[0]) !== "Crypt") return object;
  const dict = object.dict.clone();
  for (const key of ["Filter", "DecodeParms"]) {
    const rest = getList(dict, key).slice(1);
    put(dict, key, rest.length > 0 ? rest : undefined);
  }
  return PDFRawStream.of(dict, object.contents);
}

/** A new file with only what the catalog and /Info lead to, renumbered: no earlier revision and no orphan survives. */
export function rewrite(file: PdfFile, options: RewriteOptions = {}): Uint8Array<ArrayBuffer> {
  return inOnePiece(rewriteInParts(file, options));
}

/** As `rewrite`, without copying the data of the streams. */
export function rewriteInParts(file: PdfFile, options: RewriteOptions = {}): OutputPart[] {
  const { security, level, twins, kind = file.version < "1.5" ? "table" : file.xref.kind } = options;
  const { version = kind === "stream" && file.version < "1.5" ? "1.5" : file.version } = options;
  const writer = writerFor(file, security, { version, kind, level });

  const numbers = new Map<PDFObject, number>();
  function renumber(value: PDFObject | undefined): string | undefined {
    const found = file.resolve(value);
    if (!found) return undefined;
    const object = twins?.get(found) ?? found;
    if (!numbers.has(object)) numbers.set(object, writer.reserve());
    return ref(numbers.get(object)!);
  }
  const writeRef = (value: PDFRef): string => renumber(value) ?? "null";
  const trailer = { Root: renumber(file.catalog), Info: renumber(getRaw(file.trailer, "Info")) };

  // Writing an object numbers those that it refers to, so the map grows ahead of this loop.
  for (const [object, number] of numbers) {
    // A signature's bytes are found by their place in the file, so it is never packed. Some readers look for the
    // catalog before they have the key.
    const alone = kind === "table" || object instanceof PDFRawStream || getName(object, "Type") === "Sig" ||
      (security && object === file.catalog);
    if (!alone) writer.packed(number, serialize(object, writeRef));
    else {
      const written = security && security === file.security ? object : withoutCryptFilter(object);
      writeObject(writer, PDFRef.of(number), written, security, writeRef);
    }
  }
  const encrypt = security && writer.reserve();
  if (security) writer.object(encrypt!, security.dictionary);
  return writer.finishInParts(entries({ ...trailer, Encrypt: encrypt && ref(encrypt) }));
}
