import { type Box, heightOf, middleY, widthOf } from "../../model/box.ts";
import type { Glyph, PageContent } from "../../model/page_content.ts";

/** More dots than this are the points of a chart. */
const MOST_DOTS = 200;

function leadsInto(dot: Box, { left, y, style: { size, angle } }: Glyph): boolean {
  const gap = (left - dot.right) / size, height = (y - middleY(dot)) / size, width = widthOf(dot) / size;
  return angle === 0 && gap > 0.25 && gap < 1.5 && height > 0.15 && height < 0.55 && width > 0.2 && width < 0.55;
}

/** The page's glyphs, with one for each bullet that is drawn as a shape, as browsers draw them. */
export function withDrawnBullets({ glyphs, drawings }: PageContent): Glyph[] {
  const dots = drawings.filter((box) => widthOf(box) < 12 && Math.abs(widthOf(box) - heightOf(box)) < 0.3);
  if (dots.length === 0 || dots.length > MOST_DOTS) return glyphs;
  const all: Glyph[] = [];
  glyphs.forEach((glyph, i) => {
    const startsLine = i === 0 || glyph.left < glyphs[i - 1].left || glyph.y - glyphs[i - 1].y > glyph.style.size;
    const dot = startsLine && dots.find((dot) => leadsInto(dot, glyph));
    if (dot) all.push({ ...glyph, ...dot, text: "•", x: dot.left }, { ...glyph, afterSpace: true });
    else all.push(glyph);
  });
  return all;
}
