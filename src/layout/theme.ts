// The one default look. Measures are in ems of the text around them.
import type { Color, TextStyle } from "../model/style.ts";

export const COLORS = {
  muted: "#59616b",
  rule: "#d5d9de",
  strongRule: "#8a929c",
  panel: "#f3f4f6",
} as const;

export const SPACING = {
  paragraph: 0.7,
  /** Around tables, figures, quotes and code. */
  display: 1.05,
  tightItem: 0.2,
  listIndent: 1.6,
  shadePadding: 0.7,
} as const;

export const SMALLER = { code: 0.9, caption: 0.88, note: 0.82, script: 0.68 } as const;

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
  const color = accented ? accent : level > HEADINGS.length ? COLORS.muted : body.color;
  return {
    style: { ...body, size: body.size * size, bold: true, italic: level === 6, color },
    before: before * body.size,
    after: after * body.size,
  };
}

/** Scripts that fill their square, or stack marks above and below, need more room between lines. */
const TALL_SCRIPTS = /[\u0600-\u0eff\u2e80-\ud7ff]/;

export function isTall(text: string): boolean {
  return TALL_SCRIPTS.test(text);
}

/** `tall` says that text beside this one is tall, whose baselines it should share. */
export function leadingOf(text: string, { leading, tall }: { leading: number; tall?: boolean }): number {
  return tall || isTall(text) ? leading * 1.18 : leading;
}

export const LEADING = { body: 1.42, heading: 1.2, cell: 1.28, code: 1.35 } as const;
