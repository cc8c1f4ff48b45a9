// The parts of a page that show more than its text says.
import { hasGarbledText, unreadPictures } from "../analyze/text_layer.ts";
import { type Box, coveredShare, enclose, heightOf, intersect, touches, widthOf } from "../model/box.ts";
import { MOSTLY, type PageContent, STAMP_LENGTH } from "../model/page_content.ts";

export interface UnreadAreas {
  areas: Box[];
  /** Whether they are all that the page shows, rather than pictures amid text. */
  isScan: boolean;
}

/** In points: a picture of less than this holds no word. */
const SMALLEST = { longer: 36, shorter: 8 };
/** In points. Some scanners store a page as strips or tiles. */
const SEAM = 1;
/** A page with more pictures than this is read as one. */
const MOST_AREAS = 12;
/** This many curves with next to no text may be letters that were turned into shapes. */
const OUTLINED_TEXT = 50;

function joinTouching(boxes: readonly Box[]): Box[] {
  let joined: Box[] = [];
  for (let box of boxes) {
    for (let count = -1; count !== joined.length;) {
      count = joined.length;
      const { near = [], apart = [] } = Object.groupBy(joined, (other) => touches(box, other, SEAM) ? "near" : "apart");
      [box, joined] = [enclose([box, ...near]), apart];
    }
    if (joined.push(box) > 50 * MOST_AREAS) return [enclose(boxes)];
  }
  return joined;
}

/** With `again`, also the pictures that have been recognised before. */
export function unreadAreas(page: PageContent, { again = false } = {}): UnreadAreas {
  const sheet = { left: 0, top: 0, right: page.width, bottom: page.height };
  const glyphs = page.glyphs.filter(({ style }) => !style.annotation && !(again && style.recognized));
  const hasLayer = glyphs.some(({ style }) => style.recognized);
  const isOutlined = !hasLayer &&
    page.drawings.length >= (glyphs.length === 0 ? 1 : glyphs.length <= STAMP_LENGTH ? OUTLINED_TEXT : Infinity);
  if (isOutlined || hasGarbledText(page)) return { areas: [sheet], isScan: true };
  const pictures = (again ? page.images : unreadPictures(page)).map((picture) => intersect(picture, sheet));
  const areas = joinTouching(pictures.filter((picture) => widthOf(picture) > 0 && heightOf(picture) > 0)).filter((
    area,
  ) =>
    Math.max(widthOf(area), heightOf(area)) >= SMALLEST.longer &&
    Math.min(widthOf(area), heightOf(area)) >= SMALLEST.shorter
  );
  return {
    areas: areas.length > MOST_AREAS ? [enclose(areas)] : areas,
    isScan: glyphs.length === 0 || (glyphs.length <= STAMP_LENGTH && coveredShare(sheet, areas) > MOSTLY),
  };
}
