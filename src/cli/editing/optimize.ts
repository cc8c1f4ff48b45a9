import { fileSizeText } from "../../base/file_size.ts";
import { plural } from "../../base/printable.ts";
import { type Command, DROP_SIGNATURES_OPTION, OUTPUT_OPTION, PASSWORD_OPTION } from "../command.ts";

function describe({ original_size, file_size, pictures_changed, dpi, quality }: Record<string, number>): string {
  if (file_size === original_size) return `${fileSizeText(file_size)}, unchanged`;
  const how = pictures_changed
    ? `${plural(pictures_changed, "picture")} lowered, as far as ${dpi} dpi and JPEG quality ${quality}`
    : "without loss";
  return `${fileSizeText(original_size)} to ${fileSizeText(file_size)}, ${how}`;
}

export const optimize: Command = {
  name: "optimize",
  summary: "Make a PDF smaller: without loss, or down to a size",
  operands: ["IN.pdf"],
  details: "The output is never larger than the input, and keeps its encryption. If --max-size cannot be reached, " +
    "nothing is written and the exit status is 1.",
  options: {
    ...OUTPUT_OPTION,
    "max-size": {
      value: "SIZE",
      help: "Such as 2MB or 500kB: lower the pictures' resolution and quality until it fits",
    },
    ...PASSWORD_OPTION,
    ...DROP_SIGNATURES_OPTION,
  },
  examples: ["nextpdf optimize report.pdf -o small.pdf", "nextpdf optimize scan.pdf --max-size 2MB -o mail.pdf"],
  async run(cli): Promise<void> {
    const args = {
      source: cli.operands[0],
      max_size: cli.value("max-size"),
      drop_signatures: cli.has("drop-signatures"),
      file_path: cli.outputPath(),
    };
    const result = await cli.withPassword((password) => cli.call("optimize_pdf", { ...args, password }));
    await cli.report(result, () => describe(result.data as Record<string, number>));
  },
};
