import { hiddenTextOf } from "../../analyze/hidden_text.ts";
import { type TextLayerGap, textLayerGap } from "../../analyze/text_layer.ts";
import type { Context } from "../../executor/tool.ts";
import { strikesOut } from "../../model/comment.ts";
import type { HiddenHandling, HiddenReason, PageContent } from "../../model/page_content.ts";

const USE_OCR = "ocr (--ocr) reads it";
const EXPLANATIONS: Record<TextLayerGap, string> = {
  blank: "no text layer (blank)",
  scan: `no text layer (a scan or a picture: ${USE_OCR})`,
  picture: `a scan or a large picture, and text in that is not read (${USE_OCR})`,
  unmapped: `fonts that do not map to characters, so the text may be garbled (${USE_OCR})`,
  illegible: "no text that OCR could find",
  uncertain: "text that OCR read with low confidence (a poor scan, handwriting or another language)",
};
const REASONS: Record<HiddenReason, string> = {
  same_color: "in its background's colour",
  invisible: "invisible",
  transparent: "transparent",
  tiny: "tiny",
  off_page: "off the page",
  clipped: "clipped away",
  covered: "covered",
  layer_off: "on a layer that is off",
};
const HANDLINGS: Record<HiddenHandling, string> = {
  keep: "inspect lists it, and hidden (--hidden) marks or omits it",
  mark: "it is marked as [hidden: ...]",
  omit: "it was left out",
};
const MOST_PAGES_NAMED = 20;

export function pagesNamed(pages: readonly number[]): string {
  const more = pages.length > MOST_PAGES_NAMED ? ` and ${pages.length - MOST_PAGES_NAMED} more` : "";
  return `${pages.length > 1 ? "pages" : "page"} ${pages.slice(0, MOST_PAGES_NAMED).join(", ")}${more}`;
}

/** Such as "pages 1, 2 of a.pdf have". */
function subjectOf(pages: readonly number[], document: string): string {
  return `${pagesNamed(pages)}${document && ` of ${document}`} ${pages.length > 1 ? "have" : "has"}`;
}

/**
 * Notes the pages that show more than their text, so that finding nothing is never taken for there being nothing, and
 * those that show less.
 */
export class TextGaps {
  readonly #pages = new Map<TextLayerGap, number[]>();
  readonly #hidden = { pages: [] as number[], reasons: new Set<HiddenReason>(), handling: "keep" as HiddenHandling };
  readonly #commented = { pages: [] as number[], strikes: false };

  note(page: PageContent): TextLayerGap | undefined {
    const gap = textLayerGap(page), hidden = hiddenTextOf(page);
    if (gap && !this.#pages.get(gap)?.push(page.index + 1)) this.#pages.set(gap, [page.index + 1]);
    if (hidden.length > 0) this.#hidden.pages.push(page.index + 1);
    for (const { reason } of hidden) this.#hidden.reasons.add(reason);
    this.#hidden.handling = page.handledHidden?.handling ?? this.#hidden.handling;
    return gap;
  }

  /** For a result that leaves a page's comments out. */
  noteComments({ index, comments }: PageContent): void {
    if (comments.some(({ type, replies }) => type !== "text_box" || replies.length > 0)) {
      this.#commented.pages.push(index + 1);
    }
    this.#commented.strikes ||= comments.some(strikesOut);
  }

  /** `consequence` says what it means for this call that a page shows more than its text. */
  warn(context: Context, consequence: string, document = ""): void {
    for (const [gap, pages] of this.#pages) {
      const outcome = gap === "blank"
        ? ""
        : gap === "uncertain"
        ? "; expect wrong and missing words"
        : `; ${consequence}`;
      context.warn(`${subjectOf(pages, document)} ${EXPLANATIONS[gap]}${outcome}`);
    }
    if (this.#commented.pages.length > 0) {
      const strikes = this.#commented.strikes ? ", and words that they strike out read as live here" : "";
      context.warn(
        `${
          subjectOf(this.#commented.pages, document)
        } comments${strikes}; Markdown shows them, and parse_pdf (nextpdf comments) lists them`,
      );
    }
    const { pages, reasons, handling } = this.#hidden;
    if (pages.length === 0) return;
    const kinds = [...reasons].map((reason) => REASONS[reason]).join(", ");
    context.warn(
      `${subjectOf(pages, document)} hidden text, which a person would not see (${kinds}); ${HANDLINGS[handling]}`,
    );
  }
}
