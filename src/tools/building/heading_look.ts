// What `add_text` makes of a heading, to match the house sheet. Measures are in ems of the text around it.
import type { Color, TextStyle } from "../../model/style.ts";

export const MUTED: Color = "#59616b";

const HEADINGS = [
  { size: 2, before: 2, after: 0.9, accented: true },
  { size: 1.4, before: 1.7, after: 0.55, accented: true },
  { size: 1.14, before: 1.35, after: 0.35, accented: false },
  { size: 1, before: 1.1, after: 0.25, accented: false },
];

export interface HeadingLook {
  style: TextStyle;
  before: number;
  after: number;
}

export function headingLook(level: number, body: TextStyle, accent: Color): HeadingLook {
  const { size, before, after, accented } = HEADINGS[Math.min(level, HEADINGS.length) - 1];
  const color = accented ? accent : level > HEADINGS.length ? MUTED : body.color;
  return {
    style: { ...body, size: body.size * size, bold: true, italic: level === 6, color },
    before: before * body.size,
    after: after * body.size,
  };
}
