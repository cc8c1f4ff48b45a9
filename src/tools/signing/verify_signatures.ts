import { pdfInput } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { groundsFor, revocationInput, trustInput } from "./long_term.ts";

export const verifySignatures = defineTool({
  name: "verify_signatures",
  tier: "enterprise",
  risk: "safe",
  description:
    "Check each signature of a PDF, offline: integrity, coverage, later changes, trust, timestamps, revocation. " +
    "Report them all: an intact signature may be untrusted, or followed by changes.",
  input: () => ({ ...pdfInput, ...trustInput, ...revocationInput }),
  async run(args, context) {
    const { verifyDocument } = await import("../../sign/mod.ts");
    const grounds = await groundsFor(args, context);
    const pdf = await context.pdf(args);
    const { signatures, ...rest } = verifyDocument(pdf.bytes, grounds, pdf);
    return { data: { signature_count: signatures.length, signatures, ...rest } };
  },
});
