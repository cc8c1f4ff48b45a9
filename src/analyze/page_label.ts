import type { PageContent } from "../model/page_content.ts";
import type { LayoutBlock } from "../model/page_layout.ts";
import { marginBlocks, PAGE_NUMBER } from "./running_blocks.ts";

/** What the file calls a page, or else the number that stands by itself in its margin. */
export function pageLabelOf({ label, index, height }: PageContent, blocks: readonly LayoutBlock[]): string | undefined {
  if (label) return label;
  const folio = marginBlocks(blocks, index, height).findLast(({ text }) => PAGE_NUMBER.test(text));
  return folio && /\d+|\b[ivx]+\b/i.exec(folio.text)?.[0];
}
