import * as z from "zod";
import { opaque, strings } from "../../executor/result_fields.ts";

/** What `verify_signatures` says of a signature or a document timestamp. */
export const signatureResult = () => ({
  field: z.string(),
  signer: z.string().nullable(),
  certificate: opaque().nullable(),
  algorithm: z.string().nullable(),
  integrity: z.enum(["intact", "broken", "unsupported"]),
  covers_whole_file: z.boolean(),
  coverage: z.string(),
  later_changes: z.string(),
  later_changes_detail: strings(),
  certifies: z.boolean(),
  trust: z.string(),
  trust_detail: z.string(),
  revocation: z.string(),
  revocation_detail: z.string(),
  timestamps: z.array(opaque()),
  proven_time: z.string().nullable(),
  level: z.string().nullable(),
  claimed: opaque(),
});
