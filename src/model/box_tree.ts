// Content with its look, before it has a place (CSS Display 3). Layout never changes a box.
import type { Occurrence, Style } from "./computed_style.ts";
import type { Widget } from "./form_field.ts";
import type { Bookmark, Item, Tag } from "./frame.ts";
import type { Picture } from "./picture.ts";

/** What any box takes from its element. */
export interface Styled {
  style: Style;
  /** The element of the structure tree that it is, or lies in. Without one it is an artifact. */
  tag: Tag | undefined;
  /** The names by which links lead here. */
  anchors?: string[];
  bookmark?: Bookmark;
  /** Where a click on it leads; `tag` is then the link's own. */
  link?: { target: string; text: string };
  /** Makes it a field, whose value is what lies within. A button has a `mark` instead, drawn in a square of side 1. */
  field?: { widget: Widget; tag: Tag; mark?: Item[] };
  /** Named strings and running elements that take a new value here. */
  sets?: [name: string, value: string | Box][];
}

interface Container extends Styled {
  /** A list item's outside marker. It ends where the item's border box starts, on the item's first baseline. */
  marker?: LinesBox;
}

/** A block container of block-level boxes, and of those that are out of flow. */
export interface BlockBox extends Container {
  kind: "block";
  children: Box[];
}

/** A block container of lines. A box among its children is out of flow, or else an atomic inline. */
export interface LinesBox extends Container {
  kind: "lines";
  children: Inline[];
  /** An anonymous box that is not its parent's first has no `text-indent`. */
  continues?: boolean;
  /** Under `::first-line`, the style on that line of this box or of an inline in it. */
  firstLine?: (style: Style) => Style;
}

/** Its children are its items in source order, and boxes that are positioned absolutely. */
export interface FlexBox extends Container {
  kind: "flex";
  children: Box[];
}

/** As a flex box. */
export interface GridBox extends Container {
  kind: "grid";
  children: Box[];
}

/** A multi-column container. Its children are as a block's. */
export interface ColumnsBox extends Container {
  kind: "columns";
  children: Box[];
}

export interface ReplacedBox extends Styled {
  kind: "replaced";
  picture: Picture;
}

/** Takes no room and is out of flow. It stands where a running element or an empty anchor was. */
export interface MarkBox extends Styled {
  kind: "mark";
}

/** A table with every anonymous part in place (CSS 2.1, 17.2.1). */
export interface TableBox extends Styled {
  kind: "table";
  captions: Box[];
  /** One entry a column, as far as any were given. */
  columns: { style: Style; group?: { style: Style } }[];
  /** The first header group and the first footer group; the rest are bodies. */
  head?: SectionBox;
  bodies: SectionBox[];
  foot?: SectionBox;
  /** House tables: column widths hold even where they cut words. */
  exactWidths?: boolean;
  /** House tables: the same table, with the same tags and anchors, and its font size times `factor`. */
  shrunk?(factor: number): TableBox;
}

export interface SectionBox extends Styled {
  kind: "section";
  /** A long table makes each row anew when it is asked for. */
  rows: Pick<RowBox[], "length" | "at">;
  /** Its rows are bare text, all styled as the last. */
  isUniform?: boolean;
}

export interface RowBox extends Styled {
  kind: "row";
  cells: Cell[];
}

/** A cell in its slot. Spans are cut to what the section has. */
export interface Cell {
  box: BlockBox | LinesBox | ColumnsBox;
  column: number;
  columns: number;
  rows: number;
}

export type Box = BlockBox | LinesBox | FlexBox | GridBox | ColumnsBox | TableBox | ReplacedBox | MarkBox;

export interface InlineBox extends Styled {
  kind: "inline";
  children: Inline[];
  /** A block within it has parted it, and this part lacks the start or the end of its margin, border and padding. */
  lacksStart?: boolean;
  lacksEnd?: boolean;
  /** Makes this the call of a footnote, which is set on the page where it lands. */
  note?: Box;
}

interface Run {
  /** The very style of the box that it lies in. */
  style: Style;
  tag: Tag | undefined;
  /** Its place in the source, counted with the tags'. */
  order: number;
}

/**
 * Text with `text-transform` applied and white space collapsed, across boxes too (CSS Text 3, 4.1.1). Layout trims the
 * ends of lines. A line feed ends the line.
 */
export interface TextRun extends Run {
  kind: "text";
  text: string;
}

/** Text that waits for the pages: `counter(page)`, `target-counter()`, `string()`. */
export interface Reference extends Run {
  kind: "reference";
  text(facts: PageFacts): string;
}

/** `leader()`: repeats its text over what is left of the line. */
export interface Leader extends Run {
  kind: "leader";
  text: string;
}

/** `<br>`, whose style may have `clear`. */
export interface LineBreak {
  kind: "break";
  style: Style;
}

export type Inline = TextRun | Reference | Leader | LineBreak | InlineBox | Box;

/** What is known of a page once there are pages. Numbers count from 1. */
export interface PageFacts {
  /** The `page` counter. */
  page: number;
  pages: number;
  pageOf(anchor: string): number | undefined;
  named(name: string, which: Occurrence): string | Box | undefined;
}

/** What page selectors ask. */
export interface PageKind {
  name: string;
  /** In the document, from 1. */
  number: number;
  side: "left" | "right";
  blank: boolean;
}

export type MarginBoxName =
  | `${"top" | "bottom"}-${"left" | "center" | "right" | "left-corner" | "right-corner"}`
  | `${"left" | "right"}-${"top" | "middle" | "bottom"}`;

export interface PageRules {
  /** Its `size` is a width and a height, and no margin is `auto`. */
  style: Style;
  /** Of the footnote area. */
  notes: Style;
  /** Those that have content; undefined where none can. They have no tags. */
  marginBoxes?(facts: PageFacts): Partial<Record<MarginBoxName, Box>>;
}

/** What one call adds. */
export interface Content {
  /** Below 1 where a design that is wider than its page has been shrunk. */
  scale?: number;
  root: Box;
  /** The style whose background covers every page's canvas. The box that it came from has none left. */
  canvas?: Style;
  /** House content that knows it opens a page: what margin it has at its top is the author's. */
  keepsTopMargin?: boolean;
  /** Undefined where pages are simply like the draft's last. */
  pageRules?(kind: PageKind): PageRules;
}

export function isBox(child: Inline): child is Box {
  const { kind } = child;
  return kind !== "text" && kind !== "inline" && kind !== "break" && kind !== "reference" && kind !== "leader";
}
