import * as z from "zod";
import { outputFolder, pdfInput } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { EXPORT_FORMATS } from "../../model/export_formats.ts";
import { withReader } from "./opening.ts";
import { pageBounds, pageRange } from "./paging.ts";
import { seeingInput } from "./seeing.ts";

export const exportPdf = defineTool({
  name: "export_pdf",
  tier: "core",
  risk: "caution",
  description: "Save a PDF's tables, Markdown, images, attachments or chunks as files.",
  input: () => ({
    ...pdfInput,
    to: z.enum(EXPORT_FORMATS),
    ...outputFolder,
    ...pageBounds,
    chunk_size: z.int().min(100).default(2000),
    ...seeingInput,
  }),
  run: (args, context) =>
    withReader(args, context, async (reader, { path }) => {
      const { exportFiles } = await import("./export/mod.ts");
      const indexes = pageRange(args, reader.pageCount);
      return {
        data: {},
        files: await exportFiles(args.to, { reader, context, indexes, path, chunkSize: args.chunk_size }),
      };
    }),
});
