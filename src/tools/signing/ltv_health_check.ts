import * as z from "zod";
import { pdfInput } from "../../executor/fields.ts";
import { listOf, strings } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { groundsFor, trustInput } from "./long_term.ts";

export const ltvHealthCheck = defineTool({
  name: "ltv_health_check",
  tier: "enterprise",
  risk: "safe",
  description: "Each signature's PAdES level, what it lacks, and when it needs a new timestamp.",
  input: () => ({ ...pdfInput, ...trustInput }),
  result: () => ({
    signature_count: z.int(),
    signatures: listOf({
      field: z.string(),
      level: z.string().nullable(),
      missing: strings(),
      renew_by: z.string().nullable(),
    }),
  }),
  async run(args, context) {
    const { longevityReport } = await import("../../sign/mod.ts");
    const grounds = await groundsFor(args, context);
    const pdf = await context.pdf(args);
    const signatures = longevityReport(pdf.bytes, grounds, pdf);
    if (signatures.length > 0 && grounds.roots.length === 0) {
      context.warn("no trust roots were given, so the levels say what the file holds, not who vouches for it");
    }
    return { data: { signature_count: signatures.length, signatures } };
  },
});
