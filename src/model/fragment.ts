// Boxes once they have a size and a place (CSS Fragmentation 3). Each counts from its parent's border box.
import type { Box, InlineBox, RowBox, SectionBox } from "./box_tree.ts";
import type { Alignment, LineStyle, Style } from "./computed_style.ts";
import type { Font, Glyph } from "./font.ts";
import type { Edges, Rect, Size, Tag } from "./frame.ts";
import type { Color } from "./style.ts";

/** The border box of a box, or of the part of it that lies on one page, in one column or on one line. */
export interface BoxFragment extends Rect {
  kind: "box";
  box: Box | InlineBox | SectionBox | RowBox;
  /** What to paint it with, which a first line or a table may have changed from the box's own. */
  style: Style;
  /** 0 on a side where the box was cut. */
  border: Edges;
  padding: Edges;
  /** In the order in which they are painted, stacking aside. */
  children: Fragment[];
  /** Whether the box starts here, and whether it ends here. */
  opens: boolean;
  closes: boolean;
  /** From its top; undefined where it has no line. */
  baseline: number | undefined;
  lastBaseline: number | undefined;
  /** Its containing block, where that is an area of a grid. */
  area?: Size;
  /** A table's header or footer, shown again: an artifact, with no anchors. */
  repeats?: boolean;
  /** Its borders take room, but rules are drawn in their place. */
  collapsed?: boolean;
  /** Backgrounds under its own, the lowest first: those of a cell's columns, section and row, with their own boxes, from its corner. */
  backdrops?: (Rect & { style: Style })[];
}

/** `y` is the baseline. */
export interface TextFragment {
  kind: "text";
  x: number;
  y: number;
  width: number;
  text: string;
  font: Font;
  /** Not the style's own in imitated small capitals. */
  size: number;
  glyphs: Glyph[] | undefined;
  /** Added after each space, justification included. */
  wordSpacing: number;
  style: Style;
  tag: Tag | undefined;
  order: number;
}

/** A collapsed border or a column rule, painted after the backgrounds of its siblings. */
export interface RuleFragment extends Rect {
  kind: "rule";
  vertical: boolean;
  line: LineStyle;
  color: Color;
}

/** The static position of an absolutely positioned box. The box itself takes its place before the page is painted. */
export interface Placeholder extends Rect {
  kind: "placeholder";
  box: Box;
  /** How a flex or grid container would align it in this rectangle; `left` and `start` where there is none. */
  alignX?: Extract<Alignment, "left" | "center" | "right">;
  alignY?: Extract<Alignment, "start" | "center" | "end">;
  /** Its containing block, where that is an area of this grid. */
  area?: Rect;
}

export type Fragment = BoxFragment | TextFragment | RuleFragment | Placeholder;
