import type { PageContent } from "../../model/page_content.ts";
import { linesOf } from "../plain_text.ts";
import { readingOrder } from "../reading_order.ts";
import { isRunning, marginBlocks, RECURRENCE_REACH, repeats, withoutLineNumbers } from "../running_blocks.ts";

/** Marks a running line even in a document of one page, where nothing recurs. */
const PAGE_OF_PAGES = /\bpage \d+ (?:of|\/) \d+/i;

export interface DocumentLine {
  text: string;
  pageIndex: number;
  /** Among the lines of its page. */
  lineIndex: number;
  /** For a line in a margin: its block's text without numbers, and whether that is a running header or footer. */
  margin?: { shape: string; running: boolean };
}

/** Collects the lines of a document, but not the headers, footers and table heads that its page breaks repeat. */
export class DocumentLines {
  readonly lines: DocumentLine[] = [];
  pageCount = 0;
  #recent: { margin: ReturnType<typeof marginBlocks>[number]; note: NonNullable<DocumentLine["margin"]> }[] = [];
  #openTableHead?: string;

  add(page: PageContent): void {
    const blocks = withoutLineNumbers(readingOrder(page)), pageIndex = this.pageCount++;
    const earlier = this.#recent.filter(({ margin }) => margin.pageIndex >= pageIndex - RECURRENCE_REACH);
    const margins = marginBlocks(blocks, pageIndex, page.height)
      .map((margin) => ({ margin, note: { shape: margin.shape, running: false } }));
    this.#recent = [...earlier, ...margins];
    const around = this.#recent.map(({ margin }) => margin);
    for (const { margin, note } of this.#recent) {
      note.running ||= isRunning(margin, around) || PAGE_OF_PAGES.test(margin.text);
    }

    let lineIndex = 0, head = this.#openTableHead;
    for (const block of blocks) {
      const found = margins.find(({ margin }) => margin.block === block), texts = linesOf(block);
      const repeated = found && earlier.some(({ margin }) => repeats(margin, found.margin));
      texts.forEach((text, i) => {
        const line = { text, pageIndex, lineIndex: lineIndex++, margin: found?.note };
        if (!repeated && !(i === 0 && text === head)) this.lines.push(line);
      });
      if (found && (found.note.running || block.kind === "text")) continue;
      this.#openTableHead = block.kind === "table" ? texts[0] : undefined;
      head = undefined;
    }
  }

  /** A line that stands for what a page shows without text. */
  addPicture(fingerprint: string): void {
    this.lines.push({ text: `[no text layer: picture ${fingerprint}]`, pageIndex: this.pageCount - 1, lineIndex: 0 });
  }
}
