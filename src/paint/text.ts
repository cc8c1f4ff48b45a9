// Text with its lines and shadows, in the order of CSS Text Decoration 3, 5.1.
import { alphaOf, withAlpha } from "../model/color.ts";
import type { Decoration, Shadow, Style } from "../model/computed_style.ts";
import type { TextFragment } from "../model/fragment.ts";
import type { Item, Paint, Path, TextItem, TextLook } from "../model/frame.ts";
import type { Color } from "../model/style.ts";
import { dashesAlong } from "./borders.ts";
import { fillRect } from "./shape.ts";

const LEAST_BOLD = 600;
/** In ems, whatever the font. */
const HOUSE_LINES = { thickness: 0.05, under: 0.12, through: -0.3 };
const THINNEST = 0.5;
/** A blurred shadow is this many copies, scattered as a Gaussian blur scatters. */
const BLUR_COPIES = 16;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

const looks = new WeakMap<Style, TextLook>();

/** `background` shows through letters that are not opaque. */
export function paintText(out: Item[], text: TextFragment, x: number, y: number, background: Paint | undefined): void {
  const { style } = text;
  for (let at = style.textShadow.length - 1; at >= 0; at--) paintShadow(out, text, x, y, style.textShadow[at]);
  const look = lookOf(text);
  paintRun(out, text, x, y, background && alphaOf(style.color) < 1 ? { ...look, fill: background } : look);
}

function lookOf({ style, size }: TextFragment): TextLook {
  let look = looks.get(style);
  if (!look) {
    look = {
      size: style.fontSize,
      fill: alphaOf(style.color) ? style.color : undefined,
      bold: style.fontWeight >= LEAST_BOLD,
      italic: style.fontStyle !== "normal",
      letterSpacing: style.letterSpacing,
    };
    looks.set(style, look);
  }
  return size === look.size ? look : { ...look, size };
}

/** `shade` takes the place of the lines' own colours. */
function paintRun(out: Item[], fragment: TextFragment, x: number, y: number, look: TextLook, shade?: Color): void {
  const { font, text, glyphs, wordSpacing, tag, order, style: { decorations } } = fragment;
  const item: TextItem = { kind: "text", x, y, font, look, text, glyphs, wordSpacing, tag, order };
  if (!decorations.length) return void out.push(item);
  for (const each of decorations) if (each.line !== "line-through") paintLine(out, fragment, x, y, each, shade);
  out.push(item);
  for (const each of decorations) if (each.line === "line-through") paintLine(out, fragment, x, y, each, shade);
}

function paintShadow(out: Item[], text: TextFragment, x: number, y: number, shadow: Shadow): void {
  if (!alphaOf(shadow.color)) return;
  const copies = shadow.blur ? BLUR_COPIES : 1;
  const shade = withAlpha(
    shadow.color,
    1 - (1 - Math.min(alphaOf(shadow.color), shadow.blur ? 0.85 : 1)) ** (1 / copies),
  );
  const look = { ...lookOf(text), fill: shade };
  const items: Item[] = [];
  for (let copy = 0; copy < copies; copy++) {
    const distance = shadow.blur / 2 * Math.sqrt(-2 * Math.log(1 - (copy + 0.5) / copies));
    const [dx, dy] = [Math.cos(copy * GOLDEN_ANGLE), Math.sin(copy * GOLDEN_ANGLE)];
    paintRun(items, text, x + shadow.x + distance * dx, y + shadow.y + distance * dy, look, shade);
  }
  out.push({ kind: "group", items, artifact: "Shadow" });
}

function paintLine(out: Item[], text: TextFragment, x: number, y: number, decoration: Decoration, shade?: Color): void {
  const { width } = text;
  const { style, line } = decoration;
  const color = shade ?? decoration.color;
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
  const count = Math.max(1, Math.round(width / (6 * Math.max(thickness, THINNEST))));
  const [length, swing] = [width / count, 4 * thickness];
  const path: Path = [["M", x, y]];
  for (let at = 0; at < count; at++) {
    const middle = x + (at + 0.5) * length;
    path.push(["C", middle, y + swing, middle, y - swing, middle + length / 2, y]);
  }
  return path;
}
