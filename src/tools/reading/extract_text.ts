import * as z from "zod";
import type { Passage } from "../../analyze/join_pages.ts";
import { lazy } from "../../base/lazy.ts";
import { pdfInput } from "../../executor/fields.ts";
import { pagedResult } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import type { PageContent } from "../../model/page_content.ts";
import type { PdfReader } from "../../read/mod.ts";
import { withReader } from "./opening.ts";
import { PageBudget, pagePaging, pageRange } from "./paging.ts";
import { seeingInput } from "./seeing.ts";
import { TextGaps } from "./text_gaps.ts";

/** A form feed on a line of its own, so that pages can be told apart. */
export const PAGE_BREAK = "\n\f\n";

interface PageText {
  page: PageContent;
  text: string;
  label(): string | undefined;
  /** For Markdown. */
  passages: Passage[];
}

async function* plain(reader: PdfReader, indexes: number[]): AsyncGenerator<PageText> {
  // Loaded once the engine has pages to read, so that it does not stand idle.
  const analysis = lazy(() => import("../../analyze/mod.ts"));
  for await (const page of reader.pages(indexes)) {
    const { pageLabelOf, plainText, readingOrder } = await analysis();
    const blocks = readingOrder(page);
    yield { page, text: plainText(blocks), label: () => pageLabelOf(page, blocks), passages: [] };
  }
}

async function* markdown(reader: PdfReader, indexes: number[]): AsyncGenerator<PageText> {
  const { pageLabelOf, segmentPages, toMarkdown, toPassage, withComments } = await import("../../analyze/mod.ts");
  for await (const { page, segments } of segmentPages(reader, indexes)) {
    const passages = withComments(segments, page.comments).map((segment) => toPassage(segment, page.index));
    const label = (): string | undefined => pageLabelOf(page, segments.flatMap(({ blocks }) => blocks));
    yield { page, text: toMarkdown(passages), label, passages };
  }
}

function withPageMark({ page, text, label }: PageText, format: "plain" | "markdown"): string {
  const printed = label()?.replace(/[\s<>[\]]+/g, " "), number = String(page.index + 1);
  const mark = `page ${number}${printed && printed !== number ? ` (${printed})` : ""}`;
  return format === "plain" ? `[${mark}]\n${text}` : `<!-- ${mark} -->\n\n${text}`;
}

export const extractText = defineTool({
  name: "extract_text",
  tier: "pro",
  risk: "safe",
  description: "Read a PDF's text in reading order. markdown keeps its structure and comments.",
  input: () => ({
    ...pdfInput,
    ...pagePaging,
    ...seeingInput,
    format: z.enum(["plain", "markdown"]).default("plain"),
    page_marks: z.boolean().optional(),
  }),
  result: () => ({ text: z.string(), page_count: z.int(), ...pagedResult() }),
  run: (args, context) =>
    withReader(args, context, async (reader) => {
      const { format, page_marks } = args, budget = new PageBudget(args.max_chars), gaps = new TextGaps();
      const texts: string[] = [], passages: Passage[][] = [], separator = format === "plain" ? PAGE_BREAK : "\n\n";
      for await (const read of { plain, markdown }[format](reader, pageRange(args, reader.pageCount))) {
        const { page } = read, text = page_marks ? withPageMark(read, format) : read.text;
        if (!budget.takes(page.index, text.length + (texts.length > 0 ? separator.length : 0))) break;
        gaps.note(page);
        if (format === "plain") gaps.noteComments(page);
        texts.push(text);
        passages.push(read.passages);
      }
      gaps.warn(context, "render the page to see what it shows");
      const { joinPages, toMarkdown } = await import("../../analyze/mod.ts");
      const paged = texts.some(Boolean) ? texts.join(separator) : "";
      const text = format === "markdown" && !page_marks ? toMarkdown(joinPages(passages.flat())) : paged;
      return { data: { text, page_count: reader.pageCount, ...budget.outcome } };
    }),
});
