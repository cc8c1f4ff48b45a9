import { Failure } from "../base/failure.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import type { Outcome, Tool } from "./tool.ts";

/** About here, hosts cut a result short without telling the server. */
const TOKENS_SHOWN = 25_000;

/** The arguments that make a result smaller. */
const WAYS_OUT = {
  file_path: "give file_path, to write the PDF to a file",
  max_chars: "ask for less with max_chars, or page_start and page_end",
  max_results: "ask for less with max_results and offset",
  dpi: "ask for a lower dpi",
};

export interface ResultSize {
  bytes: number;
  /** An estimate. */
  tokens: number;
}

/** Refuses a result that cannot be delivered. For one that may arrive cut short, gives the warning. */
export function checkResultSize({ bytes, tokens }: ResultSize, tool: Tool, outcome: Outcome): string | undefined {
  const wayOut = (): string =>
    Object.entries(WAYS_OUT).flatMap(([name, advice]) => name in tool.input() ? advice : []).join("; or ") ||
    "call it on fewer pages, which assemble_pdf can pick";
  if (bytes > LIMITS.resultBytes) {
    throw new Failure(
      `the result would be ${(bytes / 2 ** 20).toFixed(1)} MiB, and a host drops the connection at a message over ` +
        `${mebibytes(LIMITS.resultBytes)}; nothing was changed or closed`,
      wayOut(),
    );
  }
  if (tokens <= TOKENS_SHOWN) return undefined;
  const [size, shown] = [Math.ceil(tokens / 1000) * 1000, TOKENS_SHOWN].map((count) => count.toLocaleString("en"));
  return `this result is about ${size} tokens, and many hosts cut one short at ${shown}` +
    `${outcome.close ? ", so the document is still open" : ""}; if it is cut, ${wayOut()}`;
}
