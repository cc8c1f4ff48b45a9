import { type Box, enclose, heightOf, holdsMiddleOf, touches, widthOf } from "../model/box.ts";
import type { PageContent } from "../model/page_content.ts";

// In points.
const DRAWING_REACH = 8;
const SMALLEST_DRAWING = 30;
const SMALLEST_IMAGE = 8;
/** A shape with more text on it than this share of its area is a background. */
const MOST_TEXT_COVER = 0.12;

/** A figure is drawn in one go, so only the latest clusters need be looked at. */
const MOST_OPEN_CLUSTERS = 200;

function areaOf(box: Box): number {
  return widthOf(box) * heightOf(box);
}

function cluster(boxes: readonly Box[], reach: number): Box[] {
  const open: Box[] = [], closed: Box[] = [];
  for (let box of boxes) {
    for (let at; (at = open.findLastIndex((other) => touches(other, box, reach))) >= 0;) {
      box = enclose([box, ...open.splice(at, 1)]);
    }
    if (open.push(box) > MOST_OPEN_CLUSTERS) closed.push(open.shift()!);
  }
  return closed.concat(open);
}

/** Images, and groups of curves and slanted lines. */
export function findFigures(page: PageContent): Box[] {
  const sheet = { left: 0, top: 0, right: page.width, bottom: page.height };
  const atLeast = (side: number) => (box: Box): boolean => widthOf(box) >= side && heightOf(box) >= side;
  const shown = (boxes: Box[]): Box[] => boxes.filter((box) => touches(box, sheet));
  const isBackground = (box: Box): boolean => {
    const text = page.glyphs.filter((glyph) => holdsMiddleOf(box, glyph));
    return text.reduce((area, glyph) => area + areaOf(glyph), 0) > MOST_TEXT_COVER * areaOf(box);
  };
  const images = cluster(shown(page.images), 0).filter(atLeast(SMALLEST_IMAGE));
  const drawings = cluster(shown(page.drawings), DRAWING_REACH).filter(atLeast(SMALLEST_DRAWING));
  return cluster([...images, ...drawings].filter((box) => !isBackground(box)), 0);
}
