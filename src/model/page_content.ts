import type { Box, Matrix } from "./box.ts";

export interface GlyphStyle {
  /** In points, as shown. */
  size: number;
  /** The direction of the baseline: whole degrees, clockwise from left-to-right. */
  angle: number;
  bold: boolean;
  monospaced: boolean;
  /** Shown by a form field or another annotation, not by the page's own content. */
  annotation: boolean;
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

/** What one page shows, in the order in which it is drawn. */
export interface PageContent {
  index: number;
  width: number;
  height: number;
  /** From the coordinates of every box here to PDF user space. */
  toUserSpace: Matrix;
  glyphs: Glyph[];
  /** How many glyphs have a font that does not say which character they are. */
  unmappedGlyphs: number;
  /** How many are drawn with no paint, as the recognised text of a scan is. */
  invisibleGlyphs: number;
  images: Box[];
  /** Horizontal and vertical lines, and the edges of rectangles. */
  rules: Box[];
  /** Curves, slanted lines and shadings. */
  drawings: Box[];
  /** Whether anything is drawn that is neither marked for a tag nor marked as an artifact. */
  hasUntaggedContent: boolean;
}
