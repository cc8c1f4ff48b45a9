import { plural } from "../../base/printable.ts";
import { type Command, OUTPUT_OPTION, PASSWORD_OPTION } from "../command.ts";

/** `report.pdf:1-3` names some pages of a file. */
function partOf(operand: string): { source: string; pages?: string } {
  const [, source, pages] = /^(.*\.pdf|-):([^/\\:]+)(?<!\.pdf)$/is.exec(operand) ?? [];
  return source ? { source, pages } : { source: operand };
}

export const merge: Command = {
  name: "merge",
  summary: "Join PDFs, keeping their links, outlines, form fields and tags",
  operands: ["IN.pdf..."],
  details: "To take only some pages of a file, write them after a colon: IN.pdf:1-3,7.",
  options: { ...OUTPUT_OPTION, ...PASSWORD_OPTION },
  examples: ["nextpdf merge cover.pdf report.pdf -o all.pdf", "nextpdf merge a.pdf:1 b.pdf a.pdf:2- -o mixed.pdf"],
  async run(cli): Promise<void> {
    const file_path = cli.outputPath();
    const result = await cli.withPassword((password) =>
      cli.call("assemble_pdf", { parts: cli.operands.map((operand) => ({ ...partOf(operand), password })), file_path })
    );
    await cli.reportWritten(result, `wrote ${plural(result.data!.page_count as number, "page")} to ${file_path}`);
  },
};
