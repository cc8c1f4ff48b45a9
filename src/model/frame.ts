// Positioned content. Coordinates are points from the top left of the page.
import type { Font, Glyph } from "./font.ts";
import type { Image } from "./image.ts";
import type { Color, TextStyle } from "./style.ts";

/** An element of the structure tree. Children are ordered by where their content first appears. */
export interface Tag {
  /** A standard structure type of ISO 32000-2, 14.8.4. */
  role: string;
  /** Undefined for a child of the document itself. */
  parent: Tag | undefined;
  details?: TagDetails;
}

export type Numbering = "Disc" | "Decimal" | "LowerAlpha" | "UpperAlpha" | "LowerRoman" | "UpperRoman";

export interface TagDetails {
  alt?: string;
  scope?: "Row" | "Column";
  columnSpan?: number;
  rowSpan?: number;
  numbering?: Numbering;
  /** Anchors of the elements that this one refers to. */
  refers?: string[];
}

interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** `y` is the baseline. Like every item, it is an artifact unless it has a tag. */
export interface TextItem extends Point {
  kind: "text";
  font: Font;
  style: TextStyle;
  text: string;
  glyphs: Glyph[] | undefined;
  /** Added after each space, to justify the line. */
  wordSpacing: number;
  tag: Tag | undefined;
}

export interface RectItem extends Box {
  kind: "rect";
  color: Color;
}

/** Filled polygons, each a flat list of x, y pairs from the box's top left. */
export interface ShapeItem extends Box {
  kind: "shape";
  polygons: number[][];
  color: Color;
  tag: Tag | undefined;
}

export interface ImageItem extends Box {
  kind: "image";
  image: Image;
  tag: Tag | undefined;
}

export interface LinkItem extends Box {
  kind: "link";
  /** A URI, or `#` and an anchor's name. */
  target: string;
  text: string;
  tag: Tag;
}

/** Draws nothing. It gives an element a place, even an empty one; links and the outline can lead there. */
export interface AnchorItem extends Point {
  kind: "anchor";
  tag: Tag;
  name?: string;
  heading?: { level: number; title: string };
}

export interface GroupItem {
  kind: "group";
  items: Item[];
  /** Makes artifacts of them all, tagged or not: a repeated table header is not content a second time. */
  artifact?: "Header" | "Footer" | "Repeat";
}

export type Item = TextItem | RectItem | ShapeItem | ImageItem | LinkItem | AnchorItem | GroupItem;

export function rect(x: number, y: number, width: number, height: number, color: Color): RectItem {
  return { kind: "rect", x, y, width, height, color };
}

/** The corners of a rectangle, as a polygon. */
export function corners(x: number, y: number, width: number, height: number): number[] {
  return [x, y, x + width, y, x + width, y + height, x, y + height];
}

export interface Size {
  width: number;
  height: number;
}

export interface Page extends Size {
  items: Item[];
  /** Footnotes, with `y` counted from the top of their area, which ends at the bottom margin. */
  notes: Item[];
  notesHeight: number;
}

export function emptyPage({ width, height }: Size): Page {
  return { width, height, items: [], notes: [], notesHeight: 0 };
}
