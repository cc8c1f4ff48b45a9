import * as z from "zod";
import { pdfInput } from "../../executor/fields.ts";
import { listOf, strings } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { groundsFor, revocationInput, trustInput } from "./long_term.ts";
import { signatureResult } from "./signature_result.ts";

export const verifySignatures = defineTool({
  name: "verify_signatures",
  tier: "enterprise",
  risk: "safe",
  description:
    "Check each signature's integrity, coverage, later changes, trust, timestamps and revocation, offline. Report all: intact is not trusted.",
  input: () => ({ ...pdfInput, ...trustInput, ...revocationInput }),
  result: () => ({
    signature_count: z.int(),
    signatures: listOf(signatureResult()),
    document_timestamps: listOf(signatureResult()),
    empty_fields: strings(),
  }),
  async run(args, context) {
    const { verifyDocument } = await import("../../sign/mod.ts");
    const grounds = await groundsFor(args, context);
    const pdf = await context.pdf(args);
    const { signatures, ...rest } = verifyDocument(pdf.bytes, grounds, pdf);
    return { data: { signature_count: signatures.length, signatures, ...rest } };
  },
});
