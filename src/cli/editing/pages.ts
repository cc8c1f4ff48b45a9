import { Failure } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { type Command, OUTPUT_OPTION, PASSWORD_OPTION } from "../command.ts";

export const pages: Command = {
  name: "pages",
  summary: "Pick, reorder, rotate or split the pages of a PDF",
  operands: ["IN.pdf", "[PAGES...]"],
  details: "PAGES count from 1: 1-3,7,10- or last, odd, even, or 5-1 for backwards; all, if left out. " +
    "Nothing of the other pages stays in the file. With {page} in the output's name, each page gets a file; with " +
    "{bookmark}, each of the top bookmarks does.",
  options: {
    ...OUTPUT_OPTION,
    rotate: { value: "DEGREES[:PAGES]", help: "Turn the pages, or those named, clockwise by 90, 180 or 270" },
    ...PASSWORD_OPTION,
  },
  examples: [
    "nextpdf pages report.pdf 1-3,last -o summary.pdf",
    "nextpdf pages scan.pdf --rotate 180:even -o upright.pdf",
    "nextpdf pages report.pdf -o 'page-{page}.pdf'",
    "nextpdf pages book.pdf -o 'chapters/{page} {bookmark}.pdf'",
  ],
  async run(cli): Promise<void> {
    const [source, ...ranges] = cli.operands;
    const file_path = cli.outputPath();
    const splits = /\{(page|bookmark)\}/.test(file_path);
    if (ranges.length === 0 && !cli.has("rotate") && !splits) {
      throw new Failure(
        "no pages were named",
        "name them, as in 1-3,7; use --rotate; or split with {page} or {bookmark} in -o",
      );
    }
    const [rotate, rotate_pages] = cli.value("rotate")?.split(/:(.*)/s) ?? [];
    const part = { source, pages: ranges.length > 0 ? ranges.join(",") : undefined, rotate, rotate_pages };
    const result = await cli.withPassword((password) =>
      cli.call("assemble_pdf", { parts: [{ ...part, password }], file_path })
    );
    await cli.reportWritten(result, `wrote ${plural(result.data!.page_count as number, "page")} to ${file_path}`);
  },
};
