// A text's shadow is drawn from outlines. As text it would be found twice, and PDFium would drop the real one.
import { type Matrix, transformPoint } from "../model/box.ts";
import { alphaOf, withAlpha } from "../model/color.ts";
import type { Shadow } from "../model/computed_style.ts";
import { IMITATED, type Item, type Path, type TextItem } from "../model/frame.ts";
import { normal, REACH } from "./shadows.ts";

/** In ems: the ink that a blur spreads, which is a stem and some of its neighbours. */
const INK = { regular: 0.13, bold: 0.2 };
const LAYERS = { least: 2, most: 10, aPoint: 2 };

export function outlineOf({ x, y, font, look, glyphs = [], wordSpacing }: TextItem): Path {
  const path: Path = [];
  const scale = look.size / 1000;
  const slant = look.italic && !font.italic ? IMITATED.slant : 0;
  for (const { id, advance, text, parts = [{ id, x: 0, y: 0 }] } of glyphs) {
    for (const part of parts) {
      const matrix: Matrix = [scale, 0, slant * scale, -scale, x + part.x * scale, y - part.y * scale];
      for (const [verb, ...values] of font.outline?.(part.id) ?? []) {
        const points = values.flatMap((value, at) => at % 2 ? [] : transformPoint(value, values[at + 1], matrix));
        path.push([verb, ...points] as Path[0]);
      }
    }
    x += advance * scale + (look.letterSpacing ?? 0) + (text === " " ? wordSpacing : 0);
  }
  return path;
}

/** A blur is ever narrower strokes, each adding what the one before lacks. */
export function shadowOf(path: Path, { font, look }: TextItem, { x, y, blur, color }: Shadow): Item {
  const thickening = look.bold && !font.bold ? IMITATED.weight * look.size : 0;
  const items: Item[] = [];
  const stroke = (reach: number, alpha: number): void => {
    const width = 2 * reach + thickening;
    items.push({ kind: "path", path, stroke: { paint: withAlpha(color, alpha), width, join: "round" } });
  };
  let fill = alphaOf(color);
  if (blur) {
    const [deviation, ink] = [blur / 2, INK[look.bold ? "bold" : "regular"] * look.size];
    const level = (outside: number): number =>
      alphaOf(color) * (normal((outside + ink) / deviation) - normal(outside / deviation));
    const layers = Math.ceil(Math.min(LAYERS.most, Math.max(LAYERS.least, LAYERS.aPoint * REACH * deviation)));
    const step = REACH * deviation / layers;
    let covered = 0;
    for (let layer = layers; layer > 0; layer--) {
      const wanted = level((layer - 0.5) * step);
      stroke(layer * step, (wanted - covered) / (1 - covered));
      covered = wanted;
    }
    fill = Math.max(0, (level(Math.min(0, deviation - ink / 2)) - covered) / (1 - covered));
  } else if (thickening) stroke(0, fill);
  items.push({ kind: "path", path, fill: withAlpha(color, fill) });
  return { kind: "group", items, transform: [1, 0, 0, 1, x, y], shadow: true };
}
