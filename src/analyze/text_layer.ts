import type { PageContent } from "../model/page_content.ts";
import { heightOf, widthOf } from "../model/box.ts";

/** Why a page's text cannot be trusted to be all that it shows. */
export type TextLayerGap = "blank" | "scan" | "unmapped";

/** A scan may still carry a stamp or a page number of up to this many characters. */
const STAMP_LENGTH = 40;

export function textLayerGap(page: PageContent): TextLayerGap | undefined {
  const { glyphs, images, drawings, unmappedGlyphs, width, height } = page;
  if (unmappedGlyphs > glyphs.length / 2) return "unmapped";
  if (glyphs.length === 0) return images.length + drawings.length > 0 ? "scan" : "blank";
  const pictured = images.reduce((area, image) => area + widthOf(image) * heightOf(image), 0) / (width * height);
  return pictured > 0.85 && glyphs.length <= STAMP_LENGTH ? "scan" : undefined;
}
