import { Failure, quote } from "../../base/failure.ts";
import type { Option } from "../command.ts";
import type { Invocation, ResultOf } from "../invocation.ts";

export const PAGES_OPTION: Record<string, Option> = {
  pages: { short: "p", value: "RANGE", help: "Only these pages: 3, 3-7, 3- or -7" },
};

/** The tool arguments for `--pages`, with no limit on length. */
export function pageArguments(cli: Invocation): Record<string, unknown> {
  const range = cli.value("pages") ?? "1-";
  const [, first, last = first] = /^(\d{1,9})?(?:[-–](\d{0,9}))?$/.exec(range.normalize("NFKC").replaceAll(" ", "")) ??
    [];
  if (!first && !last || +first === 0 || (last && +last < +(first ?? 1))) {
    throw new Failure(
      `--pages ${quote(range)} is not a range of pages`,
      "write one range, from page 1: 3, 3-7, 3- or -7",
    );
  }
  return { page_start: first ? +first : undefined, page_end: last ? +last : undefined, max_chars: 0 };
}

/** Runs a tool on the PDF that the first operand names. */
export function callOnPdf<Name extends string>(
  cli: Invocation,
  tool: Name,
  args: Record<string, unknown> = {},
): Promise<ResultOf<Name>> {
  return cli.withPassword((password) => cli.call(tool, { source: cli.operands[0], password, ...args }));
}
