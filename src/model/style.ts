/** `#rrggbb`, or `#rrggbbaa` where it is not opaque. */
export type Color = string;

export const ALIGNMENTS = ["left", "center", "right", "justify"] as const;
export type Align = typeof ALIGNMENTS[number];

/** The font that `set_font` has chosen. Sizes are in points, here and everywhere in the model. */
export interface TextStyle {
  family: string;
  size: number;
  color: Color;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
}

/** The sheet that a document starts from. */
export const THEMES = ["house", "browser"] as const;
export type Theme = typeof THEMES[number];

export const STANDARD_FAMILIES = ["helvetica", "times", "courier"];

export const DEFAULT_STYLE: TextStyle = { family: "helvetica", size: 12, color: "#000000" };

export const FONT_SIZES = { min: 1, max: 1000 } as const;
