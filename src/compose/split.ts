import type { Progress } from "../executor/checkpoints.ts";
import type { Result } from "../executor/commit.ts";
import type { Caller } from "../executor/executor.ts";
import { parsePageRanges } from "../model/page_ranges.ts";

/** Each call indexes its whole source, so a long one is cut into this many pieces, and each again. */
const PIECES = 8;

/** One of assemble_pdf's parts. */
export interface Part {
  source: string;
  pages?: string;
  password?: string;
}

/** A page by its number in the input, which names its file, and in the piece at hand. */
interface Place {
  original: number;
  current: number;
}

export interface Split {
  /** Each with the result of its `output_pdf`. */
  pages: { page: number; result: Result }[];
  warnings: string[];
}

function piecesOf(places: Place[]): Place[][] {
  const size = Math.ceil(places.length / PIECES);
  return [...Map.groupBy(places, (_, at) => Math.floor(at / size)).values()];
}

/** Makes a PDF of each page. The input is read in full first, as one of the files may replace it. */
export async function split(
  executor: Pick<Caller, "execute">,
  input: Part,
  pathOf: (page: number, count: number) => string | undefined,
  progress: Progress,
): Promise<Split> {
  const warnings = new Set<string>();
  async function call(name: string, args: Record<string, unknown>): Promise<Result> {
    const reply = await executor.execute({ name, args });
    if (reply.kind !== "result") {
      throw reply.kind === "failure" ? reply.failure : new Error("no approval was asked for");
    }
    for (const warning of reply.result.warnings) warnings.add(warning);
    return reply.result;
  }

  const count = (await call("parse_pdf", { source: input.source, password: input.password })).data!
    .page_count as number;
  const wanted = [...new Set(parsePageRanges(input.pages ?? "all", count))].map((index) => index + 1);
  const pages: Split["pages"] = [];

  async function cut(part: Part, places: Place[]): Promise<void> {
    const made = new Map<string, Place[]>();
    for (const piece of piecesOf(places)) {
      const parts = [{ ...part, pages: piece.map(({ current }) => current) }];
      made.set((await call("assemble_pdf", { parts })).data!.document_id as string, piece);
    }
    for (const [document_id, piece] of made) {
      if (piece.length > 1) {
        await cut({ source: document_id }, piece.map(({ original }, at) => ({ original, current: at + 1 })));
        await call("close_document", { document_id });
        continue;
      }
      const page = piece[0].original;
      pages.push({ page, result: await call("output_pdf", { document_id, file_path: pathOf(page, count) }) });
      progress(pages.length, wanted.length);
    }
  }

  await cut(input, wanted.map((page) => ({ original: page, current: page })));
  return { pages, warnings: [...warnings] };
}
