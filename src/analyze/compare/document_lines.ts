import { type Box, enclose } from "../../model/box.ts";
import { commentLines } from "../../model/comment.ts";
import type { PageContent } from "../../model/page_content.ts";
import type { LayoutBlock } from "../../model/page_layout.ts";
import type { Segment } from "../../model/segment.ts";
import { quoteComments } from "../comments.ts";
import { runsOn } from "../join_pages.ts";
import { glyphsOf, textOfBlocks } from "../page_text.ts";
import { linesOf } from "../plain_text.ts";
import { readingOrder } from "../reading_order.ts";
import { isRunning, marginBlocks, RECURRENCE_REACH, repeats, withoutLineNumbers } from "../running_blocks.ts";
import { packWordBoxes } from "./words.ts";

/** Marks a running line even in a document of one page, where nothing recurs. */
const PAGE_OF_PAGES = /\bpage \d+ (?:of|\/) \d+/i;

/** The paragraph or table that lines belong to. Its lines share one object, over page breaks too. */
export type Owner = Pick<Segment, "type" | "text" | "level">;

export interface DocumentLine {
  text: string;
  pageIndex: number;
  /** Among the lines of its page. */
  lineIndex: number;
  owner: Owner;
  /** Of its words. */
  boxes: Float32Array;
  /** Whether it ends though the next word would have fitted. */
  endsByHand?: boolean;
  /** For a line in a margin: its block's text without numbers, and whether that is a running header or footer. */
  margin?: { shape: string; running: boolean };
}

function plainSegment(block: LayoutBlock): Segment {
  return { type: block.kind === "table" ? "table" : "paragraph", text: "", box: block.box, blocks: [block] };
}

/** A line for something that is not text on the page. */
function standIn(text: string, pageIndex: number, lineIndex: number, box: Box): DocumentLine {
  const boxes = packWordBoxes(text, new Array(text.length).fill(box));
  return { text, pageIndex, lineIndex, owner: { type: "paragraph", text }, boxes };
}

/** Collects the lines of a document, but not the headers, footers and table heads that its page breaks repeat. */
export class DocumentLines {
  readonly lines: DocumentLine[] = [];
  /** A line for each comment and each reply. */
  readonly comments: DocumentLine[] = [];
  pageCount = 0;
  #recent: { margin: ReturnType<typeof marginBlocks>[number]; note: NonNullable<DocumentLine["margin"]> }[] = [];
  #openTableHead?: string;
  #lastOwner?: Owner;

  /** Without `segments`, every block is taken for a paragraph or a table. */
  add(page: PageContent, segments: readonly Segment[] = readingOrder(page).map(plainSegment)): void {
    const blocks = withoutLineNumbers(segments.flatMap(({ blocks }) => blocks)), pageIndex = this.pageCount++;
    const owners = this.#ownersOf(segments);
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
        const boxes = packWordBoxes(
          text,
          block.kind === "text" ? block.lines[i].glyphs : glyphsOf(text, block.rows[i].flat()),
        );
        const endsByHand = block.kind === "text" && i + 1 < texts.length && !block.lines[i].wraps;
        const line = {
          text,
          pageIndex,
          lineIndex: lineIndex++,
          margin: found?.note,
          owner: owners.get(block)!,
          boxes,
          endsByHand,
        };
        if (!repeated && !(i === 0 && text === head)) this.lines.push(line);
      });
      if (found && (found.note.running || block.kind === "text")) continue;
      this.#openTableHead = block.kind === "table" ? texts[0] : undefined;
      head = undefined;
    }
    for (const comment of page.comments.length > 0 ? quoteComments(page.comments, textOfBlocks(blocks)) : []) {
      // What a text box says is in the page's text.
      for (const text of commentLines(comment).slice(comment.type === "text_box" ? 1 : 0)) {
        this.comments.push(standIn(`[comment: ${text}]`, pageIndex, lineIndex++, enclose(comment.areas)));
      }
    }
  }

  #ownersOf(segments: readonly Segment[]): Map<LayoutBlock, Owner> {
    const body = segments.filter(({ running, type }) => !running && type !== "figure");
    return new Map(segments.flatMap((segment) => {
      const { type, text, level, continued, blocks } = segment, last = this.#lastOwner;
      const goesOn = last && segment === body[0] && (continued ? last.type === "table" : runsOn(last, segment));
      const owner = goesOn ? Object.assign(last, { text }) : { type, text, level };
      if (segment === body.at(-1)) this.#lastOwner = owner;
      return blocks.map((block) => [block, owner]);
    }));
  }

  /** A line that stands for what a page shows without text. */
  addPicture({ index, width, height }: PageContent, fingerprint: string): void {
    const whole = { left: 0, top: 0, right: width, bottom: height };
    this.lines.push(standIn(`[no text layer: picture ${fingerprint}]`, index, 0, whole));
  }
}
