import { plural } from "../../base/printable.ts";
import { type Command, OUTPUT_OPTION } from "../command.ts";
import { applyOperations, EDIT_OPTIONS } from "./edit.ts";

export const replace: Command = {
  name: "replace",
  summary: "Change words in a PDF, in the page's own font",
  operands: ["IN.pdf", "FIND", "WITH"],
  details: "FIND matches whole words in the same letter case, also across the end of a line. The rest of the line " +
    "moves to make room. Nothing is written if FIND is not there or WITH cannot fit.",
  options: {
    ...OUTPUT_OPTION,
    pages: { value: "RANGES", help: "Only on these pages, such as 1-3,7" },
    occurrence: { value: "N", help: "Only the Nth match" },
    "ignore-case": { short: "i", help: "Match in any letter case" },
    "in-words": { help: "Match inside longer words too" },
    ...EDIT_OPTIONS,
  },
  examples: ['nextpdf replace in.pdf "3 March" "4 March" -o out.pdf'],
  async run(cli): Promise<void> {
    const [source, find, replacement] = cli.operands, file_path = cli.outputPath();
    const operation = {
      op: "replace",
      find,
      with: replacement,
      pages: cli.value("pages"),
      occurrence: cli.value("occurrence"),
      match_case: !cli.has("ignore-case"),
      whole_words: !cli.has("in-words"),
    };
    const result = await applyOperations(cli, source, [operation], file_path);
    const [{ count }] = result.data!.operations as { count: number }[];
    await cli.reportWritten(result, `made ${plural(count, "replacement")} in ${file_path}`);
  },
};
