import type { TextStyle } from "./style.ts";

/** The shape of one cluster of characters. Measures are in thousandths of the font size, as in PDF. */
export interface Glyph {
  id: number;
  advance: number;
  text: string;
  /** Where the shape is not simply glyph `id` at the pen: a letter and its dots, a reordered syllable, a placed mark. */
  parts?: { id: number; x: number; y: number }[];
}

export interface Shaped {
  /** In thousandths of the font size. */
  width: number;
  /** From left to right. Text in a standard font needs none: its characters are its glyphs. */
  glyphs?: Glyph[];
}

export interface Font {
  /** The PostScript name. */
  name: string;
  /** What the face really is; a style that asks for more is imitated. */
  bold: boolean;
  italic: boolean;
  covers(codePoint: number): boolean;
  shape(text: string, rightToLeft: boolean): Shaped;
}

/** A stretch of a paragraph that has one font and one direction. */
export interface Piece {
  start: number;
  end: number;
  font: Font;
  /** The bidi level: odd is right to left. */
  level: number;
}

export interface Analysis {
  rightToLeft: boolean;
  /** The offsets at which a line may end, ascending; the last is the text's length. */
  breaks: number[];
  /** Cuts one span of the text into pieces. */
  pieces(start: number, end: number, style: TextStyle): Piece[];
}

/** Everything that layout needs to know about fonts and scripts. */
export interface Typesetter {
  /** `text` is one paragraph, without line feeds. `rightToLeft` overrides the direction of the document's language. */
  analyse(text: string, rightToLeft?: boolean): Analysis;
  /** The characters met so far that no font has. */
  missing: Set<string>;
  /** Whether even plain Latin text is set in embedded fonts. */
  embeds: boolean;
}
