import * as z from "zod";
import { hasGarbledText } from "../../analyze/text_layer.ts";
import type { TextLayer } from "../../edit/ocr/add_text_layers.ts";
import { outputPath, pdfInput, plain, source } from "../../executor/fields.ts";
import { type Context, defineTool } from "../../executor/tool.ts";
import { parsePageRanges } from "../../model/page_ranges.ts";
import { confidenceOf } from "../../model/recognition.ts";
import type { OcrReader } from "../../ocr/mod.ts";
import { asPdf } from "../reading/as_pdf.ts";
import { language, usingOcr } from "../reading/seeing.ts";
import { TextGaps } from "../reading/text_gaps.ts";

async function readLayers(
  ocr: OcrReader,
  indexes: readonly number[],
  context: Context,
): Promise<{ layers: TextLayer[]; unsure: number[] }> {
  const { withRecognition } = await import("../../ocr/mod.ts");
  const layers: TextLayer[] = [], unsure: number[] = [], gaps = new TextGaps();
  for await (const { page, recognition } of ocr.pages(indexes)) {
    if (hasGarbledText(page)) gaps.note(page);
    if (!recognition) continue;
    if (gaps.note(withRecognition(page, recognition)) === "uncertain") unsure.push(page.index + 1);
    const { lines } = recognition;
    if (lines.length > 0) layers.push({ pageIndex: page.index, lines, toUserSpace: page.toUserSpace });
  }
  gaps.warn(context, "no text was added there");
  return { layers, unsure };
}

export const ocrPdf = defineTool({
  name: "ocr_pdf",
  tier: "core",
  risk: "caution",
  description: "Make a scan (PDF, JPEG, PNG, TIFF) searchable. Takes seconds a page.",
  input: () => ({
    ...pdfInput,
    source: source("Path, data: URI or base64").optional(),
    language: language.describe("Such as deu+eng. Default: eng or jpn"),
    pages: plain(z.string()).optional().describe("From 1: 1-3,7,10-"),
    ...outputPath,
  }),
  result: () => ({
    page_count: z.int(),
    pages_recognized: z.int(),
    word_count: z.int(),
    confidence: z.int().nullable(),
    low_confidence_pages: z.array(z.int()),
  }),
  async run(args, context) {
    const [input, { readPdf }, { addTextLayers }] = await Promise.all([
      context.pdf(args).then(asPdf),
      import("../../read/mod.ts"),
      import("../../edit/ocr/add_text_layers.ts"),
    ]);
    const { layers, unsure, pageCount } = await usingOcr(
      args,
      context,
      (ocr) =>
        readPdf(context, input, async (reader) => {
          const { pageCount } = reader;
          const indexes = [...new Set(parsePageRanges(args.pages ?? "all", pageCount))].sort((a, b) => a - b);
          // A second text beside a garbled one would only be mixed up with it.
          const pages = ocr(reader, { only: (page) => !hasGarbledText(page) });
          return { ...await readLayers(pages, indexes, context), pageCount };
        }),
    );
    const lines = layers.flatMap((layer) => layer.lines);
    return {
      data: {
        page_count: pageCount,
        pages_recognized: layers.length,
        word_count: lines.reduce((sum, { words }) => sum + words.length, 0),
        confidence: lines.length > 0 ? Math.round(confidenceOf(lines)) : null,
        low_confidence_pages: unsure,
      },
      pdf: layers.length > 0 ? addTextLayers(context, input, layers) : input.bytes,
    };
  },
});
