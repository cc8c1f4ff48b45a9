import type { Box, Matrix } from "./box.ts";
import type { Comment } from "./comment.ts";

/** Why a person would not see some text. */
export type HiddenReason =
  | "same_color"
  | "invisible"
  | "transparent"
  | "tiny"
  | "off_page"
  | "clipped"
  | "covered"
  | "layer_off";

export const HIDDEN_HANDLINGS = ["keep", "mark", "omit"] as const;
export type HiddenHandling = typeof HIDDEN_HANDLINGS[number];

/** On one line. */
export interface HiddenText {
  reason: HiddenReason;
  text: string;
  box: Box;
}

export interface GlyphStyle {
  /** In points, as shown. */
  size: number;
  /** The direction of the baseline: whole degrees, clockwise from left-to-right. */
  angle: number;
  bold: boolean;
  monospaced: boolean;
  /** Shown by a form field or another annotation, not by the page's own content. */
  annotation: boolean;
  hidden?: HiddenReason;
  /** Not painted, but spelling what a picture shows in its place, as the OCR layer of a scan does. */
  recognized?: boolean;
}

/** One drawn character, never a space. A ligature or a cluster has several characters in `text`. */
export interface Glyph extends Box {
  text: string;
  /** The origin, on the baseline. */
  x: number;
  y: number;
  /** Whether a space lies between this glyph and the one listed before it. */
  afterSpace: boolean;
  style: GlyphStyle;
}

/** A page of which pictures cover more than this share may be a scan. */
export const MOSTLY = 0.5;
/** With no more characters than this, such as a page number, a scan has no text to speak of. */
export const STAMP_LENGTH = 40;

/** What one page shows, in the order in which it is drawn. */
export interface PageContent {
  index: number;
  /** What the file calls the page, such as "iv". */
  label?: string;
  width: number;
  height: number;
  /** From the coordinates of every box here to PDF user space. */
  toUserSpace: Matrix;
  glyphs: Glyph[];
  /** How many glyphs have a font that does not say which character they are. */
  unmappedGlyphs: number;
  /** Set once OCR has added to the glyphs. Its confidence is from 0 to 100, where it found anything like text. */
  recognition?: { confidence?: number };
  /** Set once hidden glyphs have been marked or left out. */
  handledHidden?: { handling: HiddenHandling; texts: HiddenText[] };
  comments: Comment[];
  images: Box[];
  /** Horizontal and vertical lines, and the edges of rectangles. */
  rules: Box[];
  /** Curves, slanted lines and shadings. */
  drawings: Box[];
  /** Whether anything is drawn that is neither marked for a tag nor marked as an artifact. */
  hasUntaggedContent: boolean;
}
