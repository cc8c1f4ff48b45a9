import * as z from "zod";
import { decodeText } from "../../base/decode_text.ts";
import { pdfInput } from "../../executor/fields.ts";
import { bbox, listOf, partResult, strings } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import type { FormField } from "../../pdf/facts/mod.ts";
import { objectsOf, withReader } from "./opening.ts";
import { listPaging, pageBounds, pageRange, partOf } from "./paging.ts";
import { printedPlaces } from "./placed_fields.ts";

async function xfdfFields(documents: Uint8Array[]): Promise<FormField[]> {
  const { parseXfdf } = await import("../../markup/xfdf.ts");
  return documents.flatMap((bytes) => [...parseXfdf(decodeText(bytes, "the embedded XFDF"))])
    .map(([name, value]) => ({ name, type: Array.isArray(value) ? "choice" : "text", value }));
}

/** What the form shows comes first; XFDF fills in what it lacks. */
function merge(formFields: FormField[], fromXfdf: FormField[]): FormField[] {
  const fields = new Map<string, FormField>();
  for (const field of [...formFields, ...fromXfdf]) {
    const known = fields.get(field.name);
    if (!known?.value.length) fields.set(field.name, { ...known ?? field, value: field.value });
  }
  return [...fields.values()];
}

/** A field that no page shows is listed only with the whole document. */
function onPages(fields: FormField[], indexes: number[], pageCount: number): FormField[] {
  const asked = new Set(indexes);
  return asked.size === pageCount ? fields : fields.flatMap((field) => {
    const first = field.widgets?.find(({ page }) => asked.has(page - 1));
    return first ? { ...field, page: first.page } : [];
  });
}

export const extractFormData = defineTool({
  name: "extract_form_data",
  tier: "pro",
  risk: "safe",
  description: "List a PDF's form fields, with values, options and labels. Call it before fill_form.",
  input: () => ({ ...pdfInput, ...pageBounds, ...listPaging, max_results: listPaging.max_results.default(250) }),
  result: () => ({
    field_count: z.int(),
    fields: z.record(z.string(), z.union([z.string(), strings()])),
    details: listOf({
      name: z.string(),
      type: z.string(),
      options: strings(),
      option_labels: strings().optional(),
      label: z.string().optional(),
      printed_label: z.string().optional(),
      read_only: z.boolean().optional(),
      required: z.boolean().optional(),
      bbox: bbox().optional(),
    }),
    note: z.string(),
    ...partResult(),
  }),
  run: (args, context) =>
    withReader(args, context, async (reader) => {
      const [{ file, pages }, facts] = await Promise.all([objectsOf(reader), import("../../pdf/facts/mod.ts")]);
      const formFields = facts.readFormFields(file, pages),
        fromXfdf = await xfdfFields(facts.embeddedXfdf(file, pages));
      if (facts.hasXfa(file)) context.warn("the PDF also holds an XFA form, whose data is not read");
      const all = onPages(merge(formFields, fromXfdf), pageRange(args, reader.pageCount), reader.pageCount);
      const { details, ...paging } = partOf(args, { details: all });
      const printed = await printedPlaces(reader, details, formFields);
      const origins = [formFields.length > 0 && "the PDF's form fields", fromXfdf.length > 0 && "embedded XFDF"].filter(
        Boolean,
      );
      return {
        data: {
          field_count: all.length,
          fields: Object.fromEntries(details.map(({ name, value }) => [name, value])),
          details: details.map(({ value: _, widgets: __, ...detail }) => {
            const { bbox, label } = printed.get(detail.name) ?? {};
            return {
              ...detail,
              options: detail.options ?? [],
              label: detail.label ?? label,
              printed_label: label === detail.label ? undefined : label,
              bbox,
            };
          }),
          note: origins.length > 0
            ? `Read from ${origins.join(" and ")}.`
            : "The PDF has no form fields and no embedded XFDF.",
          ...paging,
        },
      };
    }),
});
