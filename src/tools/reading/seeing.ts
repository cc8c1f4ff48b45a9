// The arguments that bring a page's text closer to what a person sees on it.
import * as z from "zod";
import { plain } from "../../executor/fields.ts";
import type { Arguments, Context, InputPdf } from "../../executor/tool.ts";
import { HIDDEN_HANDLINGS, type HiddenHandling, type PageContent } from "../../model/page_content.ts";
import type { Ocr } from "../../ocr/mod.ts";
import type { PdfReader } from "../../read/mod.ts";
import { asPdf } from "./as_pdf.ts";
import { type pagePaging, pageRange } from "./paging.ts";

export const language = plain(z.string()).optional();

/** Spread into a tool's input; `withReader` heeds them. */
export const ocrInput = { ocr: z.boolean().optional().describe("Read scans too"), language };
export const seeingInput = { ...ocrInput, hidden: z.enum(HIDDEN_HANDLINGS).optional() };

export type Seeing = Partial<Arguments<typeof seeingInput & typeof pagePaging>>;

/** Naming a language asks for OCR too. */
export function wantsOcr({ ocr, language }: Seeing): boolean {
  return ocr ?? Boolean(language);
}

/** With OCR, a picture will do in place of a PDF. */
export async function seeable(args: Seeing, input: InputPdf): Promise<InputPdf> {
  return wantsOcr(args) ? await asPdf(input) : input;
}

export async function usingOcr<T>({ language }: Seeing, context: Context, use: (ocr: Ocr) => Promise<T>): Promise<T> {
  const { withOcr } = await import("../../ocr/mod.ts");
  return withOcr(context, { language, folders: context.config.ocr_dirs }, use);
}

async function handlingHidden(reader: PdfReader, handling: HiddenHandling): Promise<PdfReader> {
  const { handleHidden } = await import("../../analyze/hidden_text.ts");
  return {
    ...reader,
    page: async (index) => handleHidden(await reader.page(index), handling),
    async *pages(indexes): AsyncGenerator<PageContent> {
      for await (const page of reader.pages(indexes)) yield handleHidden(page, handling);
    },
  };
}

/** Uses a reader whose pages are as the arguments ask. */
export async function seeing<T>(
  args: Seeing,
  context: Context,
  reader: PdfReader,
  use: (reader: PdfReader) => Promise<T>,
): Promise<T> {
  const useHandled = async (reader: PdfReader): Promise<T> =>
    use(args.hidden ? await handlingHidden(reader, args.hidden) : reader);
  if (!wantsOcr(args)) return useHandled(reader);
  const { recognizing } = await import("../../ocr/mod.ts");
  // Other pages are read too, for the sizes of headings and for running heads, but are not worth their OCR.
  const asked = new Set(pageRange(args, reader.pageCount));
  return usingOcr(
    args,
    context,
    (ocr) => useHandled(recognizing(reader, ocr(reader, { only: ({ index }) => asked.has(index) }))),
  );
}
