import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { outputPath, pdfInput } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";

export const fillForm = defineTool({
  name: "fill_form",
  tier: "pro",
  risk: "review",
  description: "Fill a PDF's form, in any script; get its field names from extract_form_data. " +
    "With no PDF, only returns the values as XFDF.",
  input: {
    fields: z.record(z.string(), z.unknown()).describe("Name to text, option, true/false or list"),
    pdf_filename: z.string().optional().describe("Named in the XFDF"),
    ...pdfInput,
    flatten: z.boolean().optional().describe("Make the values part of the page"),
    ...outputPath,
  },
  async run(args, context) {
    const { fieldValues } = await import("../../edit/forms/field_values.ts");
    const { writeXfdf } = await import("../../edit/forms/write_xfdf.ts");
    const values = fieldValues(args.fields);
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
