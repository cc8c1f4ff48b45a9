import { plural } from "../../base/printable.ts";
import { EXPORT_FORMATS } from "../../model/export_formats.ts";
import { type Command, type ExitCode, PASSWORD_OPTION } from "../command.ts";
import { callOnPdf, pageArguments, PAGES_OPTION } from "./input.ts";
import { SEEING_OPTIONS, seeingArguments } from "./seeing.ts";

export const exportCommand: Command = {
  name: "export",
  summary: "Save a PDF's tables, Markdown, images, attachments or chunks as files",
  operands: ["IN.pdf"],
  details: "A table that runs over several pages is joined. Exits 1 if the PDF has nothing of the kind.",
  options: {
    to: { value: "FORMAT", choices: EXPORT_FORMATS, help: EXPORT_FORMATS.join(", ") },
    output: { short: "o", value: "DIR", help: "Write the files into this folder" },
    "chunk-size": { value: "N", help: "The most characters in a chunk (2000)" },
    ...PAGES_OPTION,
    ...SEEING_OPTIONS,
    ...PASSWORD_OPTION,
  },
  examples: [
    "nextpdf export statement.pdf --to xlsx -o out",
    "nextpdf export book.pdf --to chunks --chunk-size 1000 -o out",
  ],
  async run(cli): Promise<ExitCode> {
    const { max_chars: _, ...pages } = pageArguments(cli);
    const result = await callOnPdf(cli, "export_pdf", {
      to: cli.required("to", "Format"),
      output_dir: cli.required("output", "Output folder"),
      chunk_size: cli.value("chunk-size"),
      ...pages,
      ...seeingArguments(cli),
    });
    const { file_count, output_dir } = result.data as unknown as { file_count: number; output_dir: string };
    await cli.reportWritten(result, `Wrote ${plural(file_count, "file")} to ${output_dir}.`);
    return file_count > 0 ? 0 : 1;
  },
};
