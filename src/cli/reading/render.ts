import { Failure } from "../../base/failure.ts";
import { COMMAND_PATHS } from "../../executor/path_policy.ts";
import { isTerminal } from "../../host/stdio.ts";
import { type Command, PASSWORD_OPTION } from "../command.ts";
import { callOnPdf } from "./input.ts";

export const render: Command = {
  name: "render",
  summary: "Draw a page of a PDF as a PNG",
  operands: ["IN.pdf"],
  options: {
    output: { short: "o", value: "FILE", help: "Write the PNG here; - is stdout" },
    page: { short: "p", value: "N", help: "The page, from 1 (1)" },
    dpi: { value: "N", help: "The resolution (96)" },
    ...PASSWORD_OPTION,
  },
  examples: ["nextpdf render report.pdf --page 2 --dpi 150 -o page2.png"],
  async run(cli) {
    const path = cli.required("output", "Output file");
    if (path === "-" && isTerminal("stdout")) {
      throw new Failure("a PNG is not printed on a terminal", "use -o FILE, or pipe it on");
    }
    if (/\.(pdf|jpe?g|gif|webp|tiff?|svg)$/i.test(path)) {
      throw new Failure(`render writes a PNG, not ${path}`, "end the name in .png");
    }
    const destination = COMMAND_PATHS.destination(cli.checkedOutput(path));
    const result = await callOnPdf(cli, "render_page", { page: cli.value("page"), dpi: cli.value("dpi") });
    await destination.write(result.png!);
    await cli.reportWritten(result, `${result.text} Written to ${path}.`);
  },
};
