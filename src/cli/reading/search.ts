import { type Command, type ExitCode, PASSWORD_OPTION } from "../command.ts";
import { callOnPdf } from "./input.ts";
import { SEEING_OPTIONS, seeingArguments } from "./seeing.ts";
import { safeText, styled } from "./styled.ts";

export const search: Command = {
  name: "search",
  summary: "Find a phrase in a PDF",
  operands: ["IN.pdf", "PHRASE"],
  details:
    "Ignores case, accents and character width, and looks across line ends and pages. Exits 1 if there is no match.",
  options: {
    "max-results": { short: "m", value: "N", help: "Print only the first N matches" },
    ...SEEING_OPTIONS,
    ...PASSWORD_OPTION,
  },
  examples: ['nextpdf search contract.pdf "notice period"'],
  async run(cli): Promise<ExitCode> {
    const result = await callOnPdf(cli, "search_pdf", {
      query: cli.operands[1],
      ...seeingArguments(cli),
      max_results: cli.value("max-results") ?? 0,
    });
    const matches = result.data!.matches as { page_index: number; context: string }[];
    await cli.report(
      result,
      () => matches.map((match) => `${styled("cyan", `page ${match.page_index + 1}:`)} ${safeText(match.context)}`),
    );
    return matches.length > 0 ? 0 : 1;
  },
};
