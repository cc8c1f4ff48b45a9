import { Failure, quote } from "../base/failure.ts";
import type { Conformance } from "./conformance.ts";

/** What a file is to the document that holds it (ISO 32000-2, table 43). These are the ones that PDF/A-3 knows. */
export const RELATIONSHIPS = ["Source", "Data", "Alternative", "Supplement", "Unspecified"] as const;

export const FACTUR_X_FILE = "factur-x.xml";

/** A file to embed. */
export interface Attachment {
  name: string;
  bytes: Uint8Array;
  mediaType: string;
  description?: string;
  relationship: typeof RELATIONSHIPS[number];
}

export function checkAttachments(conformance: Conformance[], attachments: Attachment[]): void {
  const names = new Set<string>();
  for (const { name } of attachments) {
    // Saved from a reader, they would overwrite each other on most disks.
    if (names.has(name.toLowerCase())) throw new Failure(`two attachments are named ${quote(name)}`, "rename one");
    names.add(name.toLowerCase());
  }
  // ISO 19005-4, A.2.
  if (conformance.includes("pdfa-4f") && attachments.length === 0) {
    throw new Failure("PDF/A-4f needs an attachment", "attach a file, or ask for pdfa-4");
  }
}
