import * as z from "zod";
import { parseFileSize } from "../../base/file_size.ts";
import { outputSize } from "../../base/output.ts";
import { outputPath, pdfInput, plain } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";

export const optimizePdf = defineTool({
  name: "optimize_pdf",
  tier: "core",
  risk: "caution",
  description: "Shrink a PDF without loss; with max_size (2MB), lower picture quality to fit.",
  input: () => ({
    ...pdfInput,
    max_size: plain(z.union([z.string(), z.number()])).optional(),
    drop_signatures: z.boolean().optional(),
    ...outputPath,
  }),
  result: () => ({
    original_size: z.int(),
    file_size: z.int(),
    lossless: z.boolean(),
    pictures_changed: z.int().optional(),
    dpi: z.number().optional(),
    quality: z.number().optional(),
  }),
  async run(args, context) {
    const maxBytes = args.max_size === undefined ? undefined : parseFileSize(args.max_size);
    const [input, { optimizePdf }] = await Promise.all([
      context.pdf(args),
      import("../../edit/optimize/optimize_pdf.ts"),
    ]);
    const { output, lowering } = await optimizePdf(context, input, { maxBytes, dropSignatures: args.drop_signatures });
    const data = {
      original_size: input.bytes.length,
      file_size: outputSize(output),
      lossless: !lowering,
      ...lowering && { pictures_changed: lowering.count, dpi: lowering.dpi, quality: lowering.quality },
    };
    return { data, pdf: output };
  },
});
