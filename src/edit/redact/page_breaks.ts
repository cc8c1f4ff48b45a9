import type { Finder } from "./targets.ts";

/** Enough to reach the body past a header, or past a footer and a short note. */
const EDGE_LINES = 4;

export interface PageEdges {
  first: string[];
  last: string[];
}

export function edgesOf(pageText: string): PageEdges {
  const lines = pageText.split("\n").filter((line) => line.trim());
  return { first: lines.slice(0, EDGE_LINES), last: lines.slice(-EDGE_LINES) };
}

/**
 * The targets that one of a page's last lines and one of the next page's first lines spell together. Which lines
 * really follow each other is a guess, so these are for a warning, not for removal.
 */
export function acrossPageBreaks(pages: readonly PageEdges[], finder: Finder): { target: string; pageIndex: number }[] {
  return pages.slice(1).flatMap(({ first }, pageIndex) => {
    const pairs = pages[pageIndex].last.flatMap((end) => first.map((start) => `${end}\n${start}`));
    // One search a page; the bar keeps a match from running on into the next pair.
    return finder.inText(pairs.join(" ¦ ")).map(({ target }) => ({ target, pageIndex }));
  });
}
