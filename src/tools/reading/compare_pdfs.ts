import * as z from "zod";
import { password, source } from "../../executor/fields.ts";
import { opaque, partResult, strings } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import type { Version } from "./compare/read_version.ts";
import { withReader } from "./opening.ts";
import { listPaging, partOf } from "./paging.ts";
import { seeingInput } from "./seeing.ts";
import { pagesNamed } from "./text_gaps.ts";

export const comparePdfs = defineTool({
  name: "compare_pdfs",
  tier: "pro",
  risk: "safe",
  description: "List the text, comments and pictures that differ from PDF a to PDF b.",
  input: () => ({
    source_a: source("A source or a document id"),
    source_b: source(),
    password,
    password_b: password,
    context: z.int().min(0).optional().describe("Adds a unified diff"),
    redline: z.boolean().optional().describe("Adds the document_id of a marked-up PDF"),
    ...seeingInput,
    ...listPaging,
  }),
  makesDraft: ({ redline }) => !!redline,
  result: () => ({
    identical: z.boolean(),
    total_changes: z.int(),
    page_count_a: z.int(),
    page_count_b: z.int(),
    regions: z.array(opaque()),
    words: z.array(opaque()),
    pictures: z.array(opaque()),
    diff: strings().optional(),
    ...partResult(),
  }),
  async run(args, context) {
    const compare = await import("./compare/mod.ts");
    const read = (source: typeof args.source_a, password: string | undefined, half: number): Promise<Version> => {
      const progress = (done: number, total: number): void => context.progress(50 * (half + done / total), 100);
      return withReader(
        { ...args, source, password },
        { ...context, progress },
        (reader, { name }) => compare.readVersion(reader, name, !!args.redline, context),
      );
    };
    // A mistyped second path is told before the first file is read.
    await context.pdf({ source: args.source_b });
    const a = await read(args.source_a, args.password, 0),
      b = await read(args.source_b, args.password_b ?? args.password, 1);
    if (args.redline && (a.encrypted || b.encrypted)) context.warn("a source is encrypted; the redline is not");
    const parts = compare.compareLines(a.lines, b.lines), pictures = compare.comparePictures(a, b);
    const regions = parts.flat().flatMap(({ changes }) => changes), identical = regions.length === 0;
    const runs = parts.map((part) =>
      part.filter(({ changes }) => args.redline || changes.length > 0).flatMap((passage) =>
        compare.wordRuns(passage, context.warn)
      )
    );
    if (identical && a.pages.length !== b.pages.length) {
      context.warn("the text is the same, but the page counts differ");
    }
    if (identical && pictures.length > 0) {
      const pages = [...new Set(pictures.map(({ pageIndex }) => pageIndex + 1))];
      context.warn(`the text is the same, but pictures or drawings differ on ${pagesNamed(pages)}`);
    }
    return {
      draft: args.redline
        ? await (await import("./compare/make_redline.ts")).makeRedline(a, b, runs, pictures, context)
        : undefined,
      data: {
        identical,
        total_changes: regions.length,
        page_count_a: a.pages.length,
        page_count_b: b.pages.length,
        ...partOf(args, {
          regions: regions.map(compare.regionOf),
          words: runs.flat().filter(({ same }) => !same).map(compare.wordChangeOf),
          pictures: pictures.map(compare.pictureChangeOf),
          ...args.context !== undefined && { diff: parts.flatMap((part) => compare.unifiedDiff(part, args.context!)) },
        }),
      },
    };
  },
});
