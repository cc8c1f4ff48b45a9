import { type TextLayerGap, textLayerGap } from "../../analyze/text_layer.ts";
import type { Context } from "../../executor/tool.ts";
import type { PageContent } from "../../model/page_content.ts";

const EXPLANATIONS: Record<TextLayerGap, string> = {
  blank: "no text layer (blank)",
  scan: "no text layer (a scan or a picture; there is no OCR)",
  picture: "a scan or a picture over most of it, and text in that is not read (there is no OCR)",
  unmapped: "fonts that do not map to characters, so the text may be garbled",
};
const MOST_PAGES_NAMED = 20;

/** Notes the pages whose text is missing, so that finding nothing is never taken for there being nothing. */
export class TextGaps {
  readonly #pages = new Map<TextLayerGap, number[]>();

  note(page: PageContent): TextLayerGap | undefined {
    const gap = textLayerGap(page);
    if (gap && !this.#pages.get(gap)?.push(page.index + 1)) this.#pages.set(gap, [page.index + 1]);
    return gap;
  }

  /** `consequence` says what it means for this call that a page shows more than its text. */
  warn(context: Context, consequence: string, document = ""): void {
    for (const [gap, pages] of this.#pages) {
      const more = pages.length > MOST_PAGES_NAMED ? ` and ${pages.length - MOST_PAGES_NAMED} more` : "";
      const named = `${pages.length > 1 ? "pages" : "page"} ${pages.slice(0, MOST_PAGES_NAMED).join(", ")}${more}`;
      const subject = `${named}${document && ` of ${document}`} ${pages.length > 1 ? "have" : "has"}`;
      context.warn(`${subject} ${EXPLANATIONS[gap]}${gap === "blank" ? "" : `; ${consequence}`}`);
    }
  }
}
