import { type Box, enclose } from "../../model/box.ts";
import { type CommentType, strikesOut } from "../../model/comment.ts";
import type { PageContent } from "../../model/page_content.ts";
import { quoteComments } from "../comments.ts";
import { pageLabelOf } from "../page_label.ts";
import { textOfBlocks } from "../page_text.ts";
import { readingOrder } from "../reading_order.ts";
import { type PackedText, packText } from "./packed_text.ts";

/** Where a match is that is not in the page's own text. */
export interface CommentPlace {
  type: CommentType;
  author?: string;
  marked?: string;
}

/** All that a search needs of a page. */
export interface SearchablePage {
  index: number;
  label?: string;
  text: PackedText;
  remarks: { text: string; box: Box; comment: CommentPlace }[];
  /** The areas that comments strike out. */
  struck: Box[];
}

export interface Match {
  page: Pick<SearchablePage, "index" | "label">;
  box: Box;
  context: string;
  /** The rest of a phrase that a page break parts. */
  continued?: { page: Match["page"]; box: Box }[];
  comment?: CommentPlace;
  struck?: boolean;
}

export function searchablePage(page: PageContent): SearchablePage {
  const blocks = readingOrder(page), text = textOfBlocks(blocks);
  const remarks = quoteComments(page.comments, text).flatMap(({ type, author, text, marked, areas, replies }) =>
    [
      // What a text box says is in the page's text.
      { text: type === "text_box" ? "" : text, comment: { type, author, marked } },
      ...replies.map(({ text, author }) => ({ text, comment: { type: "reply" as const, author, marked } })),
    ].filter(({ text }) => text).map((remark) => ({ ...remark, box: enclose(areas) }))
  );
  const struck = page.comments.filter(strikesOut).flatMap(({ areas }) => areas);
  return { index: page.index, label: pageLabelOf(page, blocks), text: packText(text), remarks, struck };
}

/** About how much memory it takes. */
export function bytesOf({ text, remarks }: SearchablePage): number {
  return remarks.reduce(
    (sum, remark) => sum + 200 + 2 * remark.text.length,
    500 + text.numbers.byteLength + 2 * text.text.length,
  );
}
