import type { PDFDict, PDFRawStream } from "../../pdf/mod.ts";
import { type Bounds, type Matrix, union } from "../content/geometry.ts";
import type { Content } from "../content/parse_content.ts";
import type { Scope } from "../content/resources.ts";
import type { ShownCode, TextStyle } from "../content/text_state.ts";

// What a traced page is made of. Matrices and bounds are in the page's space; an `index` is that of an operation.

/** Why something goes: it spells a target, or lies under an area. */
export type Cause = "text" | "area";

/** A marked-content sequence. */
export interface Span {
  parent?: Span;
  index: number;
  actualText?: string;
  /** The structure elements that it belongs to, nearest first. */
  elements: readonly PDFDict[];
  /** Of the images and paths in it. */
  artwork?: Bounds;
  /** Set when something in it is removed, so that what describes it goes too. */
  touched?: Cause;
  /** Set where its paths are the shadow of some glyphs, which `shift` takes to it. */
  shadow?: { glyphs: Glyph[]; shift: Matrix };
}

export interface Glyph extends ShownCode {
  style: TextStyle;
  /** How far it can show. */
  clip: Bounds;
  vertical: boolean;
  /** Drawn with no paint, as the recognised text of a scan is. */
  invisible: boolean;
  /** False in a pattern that repeats: then the glyph is at no one place. */
  placed: boolean;
  span?: Span;
  removed?: Cause;
}

export interface Path {
  /** The operations that build it, then any that clip with it and the one that paints it. */
  building: number[];
  ending: number[];
  clips: boolean;
  matrix: Matrix;
  bounds: Bounds;
  span?: Span;
}

export interface Picture {
  index: number;
  /** Undefined for an inline image. */
  stream?: PDFRawStream;
  matrix: Matrix;
  /** As far as it is not clipped. */
  bounds: Bounds;
  /** How many of the trace's glyphs are drawn before it, and so may be hidden by it; none if it is not opaque. */
  glyphsBefore: number;
  span?: Span;
}

/** One content stream, as it is drawn in one place. */
export interface Drawing {
  /** Undefined for the page's own content. */
  stream?: PDFRawStream;
  content: Content;
  scope: Scope;
  /** How far it can show. */
  extent: Bounds;
  placed: boolean;
  /** For a pattern: whether it is tiled so often that each part shows several times. */
  repeats?: boolean;
  shows: Map<number, Glyph[]>;
  spans: Span[];
  paths: Path[];
  pictures: Picture[];
  /** Forms, pattern cells and soft masks, by the operation that names them. */
  children: Map<number, Drawing>;
}

export interface Trace {
  root: Drawing;
  /** All that the root and its children show, in the order of drawing. */
  glyphs: Glyph[];
}

export function cellAndInk({ facts }: Glyph): Bounds {
  return union(facts.cell, facts.ink);
}

export function touch(span: Span | undefined, how: Cause): void {
  for (; span; span = span.parent) if (span.touched !== "area") span.touched = how;
}
