import { plural } from "../../base/printable.ts";
import { type Command, OUTPUT_OPTION, PASSWORD_OPTION } from "../command.ts";
import { callOnPdf } from "../reading/input.ts";
import { LANGUAGE_OPTION } from "../reading/seeing.ts";

export const ocr: Command = {
  name: "ocr",
  summary: "Make a scan searchable",
  operands: ["IN"],
  details: "IN is a PDF, a JPEG, a PNG or a TIFF. Invisible text is laid over its pictures, which stay as they are. " +
    "Text that is there already is not read again. A warning names the pages that were read with low confidence.",
  options: {
    ...OUTPUT_OPTION,
    language: { ...LANGUAGE_OPTION.language, short: "l" },
    pages: { short: "p", value: "PAGES", help: "Read only these, such as 1-3,7; the others stay as they are" },
    ...PASSWORD_OPTION,
  },
  examples: ["nextpdf ocr scan.pdf -o searchable.pdf", "nextpdf ocr fax.tiff --language deu+eng -o fax.pdf"],
  async run(cli): Promise<void> {
    const file_path = cli.outputPath();
    const result = await callOnPdf(cli, "ocr_pdf", {
      language: cli.value("language"),
      pages: cli.value("pages"),
      file_path,
    });
    const { page_count, pages_recognized, word_count } = result.data;
    await cli.reportWritten(
      result,
      word_count > 0
        ? `added ${plural(word_count, "word")} to ${pages_recognized} of ${plural(page_count, "page")} in ${file_path}`
        : `found no text to add, and wrote the pages as they are to ${file_path}`,
    );
  },
};
