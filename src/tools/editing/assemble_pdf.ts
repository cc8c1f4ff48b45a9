import * as z from "zod";
import { parse } from "../../base/path.ts";
import type { Bundling, Part } from "../../edit/assemble/assemble_pdf.ts";
import { outputPath, password, plain, source } from "../../executor/fields.ts";
import { type Arguments, type Context, defineTool } from "../../executor/tool.ts";
import { asPdf } from "../reading/as_pdf.ts";
import { pieceNames, splitBy } from "./piece_names.ts";

const part = z.strictObject({
  source: source("Path, data: URI or document id"),
  pages: plain(z.union([z.string(), z.array(z.int())])).optional().describe("From 1: 1-3,7,10-"),
  rotate: z.number().refine((angle) => angle % 90 === 0, "must be a multiple of 90").optional()
    .describe("Degrees clockwise"),
  rotate_pages: plain(z.string()).optional().describe("Turn only these"),
  title: z.string().min(1).optional(),
  password,
});

const input = () => ({
  parts: z.array(part).min(1),
  bookmarks: z.boolean().optional().describe("One a part"),
  toc: z.union([z.boolean(), z.string()]).optional().describe("Open with an index; text is its heading"),
  ...outputPath,
});
type Args = Arguments<ReturnType<typeof input>>;

async function partsOf(args: Args, context: Context): Promise<Part[]> {
  const inputs = new Map<string, Part["input"] & { path?: string }>(), parts: Part[] = [];
  for (const { source, password, pages, rotate = 0, rotate_pages, title: given } of args.parts) {
    const known = inputs.get(source.text), pdf = known ?? await context.pdf({ source, password });
    const title = given ?? (pdf.path ? parse(pdf.name).name : `Part ${parts.length + 1}`);
    const input = known ?? { ...pdf, ...await asPdf(pdf, title) };
    inputs.set(source.text, input);
    parts.push({ input, title, pages: pages?.toString(), rotate, rotatePages: rotate_pages });
  }
  return parts;
}

function bundlingOf({ bookmarks, toc }: Args, context: Context): Bundling {
  if (!toc || toc === "false") return { bookmarks };
  const heading = toc === true || toc === "true" ? "Contents" : toc;
  return { bookmarks, index: async (order) => (await import("./bundle_index.ts")).makeIndex(order, heading, context) };
}

export const assemblePdf = defineTool({
  name: "assemble_pdf",
  tier: "core",
  risk: "caution",
  description: "Merge, pick, reorder or rotate pages of PDFs and pictures. Keeps links, outlines and fields. " +
    "{page} or {bookmark} in file_path splits.",
  input,
  result: () => ({ page_count: z.int() }),
  async several(args, context) {
    const by = splitBy(args.file_path);
    if (!by) return undefined;
    const { planSplit, splitPdf } = await import("../../edit/assemble/split_pdf.ts");
    const quiet = { ...context, progress(): void {} };
    const split = await planSplit(quiet, await partsOf(args, context), bundlingOf(args, context), by);
    const page_count = split.pieces.reduce((sum, { choices }) => sum + choices.length, 0);
    return {
      paths: pieceNames(args.file_path!, split),
      run: async () => ({ data: { page_count }, pdfs: await splitPdf(context, split) }),
    };
  },
  async run(args, context) {
    const { assemblePdf } = await import("../../edit/assemble/assemble_pdf.ts");
    const { output, pageCount } = await assemblePdf(context, await partsOf(args, context), bundlingOf(args, context));
    return { data: { page_count: pageCount }, pdf: output };
  },
});
