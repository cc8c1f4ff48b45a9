import type { Context, InputPdf } from "../../executor/tool.ts";
import type { Page, PdfFile } from "../../pdf/mod.ts";
import type { PdfReader } from "../../read/mod.ts";
import { seeable, type Seeing, seeing } from "./seeing.ts";

type PdfArguments = Parameters<Context["pdf"]>[0];

export async function withReader<T>(
  args: PdfArguments & Seeing,
  context: Context,
  use: (reader: PdfReader, input: InputPdf) => Promise<T>,
): Promise<T> {
  const [input, { readPdf }] = await Promise.all([
    context.pdf(args).then((input) => seeable(args, input)),
    import("../../read/mod.ts"),
  ]);
  return readPdf(context, input, (reader) => seeing(args, context, reader, (seen) => use(seen, input)));
}

/** The objects of a PDF, for what the engine does not tell. Opening it there first names its faults. */
export async function objectsOf({ input }: PdfReader): Promise<{ file: PdfFile; pages: Page[] }> {
  const { listPages, openPdf, unlock } = await import("../../pdf/mod.ts");
  const file = unlock(openPdf(input.bytes), input);
  return { file, pages: listPages(file) };
}
