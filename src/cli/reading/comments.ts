import { commentLines, type QuotingComment } from "../../model/comment.ts";
import { type Command, PASSWORD_OPTION } from "../command.ts";
import { note } from "../messages.ts";
import { callOnPdf } from "./input.ts";
import { pageName, safeText, styled } from "./styled.ts";

type Listed = QuotingComment & { page: number; page_label?: string };

function describe(comment: Listed): string[] {
  const [first, ...replies] = commentLines(comment);
  const under = [...comment.near ? [`near "${comment.near}"`] : [], ...replies];
  return [
    `${styled("cyan", `${pageName(comment)}:`)} ${safeText(first)}`,
    ...under.map((line) => `  ${safeText(line)}`),
  ];
}

export const comments: Command = {
  name: "comments",
  summary: "List a PDF's highlights, strike-outs, notes and replies",
  operands: ["IN.pdf"],
  details: "Each comes with its page, its author and the words that it marks. --json adds dates and boxes.",
  options: PASSWORD_OPTION,
  examples: ["nextpdf comments contract.pdf"],
  async run(cli) {
    const { data, warnings } = await callOnPdf(cli, "parse_pdf", { max_results: 0 }),
      comments = data!.comments as Listed[];
    if (comments.length === 0 && !cli.has("json")) note("The PDF has no comments.");
    const own = { ...warnings.length > 0 && { warnings }, comment_count: comments.length, comments };
    await cli.report({ data: own, warnings }, () => comments.flatMap(describe));
  },
};
