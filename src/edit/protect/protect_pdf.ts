import type { Output } from "../../base/output.ts";
import {
  claimsOf,
  getDict,
  getNumber,
  newSecurity,
  type PdfFile,
  type Protection,
  put,
  readPacket,
  rewriteInParts,
  withoutClaims,
  writePacket,
} from "../../pdf/mod.ts";
import type { PdfInput } from "../../read/mod.ts";
import { type Job, openDecrypted } from "../job.ts";
import { requireUnsigned } from "../objects/unsigned.ts";

const ADOBE_LEVEL = 8;

/** Revision 6 is part of PDF 2.0; before, it is an extension of Adobe's to 1.7. */
function declareRevision6(file: PdfFile): void {
  if (file.version >= "2.0") return;
  if (file.version < "1.7") put(file.catalog, "Version", "1.7");
  const extensions = getDict(file.catalog, "Extensions") ?? file.makeDict();
  if ((getNumber(getDict(extensions, "ADBE"), "ExtensionLevel") ?? 0) >= ADOBE_LEVEL) return;
  put(extensions, "ADBE", { BaseVersion: "1.7", ExtensionLevel: ADOBE_LEVEL });
  put(file.catalog, "Extensions", extensions);
}

/** The PDF under a new protection, or under none. */
export function protectPdf(
  job: Job,
  input: PdfInput & { name: string },
  protection: Protection | undefined,
  dropSignatures = false,
): { output: Output; pageCount: number } {
  const security = protection && newSecurity(protection);
  const source = openDecrypted(job, { ...input, keepEncryption: true });
  const { file, pages: { length: pageCount } } = source;
  if (!security && !file.encrypted) {
    job.warn(`${input.name} is not encrypted, so the output is a copy of it`);
    return { output: input.bytes, pageCount };
  }
  if (file.security?.restricts && !file.security.isOwner) {
    job.warn(`${input.name} had restrictions, which were lifted without its owner password`);
  }
  requireUnsigned(job, source, input.name, security ? "encrypting" : "decrypting", dropSignatures);
  if (security) {
    const packet = readPacket(file);
    if (claimsOf(packet, "PDF/A").length > 0) {
      writePacket(file, withoutClaims(packet, "PDF/A"));
      job.warn("PDF/A forbids encryption, so the output does not claim to be PDF/A");
    }
    declareRevision6(file);
  }
  return { output: rewriteInParts(file, { security }), pageCount };
}
