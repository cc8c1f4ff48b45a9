import { printable } from "../../base/printable.ts";
import { type Command, type ExitCode, PASSWORD_OPTION } from "../command.ts";
import { SEEING_OPTIONS, seeingArguments } from "./seeing.ts";
import { type Style, styled } from "./styled.ts";

const STYLES: Record<string, Style> = { "@": "cyan", "-": "red", "+": "green" };

export const compare: Command = {
  name: "compare",
  summary: "Show how the text of two PDFs differs, like diff -u",
  operands: ["A.pdf", "B.pdf"],
  details: "Text that only moved to another line or page is no change. Exits 1 if the PDFs differ.",
  options: {
    output: { short: "o", value: "FILE", help: "Also write a redline PDF here; - is stdout" },
    context: { short: "U", value: "N", help: "Lines shown around each change (3)" },
    ...SEEING_OPTIONS,
    ...PASSWORD_OPTION,
  },
  examples: ["nextpdf compare draft.pdf final.pdf", "nextpdf compare draft.pdf final.pdf -o redline.pdf"],
  async run(cli): Promise<ExitCode> {
    const [source_a, source_b] = cli.operands;
    const context = cli.value("context") ?? (cli.has("json") ? undefined : 3);
    const file_path = cli.has("output") ? cli.outputPath() : undefined;
    const result = await cli.withPassword((password) =>
      cli.call("compare_pdfs", {
        source_a,
        source_b,
        password,
        context,
        redline: !!file_path,
        ...seeingArguments(cli),
        max_results: 0,
      })
    );
    const { document_id, ...data } = result.data;
    const { identical, diff = [] } = data;
    if (file_path) {
      Object.assign(data, { file_path: (await cli.call("output_pdf", { document_id, file_path })).data.file_path });
    }
    await cli.report({ ...result, data }, () =>
      identical ? [] : [
        styled("bold", `--- ${printable(source_a)}`),
        styled("bold", `+++ ${printable(source_b)}`),
        ...diff.map((line) => styled(STYLES[line[0]], line)),
      ]);
    return identical ? 0 : 1;
  },
};
