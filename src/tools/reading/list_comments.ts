import { Failure } from "../../base/failure.ts";
import type { Context } from "../../executor/tool.ts";
import { enclose } from "../../model/box.ts";
import type { PdfReader } from "../../read/mod.ts";
import { citation } from "./citing.ts";

/** The comments on some pages. A file with a page that cannot be read is still worth describing. */
export async function listComments(
  reader: PdfReader,
  indexes: number[],
  context: Context,
): Promise<Record<string, unknown>[]> {
  if (indexes.length === 0) return [];
  const { pageLabelOf, quoteComments, readingOrder, textOfBlocks } = await import("../../analyze/mod.ts");
  const listed = [];
  for (const [done, index] of indexes.entries()) {
    await context.checkpoint(done, indexes.length);
    try {
      const page = await reader.page(index), blocks = readingOrder(page), label = pageLabelOf(page, blocks);
      for (const { type, areas, replies, ...comment } of quoteComments(page.comments, textOfBlocks(blocks))) {
        listed.push({ type, ...citation({ index, label }, enclose(areas)), ...comment, replies });
      }
    } catch (error) {
      if (!(error instanceof Failure) || context.signal.aborted) throw error;
      context.warn(`from page ${index + 1} on, comments were not read: ${error.message}`);
      break;
    }
  }
  return listed;
}
