import { type Command, PASSWORD_OPTION } from "../command.ts";
import type { ResultOf } from "../invocation.ts";
import { callOnPdf, pageArguments, PAGES_OPTION } from "./input.ts";
import { SEEING_OPTIONS, seeingArguments } from "./seeing.ts";
import { safeText, styled } from "./styled.ts";

type Listed = ResultOf<"segment_document">["data"]["segments"][number];

const LABEL_WIDTH = 20;

function describe({ type, level, text, page_index }: Listed): string {
  const label = `${`p${page_index + 1}`.padEnd(5)} ${type} ${level ?? ""}`.padEnd(LABEL_WIDTH);
  return styled("cyan", label) + safeText(text).replaceAll("\n", `\n${" ".repeat(LABEL_WIDTH)}`);
}

export const segments: Command = {
  name: "segments",
  summary: "List a PDF's headings, paragraphs, lists, tables and figures",
  operands: ["IN.pdf"],
  details: "With --json each segment also has its box, and each table its cells.",
  options: { ...PAGES_OPTION, ...SEEING_OPTIONS, ...PASSWORD_OPTION },
  examples: ["nextpdf segments report.pdf", "nextpdf segments report.pdf --pages 2 --json"],
  async run(cli) {
    const result = await callOnPdf(cli, "segment_document", { ...pageArguments(cli), ...seeingArguments(cli) });
    await cli.report(result, () => result.data.segments.map(describe));
  },
};
