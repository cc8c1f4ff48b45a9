import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { PERMISSIONS } from "../../base/permissions.ts";
import { outputPath, pdfInput } from "../../executor/fields.ts";
import { strings } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { protectionInput, protectionOf } from "./protection.ts";

export const protectPdf = defineTool({
  name: "protect_pdf",
  tier: "core",
  risk: "review",
  description: "Encrypt a PDF with new_password and permissions, or decrypt it.",
  input: () => ({
    ...pdfInput,
    ...protectionInput(),
    decrypt: z.boolean().optional(),
    drop_signatures: z.boolean().optional(),
    ...outputPath,
  }),
  result: () => ({ page_count: z.int(), encrypted: z.boolean(), permissions: strings().optional() }),
  async run(args, context) {
    const protection = protectionOf(args);
    if (!protection === !args.decrypt) {
      throw new Failure(
        protection ? "decrypt does not go with new passwords or permissions" : "there is nothing to do",
        "give new_password or permissions to encrypt, or decrypt: true",
      );
    }
    const { protectPdf } = await import("../../edit/protect/protect_pdf.ts");
    const { output, pageCount } = protectPdf(context, await context.pdf(args), protection, args.drop_signatures);
    const permissions = PERMISSIONS.filter((name) => protection?.permissions?.includes(name) ?? true);
    return { data: { page_count: pageCount, encrypted: !!protection, permissions }, pdf: output };
  },
});
