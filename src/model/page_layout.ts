import type { Box } from "./box.ts";
import type { Glyph } from "./page_content.ts";

/** Text that knows where it came from. */
export interface PageText {
  text: string;
  /** For each UTF-16 unit of `text`, its glyph; none for spaces, tabs and line breaks. */
  glyphs: (Glyph | undefined)[];
}

/** In logical order, whichever way it is written. */
export interface Line extends PageText {
  box: Box;
  /** The size of most of it. */
  size: number;
  bold: boolean;
  /** Where it starts, measured in the direction of reading. */
  indent: number;
  /** Whether it ends because the next word did not fit. */
  wraps: boolean;
}

export interface TextBlock {
  kind: "text";
  box: Box;
  lines: Line[];
  /** The numbers from the margin of numbered lines, as one line. */
  lineNumbers?: boolean;
}

/** A cell that takes up several rows or columns. Its text is in the first of them. */
export interface Span {
  row: number;
  column: number;
  row_span: number;
  column_span: number;
}

export interface TableBlock {
  kind: "table";
  box: Box;
  /** Rows of cells of lines; every row has the same number of cells. */
  rows: Line[][][];
  spans: Span[];
}

export type LayoutBlock = TextBlock | TableBlock;
