import { lazy } from "../base/lazy.ts";
import { type Box, heightOf, widthOf } from "../model/box.ts";
import type { Glyph, GlyphStyle } from "../model/page_content.ts";
import { RIGHT_TO_LEFT } from "../model/scripts.ts";

const segmenter = lazy(() => new Intl.Segmenter());

/**
 * Glyphs for text whose place is known only as a whole, each with an equal share of the box.
 * Right-to-left text stays in one piece, since it is in logical order already.
 */
export function spreadText(text: string, box: Box, origin: { x: number; y: number }, style: GlyphStyle): Glyph[] {
  const whole = text.length === 1 || RIGHT_TO_LEFT.test(text) || style.angle % 90 !== 0;
  const pieces = whole ? [text.trim()] : Array.from(segmenter().segment(text), ({ segment }) => segment);
  const [across, backwards] = [style.angle % 180 === 0, style.angle >= 180];
  const step = (across ? widthOf(box) : heightOf(box)) / pieces.length;
  return pieces.flatMap((piece, i) => {
    if (!piece.trim()) return [];
    const start = (across ? box.left : box.top) + step * (backwards ? pieces.length - 1 - i : i);
    const share = across ? { left: start, right: start + step } : { top: start, bottom: start + step };
    const from = backwards ? start + step : start;
    const [x, y] = whole ? [origin.x, origin.y] : across ? [from, origin.y] : [origin.x, from];
    const afterSpace = /\s/.test(i > 0 ? pieces[i - 1] : text[0]);
    const { left, top, right, bottom } = { ...box, ...share };
    return [{ text: piece, left, top, right, bottom, x, y, afterSpace, style }];
  });
}
