import type { Box } from "./box.ts";
import type { Span } from "./page_layout.ts";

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
  /** Of a heading or a list item, from 1. */
  level?: number;
  /** Of a header or footer: whether it is a page number or recurs on the pages around. Line numbers always are. */
  running?: boolean;
  /** Of a table, row by row. */
  cells?: string[][];
  spans?: Span[];
}
