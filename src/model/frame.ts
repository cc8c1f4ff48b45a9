// Positioned content. Coordinates are points from the top left of the page, or of the group's own space.
import type { Matrix } from "./box.ts";
import type { Font, Glyph } from "./font.ts";
import type { Widget } from "./form_field.ts";
import type { Image } from "./image.ts";
import type { Color } from "./style.ts";

/** An element of the structure tree. */
export interface Tag {
  /** A standard structure type of ISO 32000-2, 14.8.4. */
  role: string;
  /** Undefined for a child of the document itself. */
  parent: Tag | undefined;
  /** Its place in the source. An element's children, and its own text among them, are read in this order. */
  order: number;
  details?: TagDetails;
}

export type Numbering =
  | "None"
  | "Disc"
  | "Circle"
  | "Square"
  | "Decimal"
  | `${"Lower" | "Upper"}${"Alpha" | "Roman"}`;

export interface TagDetails {
  alt?: string;
  language?: string;
  scope?: "Row" | "Column";
  columnSpan?: number;
  rowSpan?: number;
  numbering?: Numbering;
  /** Anchors of the elements that this one refers to. */
  refers?: string[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Point, Size {}

export interface Edges {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export const NO_EDGES: Edges = { top: 0, right: 0, bottom: 0, left: 0 };

export type Segment = ["M" | "L", number, number] | ["C", number, number, number, number, number, number] | ["Z"];
export type Path = Segment[];

export interface Gradient {
  kind: "gradient";
  /**
   * Linear: x1, y1, x2, y2. Radial: x, y and radius of the first circle, then of the last. Conic: x and y of the centre,
   * about which it turns clockwise from straight up.
   */
  coordinates: number[];
  /** Ascending, from 0 to 1. */
  stops: { at: number; color: Color }[];
  spread: "pad" | "repeat" | "reflect";
  /** From its own space to the item's. */
  transform?: Matrix;
}

/** `items` are clipped to `tile`, which repeats every `step`. */
export interface Pattern {
  kind: "pattern";
  tile: Rect;
  step: Size;
  items: Item[];
  /** From its own space to the item's. */
  transform?: Matrix;
}

export type Paint = Color | Gradient | Pattern;

export interface Stroke {
  paint: Paint;
  width: number;
  cap?: "butt" | "round" | "square";
  join?: "miter" | "round" | "bevel";
  miterLimit?: number;
  dashes?: number[];
  dashOffset?: number;
}

/** What text looks like beyond its font. A bold or an italic that the font lacks is imitated. */
export interface TextLook {
  size: number;
  /** Undefined leaves the letters hollow or, without a stroke, unseen. */
  fill: Paint | undefined;
  stroke?: Stroke;
  bold?: boolean;
  italic?: boolean;
  /** Added after each glyph. */
  letterSpacing?: number;
}

/** In ems: how far an imitated italic leans for each one of height, and the stroke of an imitated bold. */
export const IMITATED = { slant: 0.2, weight: 0.03 };

/** `y` is the baseline. Like every item, it is an artifact unless it or a group around it has a tag. */
export interface TextItem extends Point {
  kind: "text";
  font: Font;
  look: TextLook;
  text: string;
  glyphs: Glyph[] | undefined;
  /** Added after each space. */
  wordSpacing: number;
  tag: Tag | undefined;
  /** Its place in the source, as a tag's. */
  order: number;
}

export interface RectItem extends Rect {
  kind: "rect";
  color: Color;
}

export interface PathItem {
  kind: "path";
  path: Path;
  fill?: Paint;
  evenOdd?: boolean;
  stroke?: Stroke;
}

export interface ImageItem extends Rect {
  kind: "image";
  image: Image;
  tag: Tag | undefined;
}

export interface LinkItem extends Rect {
  kind: "link";
  /** A URI, or `#` and an anchor's name. */
  target: string;
  text: string;
  tag: Tag | undefined;
}

export interface FieldItem extends Rect {
  kind: "field";
  widget: Widget;
  /** What it shows, from its own corner; of a button, when it is on. */
  items: Item[];
  tag: Tag;
}

export interface Bookmark {
  level: number;
  title: string;
  closed?: boolean;
}

/** Draws nothing. It gives an element a place, even an empty one; links and the outline can lead there. */
export interface AnchorItem extends Point {
  kind: "anchor";
  /** Undefined for the document itself. */
  tag: Tag | undefined;
  name?: string;
  heading?: Bookmark;
}

export interface GroupItem {
  kind: "group";
  items: Item[];
  /** Makes artifacts of them all, tagged or not: a repeated table header is not content a second time. */
  artifact?: "Header" | "Footer" | "Repeat";
  /** Makes them all one piece of content, such as a figure, which covers `bounds` in the space around the group. */
  content?: { tag: Tag; bounds: Rect };
  /** From the group's own space to the one around it. The clip and the mask lie in the group's own. */
  transform?: Matrix;
  clip?: { path: Path; evenOdd?: boolean };
  mask?: { items: Item[]; by: "luminosity" | "alpha" };
  opacity?: number;
  /** As CSS names it. Even `normal` keeps the blending within the group apart from what lies under it. */
  blend?: string;
  /** Its items, which have no text and no tags, are stored once for all the groups that draw the same. */
  shared?: boolean;
  /** Its paths are the shadow of the text item that follows, and its transform is their offset. */
  shadow?: boolean;
}

/** Marks such a group in a content stream, with its /Offset, so that redaction knows whose outlines they are. */
export const SHADOW_TAG = "TextShadow";

export type Item = TextItem | RectItem | PathItem | ImageItem | LinkItem | FieldItem | AnchorItem | GroupItem;

export function rect(x: number, y: number, width: number, height: number, color: Color): RectItem {
  return { kind: "rect", x, y, width, height, color };
}

export function rectPath({ x, y, width, height }: Rect): Path {
  return [["M", x, y], ["L", x + width, y], ["L", x + width, y + height], ["L", x, y + height], ["Z"]];
}

/** Calls `visit` with each item, and with those within groups. */
export function eachItem(items: Item[], visit: (item: Item) => void): void {
  for (const item of items) {
    visit(item);
    if (item.kind === "group") eachItem(item.items, visit);
  }
}

/** Its size is that of the trimmed page. */
export interface Page extends Size {
  margins: Edges;
  /** How far the paper reaches past each trimmed edge, and how far what is drawn does. */
  sheet?: { margin: number; bleed: number };
  items: Item[];
  /** Footnotes, with `y` counted from the top of their area, which ends at the bottom margin. */
  notes: Item[];
  notesHeight: number;
  /** Margin boxes wait for output, when the number of pages is known. */
  marginItems?(pages: number): Item[];
}

export function emptyPage({ width, height }: Size, margins: Edges): Page {
  return { width, height, margins, items: [], notes: [], notesHeight: 0 };
}
