import * as z from "zod";
import { parseFileSize } from "../../base/file_size.ts";
import { outputPath, pdfInput, plain } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";

export const optimizePdf = defineTool({
  name: "optimize_pdf",
  tier: "pro",
  risk: "caution",
  description: "Shrink a PDF without loss. With max_size, such as 2MB, also lowers picture quality as far as needed.",
  input: () => ({
    ...pdfInput,
    max_size: plain(z.union([z.string(), z.number()])).optional(),
    drop_signatures: z.boolean().optional(),
    ...outputPath,
  }),
  async run(args, context) {
    const maxBytes = args.max_size === undefined ? undefined : parseFileSize(args.max_size);
    const [input, { optimizePdf }] = await Promise.all([
      context.pdf(args),
      import("../../edit/optimize/optimize_pdf.ts"),
    ]);
    const { bytes, lowering } = await optimizePdf(context, input, { maxBytes, dropSignatures: args.drop_signatures });
    const data = {
      original_size: input.bytes.length,
      file_size: bytes.length,
      lossless: !lowering,
      ...lowering && { pictures_changed: lowering.count, dpi: lowering.dpi, quality: lowering.quality },
    };
    return { data, pdf: bytes };
  },
});
