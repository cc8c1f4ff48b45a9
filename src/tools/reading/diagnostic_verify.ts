import * as z from "zod";
import { PasswordFailure } from "../../base/failure.ts";
import { pdfInput } from "../../executor/fields.ts";
import { strings } from "../../executor/result_fields.ts";
import { type Context, defineTool, type InputPdf } from "../../executor/tool.ts";
import type { StructureProblem } from "../../pdf/mod.ts";

/** An encrypted file hides its objects and its page tree. */
async function hiddenProblems(input: InputPdf, context: Context): Promise<StructureProblem[]> {
  const { checkStructure } = await import("../../pdf/mod.ts");
  try {
    return checkStructure(input.bytes, input);
  } catch (error) {
    if (!(error instanceof PasswordFailure) || input.password) throw error;
    context.warn(`${input.name} is encrypted, so its page tree was not checked; give its password`);
    return [];
  }
}

export const diagnosticVerify = defineTool({
  name: "diagnostic_verify",
  tier: "core",
  risk: "safe",
  description: "Check a PDF's structure for damage; not its signatures.",
  input: () => pdfInput,
  result: () => ({ valid: z.boolean(), problems: strings() }),
  async run(args, context) {
    const [input, { checkStructure, openPdf }] = await Promise.all([context.pdf(args), import("../../pdf/mod.ts")]);
    let problems = checkStructure(input.bytes);
    if (problems.length === 0 && openPdf(input.bytes).encrypted) problems = await hiddenProblems(input, context);
    return {
      data: { valid: problems.length === 0, problems: problems.map(({ part, message }) => `${part}: ${message}`) },
    };
  },
});
