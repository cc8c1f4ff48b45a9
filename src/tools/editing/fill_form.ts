import * as z from "zod";
import { Failure, quote } from "../../base/failure.ts";
import { editedInput, outputPath } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { fieldValues } from "../../model/field_values.ts";

/** By the time that a call is read, such a number has lost its last digits. */
function checkExact(fields: object): void {
  for (const [name, value] of Object.entries(fields)) {
    if (typeof value === "object" && value !== null) checkExact(value);
    else if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      throw new Failure(`the number for ${quote(name)} has too many digits to be kept exactly`, "give it as a string");
    }
  }
}

export const fillForm = defineTool({
  name: "fill_form",
  tier: "pro",
  risk: "review",
  description: "Fill a PDF's form. With no PDF, only returns XFDF.",
  input: () => ({
    fields: z.record(z.string(), z.unknown()).describe("Name to text, option, true/false or list"),
    pdf_filename: z.string().optional(),
    ...editedInput,
    flatten: z.boolean().optional(),
    ...outputPath,
  }),
  result: () => ({ xfdf: z.string(), field_count: z.int() }),
  async run(args, context) {
    const { writeXfdf } = await import("../../edit/forms/write_xfdf.ts");
    const values = fieldValues(args.fields);
    checkExact(args.fields);
    const data = { xfdf: writeXfdf(values, args.pdf_filename), field_count: values.size };
    if (!args.source && !args.document_id) {
      if (!args.flatten && !args.file_path) return { data };
      throw new Failure(`${args.flatten ? "flatten" : "file_path"} needs a PDF to fill`, "pass source or document_id");
    }
    const { fillForm } = await import("../../edit/forms/fill_form.ts");
    const options = { flatten: args.flatten ?? false, fontPaths: context.config.font_dirs };
    return { data, pdf: await fillForm(context, await context.pdf(args), values, options) };
  },
});
