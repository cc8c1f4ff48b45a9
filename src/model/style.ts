/** `#rrggbb`. */
export type Color = string;

export const ALIGNMENTS = ["left", "center", "right", "justify"] as const;
export type Align = typeof ALIGNMENTS[number];

/** Sizes are in points, here and everywhere in the model. */
export interface TextStyle {
  family: string;
  size: number;
  color: Color;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  strike?: boolean;
  background?: Color;
  /** How far the baseline is raised. */
  rise?: number;
  /** The direction that markup gave its paragraph. */
  rightToLeft?: boolean;
}

export const STANDARD_FAMILIES = ["helvetica", "times", "courier"];

export const DEFAULT_STYLE: TextStyle = { family: "helvetica", size: 12, color: "#000000" };

export const FONT_SIZES = { min: 1, max: 1000 } as const;
