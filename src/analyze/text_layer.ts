import { coveredShare } from "../model/box.ts";
import { MOSTLY, type PageContent } from "../model/page_content.ts";

/** Why a page's text cannot be trusted to be all that it shows. */
export type TextLayerGap = "blank" | "scan" | "picture" | "unmapped";

/** With no more characters than this, such as a page number, a page that one picture fills has no text to speak of. */
const STAMP_LENGTH = 40;

export function textLayerGap(page: PageContent): TextLayerGap | undefined {
  const { glyphs, images, drawings, unmappedGlyphs, invisibleGlyphs, width, height } = page;
  if (unmappedGlyphs > glyphs.length / 2) return "unmapped";
  if (glyphs.length === 0) return images.length + drawings.length > 0 ? "scan" : "blank";
  const pictured = coveredShare({ left: 0, top: 0, right: width, bottom: height }, images);
  if (pictured > 0.85 && glyphs.length <= STAMP_LENGTH) return "scan";
  // Any amount of text may be stamped on a scan. Only recognised text tells what is in it.
  return pictured > MOSTLY && invisibleGlyphs === 0 ? "picture" : undefined;
}
