// A page's text in a fifth of the memory that its glyphs take as objects.
import { lazy } from "../../base/lazy.ts";
import type { Glyph, GlyphStyle } from "../../model/page_content.ts";
import type { PageText } from "../../model/page_layout.ts";

export interface PackedText {
  text: string;
  styles: GlyphStyle[];
  /** For each UTF-16 unit: its glyph's box and origin, and its style counted from 1, or 0 where it has none. */
  numbers: Float32Array;
}

const FIELDS = 7;

export function packText({ text, glyphs }: PageText): PackedText {
  const styles = new Map<GlyphStyle, number>(), numbers = new Float32Array(FIELDS * text.length);
  glyphs.forEach((glyph, at) => {
    if (!glyph) return;
    const { left, top, right, bottom, x, y, style } = glyph;
    if (!styles.has(style)) styles.set(style, styles.size + 1);
    numbers.set([left, top, right, bottom, x, y, styles.get(style)!], FIELDS * at);
  });
  return { text, styles: [...styles.keys()], numbers };
}

/** The glyphs are made when they are first asked for, which on a page with no match is never. */
export function unpackText({ text, styles, numbers: n }: PackedText): PageText {
  const glyphs = lazy(() => {
    const all: (Glyph | undefined)[] = [];
    for (let unit = 0, at = 0; unit < text.length; unit++, at += FIELDS) {
      const style = styles[n[at + 6] - 1], afterSpace = text[unit - 1] === " ";
      all.push(
        style &&
          {
            text: text[unit],
            left: n[at],
            top: n[at + 1],
            right: n[at + 2],
            bottom: n[at + 3],
            x: n[at + 4],
            y: n[at + 5],
            afterSpace,
            style,
          },
      );
    }
    return all;
  });
  return {
    text,
    get glyphs(): PageText["glyphs"] {
      return glyphs();
    },
  };
}
