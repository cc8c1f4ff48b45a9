import { openPdf, type PdfFile } from "../../pdf/mod.ts";

/** Gives an encrypted PDF's content as a plain one. */
export type Decrypt = (pdf: Uint8Array) => Promise<Uint8Array>;

/** A file up to the end of one of its revisions. The two differ only if it is encrypted. */
export interface Revision {
  /** As it is stored, for its bytes and cross-references. */
  stored: PdfFile;
  /** For its objects. */
  content: PdfFile;
}

export async function openRevision(pdf: Uint8Array, decrypt: Decrypt): Promise<Revision> {
  const stored = openPdf(pdf);
  return { stored, content: stored.encrypted ? openPdf(await decrypt(pdf)) : stored };
}
