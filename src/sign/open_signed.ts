import { type Credential, openPdf, type PdfFile, unlock } from "../pdf/mod.ts";

/** Ready to be read and appended to, even if it is encrypted. */
export function openSigned(pdf: Uint8Array, credential: Credential): PdfFile {
  return unlock(openPdf(pdf), credential);
}
