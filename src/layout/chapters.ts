import { type Bookmark, eachItem, type Page } from "../model/frame.ts";

/**
 * What `{section}` is on each page: the first chapter that starts there, or else the last one before it. Chapters are the
 * highest headings, but for those on a cover and for a lone one that opens the document, which is its title.
 */
export function chaptersOf(pages: Page[], hasCover: boolean): string[] {
  const headings: (Bookmark & { page: number })[] = [];
  for (const [page, { items }] of pages.entries()) {
    if (page === 0 && hasCover) continue;
    eachItem(items, (item) => item.kind === "anchor" && item.heading && headings.push({ ...item.heading, page }));
  }
  const [first, ...rest] = headings;
  const sections = rest.length && first.page === 0 && rest.every(({ level }) => level > first.level) ? rest : headings;
  const top = sections.reduce((least, { level }) => Math.min(least, level), Infinity);
  const starting = Map.groupBy(sections.filter(({ level }) => level === top), ({ page }) => page);
  let current = "";
  return pages.map((_, page) => {
    const own = starting.get(page);
    current = own?.at(-1)?.title ?? current;
    return own?.[0].title ?? current;
  });
}
