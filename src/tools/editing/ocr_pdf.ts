import * as z from "zod";
import { hasGarbledText } from "../../analyze/text_layer.ts";
import { latin1Text } from "../../base/bytes.ts";
import type { TextLayer } from "../../edit/ocr/add_text_layers.ts";
import { outputPath, pdfInput, plain, source } from "../../executor/fields.ts";
import { type Context, defineTool, type InputPdf } from "../../executor/tool.ts";
import { parsePageRanges } from "../../model/page_ranges.ts";
import { confidenceOf } from "../../model/recognition.ts";
import type { OcrReader } from "../../ocr/mod.ts";
import { language, usingOcr } from "../reading/seeing.ts";
import { TextGaps } from "../reading/text_gaps.ts";

const TIFF = /^(II[*+]\0|MM\0[*+])/;
/** With the formats that cannot be read, so that the refusal names them. */
const PICTURE = /^(\x89PNG|\xff\xd8\xff|GIF8|BM|RIFF.{4}WEBP|.{4}ftyp)/s;

/** A picture becomes a PDF of it. */
async function asPdf(input: InputPdf): Promise<InputPdf> {
  const { bytes, name } = input, start = latin1Text(bytes.subarray(0, 12));
  if (!TIFF.test(start) && !PICTURE.test(start)) return input;
  const { picturesToPdf } = await import("../../edit/ocr/pictures_to_pdf.ts");
  const pictures = TIFF.test(start)
    ? (await import("../../images/tiff.ts")).readTiff(bytes, name)
    : [(await import("../../images/read_image.ts")).readImage(bytes, name)];
  return { bytes: picturesToPdf(pictures), name };
}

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
  description: "Make scans searchable: add invisible text to a PDF, JPEG, PNG or TIFF. Takes seconds a page.",
  input: () => ({
    ...pdfInput,
    source: source("Path, data: URI or base64").optional(),
    language: language.describe("Such as deu+eng. Default: eng or jpn"),
    pages: plain(z.string()).optional().describe("From 1: 1-3,7,10-"),
    ...outputPath,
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
      pdf: layers.length > 0 ? await addTextLayers(context, input, layers) : input.bytes,
    };
  },
});
