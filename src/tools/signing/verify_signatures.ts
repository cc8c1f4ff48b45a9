import * as z from "zod";
import { pdfInput } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { now } from "../../host/clock.ts";
import { readFile } from "../../host/files.ts";

export const verifySignatures = defineTool({
  name: "verify_signatures",
  tier: "enterprise",
  risk: "safe",
  description: "Check each signature of a PDF: integrity, coverage, later changes, trust and timestamps, offline, " +
    "without revocation. Report all five: an intact signature may be untrusted, or followed by changes.",
  input: () => ({
    ...pdfInput,
    trust_roots: z.array(z.string()).describe("PEM certificates to trust, in place of the configured ones").optional(),
  }),
  async run(args, context) {
    const { readRoots, verifyDocument } = await import("../../sign/mod.ts");
    const roots = args.trust_roots?.length
      ? args.trust_roots.flatMap((pem, index) => readRoots(pem, `trust_roots[${index}]`))
      : context.config.trust_roots.flatMap((path) => readRoots(readFile(path), path));
    const pdf = await context.pdf(args);
    const { signatures, ...rest } = verifyDocument(pdf.bytes, roots, now(), pdf);
    return { data: { signature_count: signatures.length, signatures, ...rest } };
  },
});
