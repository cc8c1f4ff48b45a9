import * as z from "zod";
import { pdfInput } from "../../executor/fields.ts";
import { listOf, strings } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { CONFORMANCES, STANDARDS } from "../../model/conformance.ts";

export const complianceCheck = defineTool({
  name: "compliance_check",
  tier: "enterprise",
  risk: "safe",
  description: "Check a PDF against PDF/A or PDF/UA by rule, with clause, place and fix. Says what it does not check.",
  input: () => ({ ...pdfInput, standard: z.enum(CONFORMANCES) }),
  result: () => ({
    standard: z.string(),
    passed: z.boolean(),
    failed_rules: listOf({
      rule: z.string(),
      clause: z.string(),
      requires: z.string(),
      count: z.int(),
      places: strings(),
      fix: z.string(),
    }),
    passed_rules: strings(),
    not_checked: strings(),
  }),
  async run(args, context) {
    const [pdf, { openPdf, unlock }, { checkStandard }] = await Promise.all([
      context.pdf(args),
      import("../../pdf/mod.ts"),
      import("../../standards/mod.ts"),
    ]);
    const standard = STANDARDS[args.standard];
    return { data: { standard: standard.name, ...checkStandard(unlock(openPdf(pdf.bytes), pdf), standard) } };
  },
});
