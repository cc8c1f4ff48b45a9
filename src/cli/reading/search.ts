import { type Command, type ExitCode, PASSWORD_OPTION } from "../command.ts";
import type { ResultOf } from "../invocation.ts";
import { SEEING_OPTIONS, seeingArguments } from "./seeing.ts";
import { pageName, safeText, styled } from "./styled.ts";

type Listed = ResultOf<"search_pdf">["data"]["matches"][number];

function describe(match: Listed): string {
  const { file, comment, struck_out, context } = match;
  const kind = comment
    ? `, ${comment.type}${comment.author ? ` by ${comment.author}` : ""}`
    : struck_out
    ? ", struck out"
    : "";
  return `${styled("cyan", `${file ? `${file}: ` : ""}${pageName(match)}${kind}:`)} ${safeText(context)}`;
}

export const search: Command = {
  name: "search",
  summary: "Find a phrase, or some words, in PDFs and folders",
  operands: ["PDF_OR_FOLDER...", "PHRASE"],
  details:
    "Ignores case, accents and character width, and looks across line ends and pages, and in comments. Exits 1 if there is no match.",
  options: {
    "max-results": { short: "m", value: "N", help: "Print only the first N matches" },
    "all-words": { help: "Find the words in any order, and print the best passages first" },
    ...SEEING_OPTIONS,
    ...PASSWORD_OPTION,
  },
  examples: [
    'nextpdf search contract.pdf "notice period"',
    'nextpdf search contracts/ "indemnity arbitration" --all-words',
  ],
  async run(cli): Promise<ExitCode> {
    const sources = cli.operands.slice(0, -1);
    const result = await cli.withPassword((password) =>
      cli.call("search_pdf", {
        ...sources.length > 1 ? { sources } : { source: sources[0] },
        password,
        query: cli.operands.at(-1),
        all_words: cli.has("all-words"),
        ...seeingArguments(cli),
        max_results: cli.value("max-results") ?? 0,
      })
    );
    const matches = result.data.matches;
    await cli.report(result, () => matches.map(describe));
    return matches.length > 0 ? 0 : 1;
  },
};
