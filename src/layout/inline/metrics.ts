// How far an inline box reaches above and below its baseline (CSS 2.1, 10.8).
import { resolve, type Style } from "../../model/computed_style.ts";
import type { Font } from "../../model/font.ts";
import type { Job } from "../space.ts";

export interface Reach {
  above: number;
  below: number;
}

export interface LineMetrics extends Reach {
  /** Of the content area, which backgrounds cover. */
  ascent: number;
  descent: number;
  xHeight: number;
  font: Font;
}

export const PIXEL = 0.75;
/** In ems, whatever the font. A house line centres its capitals. */
const HOUSE = { belowMiddle: 0.35, ascent: 0.92, descent: 0.3, normal: 1.2, super: 0.33, sub: 0.14 };
/** Scripts that fill their square, or stack marks above and below, need more room between house lines. */
const TALL_SCRIPTS = /[\u0600-\u0eff\u2e80-\ud7ff]/;
const TALL_LEADING = 1.18;

export function isTall(text: string): boolean {
  return TALL_SCRIPTS.test(text);
}

export function metricsOf(style: Style, job: Job, tall: boolean): LineMetrics {
  return job.memo(style, tall ? "tall line" : "line", () => {
    const font = job.typesetter.primaryFont(style);
    return style.house ? houseMetrics(style, font, tall) : fontMetrics(style, font);
  });
}

function houseMetrics({ fontSize: size, lineHeight }: Style, font: Font, tall: boolean): LineMetrics {
  const height = typeof lineHeight === "number"
    ? lineHeight
    : (lineHeight === "normal" ? HOUSE.normal : lineHeight.factor) * size * (tall ? TALL_LEADING : 1);
  const above = height / 2 + HOUSE.belowMiddle * size;
  const [ascent, descent] = [HOUSE.ascent * size, HOUSE.descent * size];
  return { above, below: height - above, ascent, descent, xHeight: font.metrics.xHeight * size, font };
}

/** Browsers round a font's measures to whole pixels, and designs rely on the sums. */
export function fontMetrics({ fontSize: size, lineHeight }: Style, font: Font): LineMetrics {
  const pixels = (ems: number): number => size < 4 * PIXEL ? ems * size : Math.round(ems * size / PIXEL) * PIXEL;
  const [ascent, descent] = [pixels(font.metrics.ascent), pixels(font.metrics.descent)];
  const height = lineHeight === "normal"
    ? ascent + descent + pixels(font.metrics.lineGap)
    : typeof lineHeight === "number"
    ? lineHeight
    : lineHeight.factor * size;
  const above = ascent + Math.floor((height - ascent - descent) / 2 / PIXEL + 1e-6) * PIXEL;
  return { above, below: height - above, ascent, descent, xHeight: font.metrics.xHeight * size, font };
}

/** How far `vertical-align` lowers a box's baseline from its parent's. `lineHeight` is the box's own. */
export function baselineShift(
  { verticalAlign, house }: Style,
  { above, below }: Reach,
  lineHeight: number,
  parent: LineMetrics,
  parentSize: number,
): number {
  switch (verticalAlign) {
    case "baseline":
    case "top":
    case "bottom":
      return 0;
    case "sub":
      return house ? HOUSE.sub * parentSize : parentSize / 5 + PIXEL;
    case "super":
      return -(house ? HOUSE.super * parentSize : parentSize / 3 + PIXEL);
    case "middle":
      return (above - below - parent.xHeight) / 2;
    case "text-top":
      return above - parent.ascent;
    case "text-bottom":
      return parent.descent - below;
    default:
      return -resolve(verticalAlign, lineHeight);
  }
}
