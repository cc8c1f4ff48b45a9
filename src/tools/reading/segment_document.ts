import * as z from "zod";
import { pdfInput } from "../../executor/fields.ts";
import { bbox, listOf, pagedResult } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { citation } from "./citing.ts";
import { withReader } from "./opening.ts";
import { PageBudget, pagePaging, pageRange } from "./paging.ts";
import { seeingInput } from "./seeing.ts";
import { TextGaps } from "./text_gaps.ts";

export const segmentDocument = defineTool({
  name: "segment_document",
  tier: "pro",
  risk: "safe",
  description: "List a PDF's headings, paragraphs, tables and figures, with their boxes in mm.",
  input: () => ({ ...pdfInput, ...pagePaging, ...seeingInput }),
  result: () => ({
    segment_count: z.int(),
    segments: listOf({
      type: z.string(),
      level: z.int().optional(),
      text: z.string(),
      page_index: z.int(),
      bbox: bbox(),
    }),
    page_count: z.int(),
    ...pagedResult(),
  }),
  run: (args, context) =>
    withReader(args, context, async (reader) => {
      const { pageLabelOf, segmentPages } = await import("../../analyze/mod.ts");
      const pages = [], budget = new PageBudget(args.max_chars), gaps = new TextGaps();
      for await (const { page, segments } of segmentPages(reader, pageRange(args, reader.pageCount))) {
        const cited = { index: page.index, label: pageLabelOf(page, segments.flatMap(({ blocks }) => blocks)) };
        const listed = segments.map(({ box, blocks: _, ...segment }) => ({ ...segment, ...citation(cited, box) }));
        if (!budget.takes(page.index, JSON.stringify(listed).length)) break;
        gaps.note(page);
        gaps.noteComments(page);
        pages.push(listed);
      }
      gaps.warn(context, "render the page to see what it shows");
      const segments = pages.flat();
      return { data: { segment_count: segments.length, segments, page_count: reader.pageCount, ...budget.outcome } };
    }),
});
