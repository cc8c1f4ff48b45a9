// The earlier states of a file, which each incremental update leaves in it (ISO 32000-2, 7.5.6).
import { Buffer } from "node:buffer";
import { Failure } from "../base/failure.ts";
import { type Credential, getNumber, openPdf, type PdfFile, unlock } from "../pdf/mod.ts";

/** Each costs a pass over the cross-references. */
const MOST_REVISIONS = 200;

/** Where each revision ends, oldest first. Only those count that the file's own cross-references lead back to. */
export function revisionEnds({ bytes, xref }: PdfFile): number[] {
  const starts = new Set([xref.start, ...xref.trailers.map((trailer) => getNumber(trailer, "Prev"))]);
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const ends = new Map<number, number>();
  for (let at = text.indexOf("startxref"); at >= 0; at = text.indexOf("startxref", at + 1)) {
    const [whole, start] = /^startxref\s+(\d+)\s+%%EOF[ \t]*(\r\n|\r|\n)?/.exec(text.toString("latin1", at, at + 64)) ??
      [];
    if (whole && +start > 0 && starts.has(+start) && !ends.has(+start)) ends.set(+start, at + whole.length);
  }
  if (ends.size > MOST_REVISIONS) throw new Failure(`the PDF has more than the limit of ${MOST_REVISIONS} revisions`);
  // What cannot be followed back is one revision, however it came about.
  return ends.has(xref.start!) ? [...ends.values()] : [...ends.values(), bytes.length];
}

export function openRevision(bytes: Uint8Array, end: number, credential: Credential): PdfFile {
  return unlock(openPdf(bytes.subarray(0, end)), credential);
}
