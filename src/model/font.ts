import type { Style } from "./computed_style.ts";
import type { Path } from "./frame.ts";

/** What decides the font. */
export type FontStyle =
  & Pick<
    Style,
    | "fontFamily"
    | "fontSize"
    | "fontWeight"
    | "fontStyle"
    | "fontStretch"
    | "fontFeatures"
    | "fontVariations"
    | "language"
  >
  & { letterSpacing?: number };

/** An `@font-face` rule. Each range is a least and a most; one that is left out is the file's own. */
export interface FontFace {
  family: string;
  weight?: [number, number];
  stretch?: [number, number];
  italic: boolean;
  unicodeRanges?: [number, number][];
  features: string;
  /** In order of preference. `read` has warned of a file that it cannot give. */
  sources: ({ local: string } | { name: string; read(): Uint8Array | undefined })[];
}

/** In ems, as a browser takes them. `descent` and the underline's position count downwards. */
export interface FontMetrics {
  ascent: number;
  descent: number;
  lineGap: number;
  xHeight: number;
  capHeight: number;
  underlinePosition: number;
  underlineThickness: number;
}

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
  /** From left to right. Text that runs that way in a standard font needs none: its characters are its glyphs. */
  glyphs?: Glyph[];
}

export interface Font {
  /** The PostScript name. */
  name: string;
  /** What the face really is; a style that asks for more is imitated. */
  bold: boolean;
  italic: boolean;
  metrics: FontMetrics;
  covers(codePoint: number): boolean;
  /** Whether it has this OpenType substitution. */
  offers(feature: string): boolean;
  shape(text: string, rightToLeft: boolean, features?: string): Shaped;
  /** In thousandths, with y upwards. A standard font has none, so text that casts a shadow is set in embedded ones. */
  outline?(glyph: number): Path;
}

/** A stretch of a paragraph that has one font and one direction. */
export interface Piece {
  start: number;
  end: number;
  font: Font;
  /** The bidi level: odd is right to left. */
  level: number;
  /** To shape it with: the style's and the face's own. */
  features?: string;
  /** Whether its font comes from `@font-face`. */
  isDeclared: boolean;
  /** Lower-case letters that must be set as reduced capitals, since the font has no small ones. */
  imitatesSmallCaps?: boolean;
}

export interface Analysis {
  rightToLeft: boolean;
  /** The offsets at which a line may end, ascending; the last is the text's length. */
  breaks: number[];
  /** Cuts one span of the text into pieces. */
  pieces(start: number, end: number, style: FontStyle): Piece[];
}

/** Everything that layout needs to know about fonts and scripts. */
export interface Typesetter {
  /**
   * `text` is one paragraph, without line feeds. A line may end after a soft hyphen, and on both sides of
   * U+FFFC. `rightToLeft` overrides the direction of the document's language, and yields to text that is wholly left
   * to right unless it is `fixed`.
   */
  analyse(text: string, rightToLeft?: boolean, fixed?: boolean): Analysis;
  /** The first available font (CSS Fonts 4, 5.2), whose metrics a line takes. */
  primaryFont(style: FontStyle): Font;
  /** Puts a soft hyphen wherever a word may be divided. Only text under `hyphens: auto` loads it. */
  hyphenate?(text: string, language: string | undefined): string;
  /** The characters met so far that no font has. */
  missing: Set<string>;
  /** Whether even plain Latin text is set in embedded fonts. */
  embeds: boolean;
}
