import type { Result } from "../../executor/commit.ts";
import { parsePageRanges } from "../../model/page_ranges.ts";
import type { Invocation } from "../invocation.ts";
import { warn } from "../messages.ts";
import { progressBar } from "../progress.ts";

export const PAGE_MARK = "{page}";
/** Picking pages takes time by the size of their source, so a long one is cut into this many pieces, and each again. */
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

function piecesOf(places: Place[]): Place[][] {
  const size = Math.ceil(places.length / PIECES);
  return [...Map.groupBy(places, (_, at) => Math.floor(at / size)).values()];
}

/** Writes each page to a file of its own. The input is read in full first, as one of the files may replace it. */
export async function split(cli: Invocation, input: Part, pattern: string): Promise<Result> {
  const executor = await cli.executor();
  const warnings = new Set<string>();
  async function call(name: string, args: Record<string, unknown>): Promise<Record<string, unknown>> {
    const reply = await executor.execute({ name, args });
    if (reply.kind !== "result") {
      throw reply.kind === "failure" ? reply.failure : new Error("no approval was asked for");
    }
    for (const warning of reply.result.warnings) warnings.add(warning);
    return reply.result.data!;
  }

  const count = (await call("parse_pdf", { source: input.source, password: input.password })).page_count as number;
  const wanted = [...new Set(parsePageRanges(input.pages ?? "all", count))].map((index) => index + 1);
  const files: unknown[] = [];
  const progress = progressBar();

  async function cut(part: Part, places: Place[]): Promise<void> {
    const made = new Map<string, Place[]>();
    for (const piece of piecesOf(places)) {
      const parts = [{ ...part, pages: piece.map(({ current }) => current) }];
      made.set((await call("assemble_pdf", { parts })).document_id as string, piece);
    }
    for (const [document_id, piece] of made) {
      if (piece.length > 1) {
        await cut({ source: document_id }, piece.map(({ original }, at) => ({ original, current: at + 1 })));
        await call("close_document", { document_id });
        continue;
      }
      const file_path = pattern.replaceAll(PAGE_MARK, String(piece[0].original).padStart(String(count).length, "0"));
      files.push((await call("output_pdf", { document_id, file_path })).file_path);
      progress.update(files.length, wanted.length);
    }
  }

  await cut(input, wanted.map((page) => ({ original: page, current: page }))).finally(progress.clear);
  warnings.forEach(warn);
  const data = { files, page_count: files.length, ...warnings.size > 0 && { warnings: [...warnings] } };
  return { data, warnings: [...warnings] };
}
