import { LIMITS } from "../../base/limits.ts";
import type { Output } from "../../base/output.ts";
import { checkPageCount, parsePageRanges } from "../../model/page_ranges.ts";
import { findTwins, rewriteInParts } from "../../pdf/mod.ts";
import { type Job, naming, Pacer } from "../job.ts";
import { Assembly } from "./assembly.ts";
import { addIndex, type Chapter, type MakeIndex, underChapters } from "./bundle.ts";
import type { Choice } from "./excerpt.ts";
import { Source, type SourceInput } from "./source.ts";

export interface Part {
  input: SourceInput;
  /** All, if absent. */
  pages?: string;
  /** Degrees clockwise, on top of each page's own. */
  rotate: number;
  /** Which of the pages turn; all, if absent. */
  rotatePages?: string;
  /** For its bookmark and the index. */
  title?: string;
}

export interface Bundling {
  /** Gives each part a bookmark, with its own under it. */
  bookmarks?: boolean;
  /** Makes the pages that the result opens with. */
  index?: MakeIndex;
}

/** A part's pages, with positions from `first` on. */
export function choicesOf({ input, pages = "all", rotate, rotatePages }: Part, count: number, first: number): Choice[] {
  const parse = (text: string): number[] => naming(input.name, () => parsePageRanges(text, count));
  const turning = rotatePages === undefined ? undefined : new Set(parse(rotatePages));
  return parse(pages).map((index, at) => ({
    index,
    position: first + at,
    rotate: turning?.has(index) ?? true ? rotate : 0,
  }));
}

export async function assemblePdf(
  job: Job,
  parts: readonly Part[],
  { bookmarks, index }: Bundling = {},
): Promise<{ output: Output; pageCount: number }> {
  const assembly = new Assembly(job, new Pacer(job));
  // Each part has room for every page, so that one source can be read and let go before the next is counted.
  const chapters = parts.map((part, at): Part & Chapter => ({ title: "", ...part, position: (at + 1) * LIMITS.pages }));
  // What was made from a picture comes last: it gives no metadata, and is tagged only if the others are.
  const bySource = [...Map.groupBy(chapters, ({ input }) => input.bytes).values()]
    .sort(([a], [b]) => Number(a.input.isMade ?? false) - Number(b.input.isMade ?? false));
  let pageCount = 0;
  for (const [done, own] of bySource.entries()) {
    assembly.compact();
    const [{ input }] = own;
    const source = new Source(job, input, !input.isMade || assembly.isTagged);
    const choices = own.flatMap((chapter) => {
      const chosen = choicesOf(chapter, source.pages.length, chapter.position);
      checkPageCount(pageCount += chosen.length);
      return chosen;
    });
    await assembly.add(source, choices);
    job.progress(done + 1, bySource.length);
  }
  if (index) await addIndex(job, assembly, chapters, index);
  const options = assembly.finish(bookmarks ? (items) => underChapters(assembly, chapters, items) : undefined);
  const { target, pages } = assembly;
  return { output: rewriteInParts(target, { ...options, twins: findTwins(target) }), pageCount: pages.length };
}
