import * as z from "zod";
import { editedInput, outputPath, source } from "../../executor/fields.ts";
import { opaque } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { OPERATION_NAMES } from "../../model/edit_operations.ts";

const MOST_OPERATIONS = 10_000;

/** Each operation checks its own keys, and a wrong one is answered with their list: all of them here would fill the listing. */
const KEYS = "All take pages. Place: x,y (mm), at (bottom-right) or after (a printed label). text{text} " +
  "image|attach{source} html{html} stamp|watermark{text with {page} {bates}, or source} replace{find,with} " +
  "highlight|strike|comment{find,text} link{find,url} field{name,type} bookmarks{items:[{title,page}]}. " +
  "A wrong key lists the rest";

export const editPdf = defineTool({
  name: "edit_pdf",
  tier: "core",
  risk: "caution",
  description: "Write on, stamp, correct or annotate an existing PDF, all or nothing.",
  input: () => ({
    ...editedInput,
    operations: z.array(z.looseObject({ op: z.enum(OPERATION_NAMES), source: source().optional() })).min(1)
      .refine((list) => list.length <= MOST_OPERATIONS, `must be at most ${MOST_OPERATIONS} items`).describe(KEYS),
    drop_signatures: z.boolean().optional(),
    ...outputPath,
  }),
  result: () => ({ page_count: z.int(), operations: z.array(opaque()) }),
  async run(args, context) {
    const [{ editPdf }, { meansFor }] = await Promise.all([
      import("../../edit/operations/mod.ts"),
      import("./edit_means.ts"),
    ]);
    const orders = args.operations.map(({ source, ...rest }) => ({ ...rest, ...source && { source: source.text } }));
    const options = { means: meansFor(context), dropSignatures: args.drop_signatures ?? false };
    const { output, pageCount, reports } = await editPdf(context, await context.pdf(args), orders, options);
    return { data: { page_count: pageCount, operations: reports }, pdf: output };
  },
});
