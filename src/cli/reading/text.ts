import { type Command, PASSWORD_OPTION } from "../command.ts";
import { callOnPdf, pageArguments, PAGES_OPTION } from "./input.ts";
import { SEEING_OPTIONS, seeingArguments } from "./seeing.ts";
import { safeText } from "./styled.ts";

export const text: Command = {
  name: "text",
  summary: "Print a PDF's text in reading order",
  operands: ["IN.pdf"],
  details: "A table row is one line, with tabs between its cells. A form feed stands between pages.",
  options: {
    ...PAGES_OPTION,
    format: { short: "f", value: "FORMAT", choices: ["plain", "markdown"], help: "plain (the default) or markdown" },
    "page-marks": { help: "Start each page with its number, and its printed label if that differs" },
    ...SEEING_OPTIONS,
    ...PASSWORD_OPTION,
  },
  examples: ["nextpdf text report.pdf", "nextpdf text report.pdf --pages 3-7 --format markdown"],
  async run(cli) {
    const result = await callOnPdf(cli, "extract_text", {
      ...pageArguments(cli),
      ...seeingArguments(cli),
      page_marks: cli.has("page-marks"),
      format: cli.value("format"),
    });
    await cli.report(result, () => safeText(result.data.text));
  },
};
