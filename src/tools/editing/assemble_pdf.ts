import * as z from "zod";
import { outputPath, password, plain, source } from "../../executor/fields.ts";
import { defineTool, type InputPdf } from "../../executor/tool.ts";

const part = z.strictObject({
  source: source("Path, data: URI or document id"),
  pages: plain(z.union([z.string(), z.array(z.int())])).optional().describe("From 1: 1-3,7,10-"),
  rotate: z.number().refine((angle) => angle % 90 === 0, "must be a multiple of 90").optional()
    .describe("Degrees clockwise"),
  rotate_pages: plain(z.string()).optional().describe("Turn only these"),
  password,
});

export const assemblePdf = defineTool({
  name: "assemble_pdf",
  tier: "core",
  risk: "caution",
  description: "Merge, split, reorder or rotate pages into a new PDF. Keeps links, outlines and fields.",
  input: () => ({ parts: z.array(part).min(1), ...outputPath }),
  async run(args, context) {
    const { assemblePdf } = await import("../../edit/assemble/assemble_pdf.ts");
    const inputs = new Map<string, InputPdf>();
    const parts = [];
    for (const { source, password, pages, rotate = 0, rotate_pages } of args.parts) {
      if (!inputs.has(source.text)) inputs.set(source.text, await context.pdf({ source, password }));
      parts.push({ input: inputs.get(source.text)!, pages: pages?.toString(), rotate, rotatePages: rotate_pages });
    }
    const { bytes, pageCount } = await assemblePdf(context, parts);
    return { data: { page_count: pageCount }, pdf: bytes };
  },
});
