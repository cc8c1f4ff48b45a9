import type { PageContent } from "../model/page_content.ts";
import type { LayoutBlock } from "../model/page_layout.ts";
import type { Segment } from "../model/segment.ts";
import { findFigures } from "./figures.ts";
import { pageSegments } from "./page_segments.ts";
import { readingOrder } from "./reading_order.ts";
import { isRunning, type MarginBlock, marginBlocks, RECURRENCE_REACH } from "./running_blocks.ts";
import { followTable, type OpenTable } from "./tables/continued.ts";
import { measureTypeScale } from "./type_scale.ts";

export interface PageSource {
  pageCount: number;
  page(index: number): Promise<PageContent>;
  pages(indexes: readonly number[]): AsyncIterable<PageContent>;
}

interface LaidOutPage {
  page: PageContent;
  blocks: LayoutBlock[];
  margins: MarginBlock[];
}

const SAMPLE_SIZE = 16;

/** The same pages whichever are asked for, so that a heading's level does not depend on paging. */
function sampleOf(pageCount: number): number[] {
  const count = Math.min(pageCount, SAMPLE_SIZE);
  // Denser towards the front, where the highest headings are.
  return Array.from({ length: count }, (_, i) => i + Math.floor((pageCount - count) * (i / count) ** 2));
}

function layOut(page: PageContent): LaidOutPage {
  const blocks = readingOrder(page);
  return { page, blocks, margins: marginBlocks(blocks, page.index, page.height) };
}

/** The segments of consecutive pages. Only a few pages are held at a time. */
export async function* segmentPages(
  source: PageSource,
  indexes: readonly number[],
): AsyncGenerator<{ page: PageContent; segments: Segment[] }> {
  const first = indexes[0], last = indexes[indexes.length - 1];
  const sample = await Promise.all(
    sampleOf(source.pageCount).map(async (index) => readingOrder(await source.page(index))),
  );
  const scale = measureTypeScale(sample.splice(0).flat());

  const from = Math.max(0, first - RECURRENCE_REACH), to = Math.min(source.pageCount - 1, last + RECURRENCE_REACH);
  const held = new Map<number, LaidOutPage>();
  // The page before the first may end with a table that goes on.
  let next = Math.max(0, first - 1), open: OpenTable | undefined;
  for await (const read of source.pages(Array.from({ length: to - from + 1 }, (_, i) => from + i))) {
    held.set(read.index, layOut(read));
    for (; next <= last && Math.min(to, next + RECURRENCE_REACH) <= read.index; next++) {
      const { page, blocks, margins } = held.get(next)!;
      const around = [...held.values()].flatMap((other) => other.margins);
      const judged = margins.map((margin) => ({ ...margin, running: isRunning(margin, around) }));
      const segments = pageSegments(blocks, findFigures(page), judged, scale);
      open = followTable({ height: page.height, segments }, open);
      if (next >= first) yield { page, segments };
      held.delete(next - RECURRENCE_REACH);
    }
  }
}
