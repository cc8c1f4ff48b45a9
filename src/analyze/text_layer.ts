import { type Box, coveredShare, holdsMiddleOf, touches } from "../model/box.ts";
import { type PageContent, STAMP_LENGTH } from "../model/page_content.ts";
import { LOW_CONFIDENCE } from "../model/recognition.ts";

/** Why a page's text cannot be trusted to be all that it shows. The last two remain after OCR. */
export type TextLayerGap = "blank" | "scan" | "picture" | "unmapped" | "illegible" | "uncertain";

/** Of the page. Smaller pictures are logos and illustrations. */
const LARGE = 0.25;
/** In points. The strips or tiles of one scan are no further apart. */
const SEAM = 1;

export function hasGarbledText({ unmappedGlyphs, glyphs }: PageContent): boolean {
  return unmappedGlyphs > glyphs.length / 2;
}

/** Any amount of text may be stamped on a scan. Only recognised text tells what is in it, and in the rest of its strips. */
export function unreadPictures({ images, glyphs }: PageContent): Box[] {
  const layer = glyphs.filter(({ style }) => style.recognized);
  if (layer.length === 0) return images;
  const unread = new Set(images), read = images.filter((image) => layer.some((glyph) => holdsMiddleOf(image, glyph)));
  read.forEach((image) => unread.delete(image));
  for (const image of read) {
    for (const other of unread) if (touches(image, other, SEAM) && unread.delete(other)) read.push(other);
  }
  return [...unread];
}

export function textLayerGap(page: PageContent): TextLayerGap | undefined {
  const { glyphs, images, drawings, recognition, width, height } = page;
  if (recognition) {
    if (glyphs.length === 0) return "illegible";
    return (recognition.confidence ?? Infinity) < LOW_CONFIDENCE ? "uncertain" : undefined;
  }
  if (hasGarbledText(page)) return "unmapped";
  if (glyphs.length === 0) return images.length + drawings.length > 0 ? "scan" : "blank";
  if (images.length === 0) return undefined;
  const pictured = coveredShare({ left: 0, top: 0, right: width, bottom: height }, unreadPictures(page));
  if (pictured > 0.85 && glyphs.length <= STAMP_LENGTH) return "scan";
  return pictured > LARGE ? "picture" : undefined;
}
