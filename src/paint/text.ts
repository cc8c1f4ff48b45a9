// Text with its lines and shadows, in the order of CSS Text Decoration 3, 5.1.
import { alphaOf } from "../model/color.ts";
import type { Decoration, Style } from "../model/computed_style.ts";
import type { TextFragment } from "../model/fragment.ts";
import { type Item, type Paint, type Path, rectPath, type TextItem, type TextLook } from "../model/frame.ts";
import type { Color } from "../model/style.ts";
import { dashesAlong } from "./borders.ts";
import { fillRect } from "./shape.ts";
import { outlineOf, shadowOf } from "./text_shadow.ts";

const LEAST_BOLD = 600;
/** In ems, whatever the font. */
const HOUSE_LINES = { thickness: 0.05, under: 0.12, through: -0.3 };
const THINNEST = 0.5;
/** Enough for the widest page. */
const MOST_WAVES = 5000;

const looks = new WeakMap<Style, TextLook>();

/** `background` shows through letters that are not opaque. */
export function paintText(out: Item[], text: TextFragment, x: number, y: number, background: Paint | undefined): void {
  const { font, glyphs, wordSpacing, tag, order, style } = text;
  const look = background && alphaOf(fillOf(style)) < 1 ? { ...lookOf(text), fill: background } : lookOf(text);
  const item: TextItem = { kind: "text", x, y, font, look, text: text.text, glyphs, wordSpacing, tag, order };
  if (style.textShadow.length) paintShadows(out, text, item);
  for (const each of style.decorations) if (each.line !== "line-through") paintLine(out, text, x, y, each);
  out.push(item);
  for (const each of style.decorations) if (each.line === "line-through") paintLine(out, text, x, y, each);
}

function fillOf({ textFillColor, color }: Style): Color {
  return textFillColor === "currentcolor" ? color : textFillColor;
}

function lookOf({ style, size }: TextFragment): TextLook {
  let look = looks.get(style);
  if (!look) {
    look = {
      size: style.fontSize,
      fill: alphaOf(fillOf(style)) ? fillOf(style) : undefined,
      bold: style.fontWeight >= LEAST_BOLD,
      italic: style.fontStyle !== "normal",
      letterSpacing: style.letterSpacing,
    };
    looks.set(style, look);
  }
  return size === look.size ? look : { ...look, size };
}

function paintShadows(out: Item[], text: TextFragment, item: TextItem): void {
  const path = outlineOf(item);
  for (const decoration of text.style.decorations) {
    const { offset, thickness } = placeOf(text, decoration);
    path.push(...rectPath({ x: item.x, y: item.y + offset, width: text.width, height: thickness }));
  }
  for (const shadow of text.style.textShadow.toReversed()) {
    if (path.length && alphaOf(shadow.color)) out.push(shadowOf(path, item, shadow));
  }
}

function paintLine(out: Item[], text: TextFragment, x: number, y: number, decoration: Decoration): void {
  const { width } = text;
  const { style, line, color } = decoration;
  const { offset, thickness } = placeOf(text, decoration);
  const top = y + offset;
  if (!(width > 0 && thickness > 0 && alphaOf(color))) return;
  if (style === "solid" || style === "double") {
    fillRect(out, x, top, width, thickness, color);
    if (style === "double") fillRect(out, x, top + (line === "overline" ? -2 : 2) * thickness, width, thickness, color);
  } else if (style === "wavy") {
    const path = wave(x, top + (line === "underline" ? 1.5 : 0.5) * thickness, width, thickness);
    out.push({ kind: "path", path, stroke: { paint: color, width: thickness } });
  } else {
    const stroke = { ...dashesAlong(width, thickness, { line: style, color }, false), paint: color };
    const end = stroke.cap ? thickness / 2 : 0;
    out.push({
      kind: "path",
      path: [["M", x + end, top + thickness / 2], ["L", x + width - end, top + thickness / 2]],
      stroke,
    });
  }
}

/** The line's top, down from the baseline. */
function placeOf(
  { font: { metrics }, style }: TextFragment,
  { line, thickness: wanted }: Decoration,
): Record<"offset" | "thickness", number> {
  const { fontSize: size, house, textUnderlineOffset } = style;
  const own = house ? HOUSE_LINES.thickness * size : Math.max(THINNEST, metrics.underlineThickness * size);
  const thickness = wanted === "auto" ? own : wanted;
  if (line === "overline") return { offset: -metrics.ascent * size, thickness };
  if (line === "line-through") {
    return { offset: house ? HOUSE_LINES.through * size : -(metrics.xHeight * size * 1.1 + thickness) / 2, thickness };
  }
  if (textUnderlineOffset !== "auto") return { offset: textUnderlineOffset, thickness };
  return { offset: house ? HOUSE_LINES.under * size : Math.max(own, metrics.underlinePosition * size), thickness };
}

function wave(x: number, y: number, width: number, thickness: number): Path {
  const count = Math.min(MOST_WAVES, Math.ceil(width / (6 * Math.max(thickness, THINNEST))));
  const [length, swing] = [width / count, 4 * thickness];
  const path: Path = [["M", x, y]];
  for (let at = 0; at < count; at++) {
    const middle = x + (at + 0.5) * length;
    path.push(["C", middle, y + swing, middle, y - swing, middle + length / 2, y]);
  }
  return path;
}
