import { Failure, quote } from "../../base/failure.ts";
import { COMMAND_PATHS } from "../../executor/path_policy.ts";
import { isTerminal } from "../../host/stdio.ts";
import { type Command, PASSWORD_OPTION } from "../command.ts";
import { callOnPdf } from "./input.ts";

function areaOf(typed: string | undefined): object | undefined {
  if (typed === undefined) return undefined;
  const numbers = typed.split(",").map((part) => Number(part.trim() || NaN)), [x, y, width, height] = numbers;
  if (numbers.length === 4 && numbers.every(Number.isFinite)) return { x, y, width, height };
  throw new Failure(`--area ${quote(typed)} is not four numbers`, "write x, y, width and height in mm: 20,40,100,50");
}

export const render: Command = {
  name: "render",
  summary: "Draw a page of a PDF as a PNG",
  operands: ["IN.pdf"],
  options: {
    output: { short: "o", value: "FILE", help: "Write the PNG here; - is stdout" },
    page: { short: "p", value: "N", help: "The page, from 1 (1)" },
    dpi: { value: "N", help: "The resolution (96; more for an area)" },
    area: { value: "X,Y,W,H", help: "Only this part of the page, in mm from its top left" },
    "field-names": { help: "Print the name of each form field on it" },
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
    const result = await callOnPdf(cli, "render_page", {
      page: cli.value("page"),
      dpi: cli.value("dpi"),
      area: areaOf(cli.value("area")),
      field_names: cli.has("field-names"),
    });
    await destination.write(result.png!);
    await cli.reportWritten(result, `${result.text} Written to ${path}.`);
  },
};
