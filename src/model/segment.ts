import type { Box } from "./box.ts";
import type { QuotingComment } from "./comment.ts";
import type { LayoutBlock, Span } from "./page_layout.ts";

export const SEGMENT_TYPES = [
  "heading",
  "paragraph",
  "list_item",
  "code",
  "table",
  "figure",
  "header",
  "footer",
  "line_numbers",
] as const;

export interface Segment {
  type: typeof SEGMENT_TYPES[number];
  text: string;
  box: Box;
  /** What it was made from. */
  blocks: LayoutBlock[];
  /** Of a heading or a list item, from 1. */
  level?: number;
  /** Of a header or footer: whether it is a page number or recurs on the pages around. Line numbers always are. */
  running?: boolean;
  /** Of a table, row by row. */
  cells?: string[][];
  spans?: Span[];
  /** Of a table that goes on from the page before, and how many rows of its head it repeats. */
  continued?: true;
  repeated_rows?: number;
  /** For Markdown: the comments that stand at it, and the name of a figure's file. */
  comments?: QuotingComment[];
  picture?: string;
}
