import * as z from "zod";
import { pdfInput } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import type { PageContent } from "../../model/page_content.ts";
import type { PdfReader } from "../../read/mod.ts";
import { withReader } from "./opening.ts";
import { PageBudget, pagePaging, pageRange } from "./paging.ts";
import { seeingInput } from "./seeing.ts";
import { TextGaps } from "./text_gaps.ts";

/** A form feed on a line of its own, so that pages can be told apart. */
export const PAGE_BREAK = "\n\f\n";

type PageTexts = AsyncGenerator<[PageContent, string]>;

async function* plain(reader: PdfReader, indexes: number[]): PageTexts {
  const { plainText, readingOrder } = await import("../../analyze/mod.ts");
  for await (const page of reader.pages(indexes)) yield [page, plainText(readingOrder(page))];
}

async function* markdown(reader: PdfReader, indexes: number[]): PageTexts {
  const { segmentPages, toMarkdown } = await import("../../analyze/mod.ts");
  for await (const { page, segments } of segmentPages(reader, indexes)) yield [page, toMarkdown(segments)];
}

export const extractText = defineTool({
  name: "extract_text",
  tier: "pro",
  risk: "safe",
  description: "Read a PDF's text in reading order. markdown keeps headings, lists and tables. Pages count from 1.",
  input: () => ({ ...pdfInput, ...pagePaging, ...seeingInput, format: z.enum(["plain", "markdown"]).default("plain") }),
  run: (args, context) =>
    withReader(args, context, async (reader) => {
      const texts: string[] = [], budget = new PageBudget(args.max_chars), gaps = new TextGaps();
      const separator = args.format === "plain" ? PAGE_BREAK : "\n\n";
      for await (const [page, text] of { plain, markdown }[args.format](reader, pageRange(args, reader.pageCount))) {
        if (!budget.takes(page.index, text.length + (texts.length > 0 ? separator.length : 0))) break;
        gaps.note(page);
        texts.push(text);
      }
      gaps.warn(context, "render the page to see what it shows");
      const text = texts.some(Boolean) ? texts.join(separator) : "";
      return { data: { text, page_count: reader.pageCount, ...budget.outcome } };
    }),
});
