// Borders (CSS Backgrounds 3, 3 and 4), and the outlines and rules that are drawn like them.
import { alphaOf, channelsOf, fromChannels, withAlpha } from "../model/color.ts";
import type { LineStyle, Style } from "../model/computed_style.ts";
import type { RuleFragment } from "../model/fragment.ts";
import { type Edges, type Item, NO_EDGES, type Path, type Stroke } from "../model/frame.ts";
import type { Color } from "../model/style.ts";
import { evenEdges, fillRect, inset, pathOf, QUARTER, type Shape, SIDES, spread, traceCorner } from "./shape.ts";

interface Pen {
  line: LineStyle;
  color: Color;
}

/** Neighbouring sides that look alike. They are drawn as one, so that no seam shows at their corners. */
interface Run extends Pen {
  shape: Shape;
  widths: Edges;
  first: number;
  count: number;
}

/** Three pixels: a thinner line has no room for two strokes, and only a thicker one has round dots. */
const THIN = 2.25;
const SHADED: LineStyle[] = ["inset", "outset", "groove", "ridge"];
/** How much darker or lighter a shaded side is, from 0 to 255. */
const SHADE = 84;
const DARKEST = 32;

export function paintBorders(out: Item[], shape: Shape, widths: Edges, style: Style): void {
  paintSides(out, shape, widths, [
    { line: style.borderTopStyle, color: style.borderTopColor },
    { line: style.borderRightStyle, color: style.borderRightColor },
    { line: style.borderBottomStyle, color: style.borderBottomColor },
    { line: style.borderLeftStyle, color: style.borderLeftColor },
  ]);
}

export function paintOutline(out: Item[], shape: Shape, style: Style): void {
  const { outlineWidth, outlineOffset, outlineStyle: line, outlineColor: color } = style;
  const offset = Math.max(outlineOffset, -Math.min(shape.width, shape.height) / 2);
  paintSides(out, spread(shape, offset + outlineWidth), evenEdges(outlineWidth), Array(4).fill({ line, color }));
}

/** CSS 2.1, 17.6.3: in a rule, `inset` is a ridge and `outset` a groove. */
export function paintRule(out: Item[], rule: RuleFragment, x: number, y: number): void {
  const { width, height, vertical, color } = rule;
  if (rule.line === "solid" && alphaOf(color)) return fillRect(out, x, y, width, height, color);
  const line = rule.line === "inset" ? "ridge" : rule.line === "outset" ? "groove" : rule.line;
  const widths = vertical ? { ...NO_EDGES, left: width } : { ...NO_EDGES, top: height };
  paintSides(out, { x, y, width, height }, widths, Array(4).fill({ line, color }));
}

function paintSides(out: Item[], shape: Shape, widths: Edges, pens: Pen[]): void {
  const isDrawn = (side: number): boolean =>
    widths[SIDES[side]] > 0 && pens[side].line !== "none" && pens[side].line !== "hidden" &&
    alphaOf(pens[side].color) > 0;
  const continues = (side: number): boolean => {
    const before = (side + 3) % 4;
    const { line, color } = pens[side];
    return isDrawn(before) && pens[before].line === line && pens[before].color === color &&
      (side % 2 === 0 || !SHADED.includes(line));
  };
  const isRing = SIDES.every((_, side) => isDrawn(side) && continues(side));
  for (let first = 0; first < 4; first++) {
    if (!isDrawn(first) || (isRing ? first > 0 : continues(first))) continue;
    let count = 1;
    while (count < 4 && isDrawn((first + count) % 4) && continues((first + count) % 4)) count++;
    paintRun(out, { line: pens[first].line, color: pens[first].color, shape, widths, first, count });
  }
}

function paintRun(out: Item[], run: Run): void {
  const { line, color, first } = run;
  if (line === "dashed" || line === "dotted") return paintDashes(out, run);
  if (line === "double" && widest(run) >= THIN) {
    fillBand(out, run, 0, 1 / 3, color);
    return fillBand(out, run, 2 / 3, 1, color);
  }
  if (!SHADED.includes(line)) return fillBand(out, run, 0, 1, color);
  const [dark, light] = shades(color);
  const isDark = (first === 0 || first === 3) === (line === "inset" || line === "groove");
  if (line === "inset" || line === "outset") return fillBand(out, run, 0, 1, isDark ? dark : light);
  fillBand(out, run, 0, 1 / 2, isDark ? dark : light);
  fillBand(out, run, 1 / 2, 1, isDark ? light : dark);
}

function sidesOf({ first, count }: Run): number[] {
  return [0, 1, 2, 3].slice(0, count).map((at) => (first + at) % 4);
}

function widest(run: Run): number {
  return Math.max(...sidesOf(run).map((side) => run.widths[SIDES[side]]));
}

/** A colour too dark to darken is lightened on both sides, as browsers do. */
function shades(color: Color): [dark: Color, light: Color] {
  const channels = channelsOf(color);
  const value = Math.max(...channels);
  const at = (wanted: number): Color =>
    withAlpha(fromChannels(channels.map((channel) => value ? channel * wanted / value : wanted)), alphaOf(color));
  return value > DARKEST
    ? [at(Math.max(0, value - SHADE)), at(Math.min(255, value + SHADE))]
    : [at(value + SHADE), at(value + 2 * SHADE)];
}

/** Fills the run between two shares of its width, counted from the outside. */
function fillBand(out: Item[], run: Run, from: number, to: number, color: Color): void {
  const { shape, widths, first, count } = run;
  const [outer, inner] = [inset(shape, widths, from), inset(shape, widths, to)];
  const isMitred = count < 4 && widths[SIDES[(first + 3) % 4]] + widths[SIDES[(first + count) % 4]] > 0;
  if (shape.radii || isMitred || (count > 1 && alphaOf(color) < 1)) {
    return void out.push({ kind: "path", path: bandPath(run, outer, inner), fill: color, evenOdd: true });
  }
  // Viewers keep a thin rectangle crisp, which they do not do for a path.
  const { x, y, width, height } = outer;
  for (let side = first; side < first + count; side++) {
    const name = SIDES[side % 4];
    const thickness = widths[name] * (to - from);
    if (side % 2) fillRect(out, name === "left" ? x : x + width - thickness, y, thickness, height, color);
    else fillRect(out, x, name === "top" ? y : y + height - thickness, width, thickness, color);
  }
}

/** 4.4: a corner is shared between two sides by their widths. */
function turnAt({ widths }: Run, corner: number): number {
  return Math.atan2(widths[SIDES[(corner + 3) % 4]], widths[SIDES[corner % 4]]);
}

function trace(path: Path, run: Run, shape: Shape, backwards: boolean): Path {
  const { first, count } = run;
  for (let step = 0; step <= count; step++) {
    const at = backwards ? count - step : step;
    const [from, to] = [at === 0 ? turnAt(run, first) : 0, at === count ? turnAt(run, first + count) : QUARTER];
    traceCorner(path, shape, (first + at) % 4, backwards ? to : from, backwards ? from : to);
  }
  return path;
}

function bandPath(run: Run, outer: Shape, inner: Shape): Path {
  if (run.count === 4) return [...pathOf(outer), ...pathOf(inner)];
  return [...trace(trace([], run, outer, false), run, inner, true), ["Z"]];
}

function paintDashes(out: Item[], run: Run): void {
  const { shape, widths, count } = run;
  const middle = inset(shape, widths, 1 / 2);
  const items: Item[] = [];
  if (shape.radii) {
    const path = count === 4 ? pathOf(middle) : trace([], run, middle, false);
    items.push({ kind: "path", path, stroke: dashesAlong(lengthOf(path), widest(run), run, count === 4) });
  } else {
    for (const side of sidesOf(run)) {
      const width = widths[SIDES[side]];
      const length = side % 2 ? shape.height : shape.width;
      const stroke = dashesAlong(length, width, run, false);
      const end = stroke.cap === "round" ? Math.min(width, length) / 2 : 0;
      const x = side === 1 ? shape.x + shape.width - width / 2 : shape.x + width / 2;
      const y = side === 2 ? shape.y + shape.height - width / 2 : shape.y + width / 2;
      const path: Path = side % 2
        ? [["M", x, shape.y + end], ["L", x, shape.y + length - end]]
        : [["M", shape.x + end, y], ["L", shape.x + length - end, y]];
      items.push({ kind: "path", path, stroke });
    }
  }
  const isAlone = count === 1 && !shape.radii && widths[SIDES[(run.first + 1) % 4]] === 0 &&
    widths[SIDES[(run.first + 3) % 4]] === 0;
  if (isAlone && alphaOf(run.color) === 1) return void out.push(items[0]);
  // Faded as a whole, since the dashes of two sides overlap in their corner.
  const clip = { path: bandPath(run, shape, inset(shape, widths)), evenOdd: true };
  out.push({ kind: "group", items, clip, opacity: alphaOf(run.color) });
}

/** Stretched so that an open line starts and ends with a whole dash, and a closed one shows no joint. */
export function dashesAlong(length: number, width: number, { line, color }: Pen, isClosed: boolean): Stroke {
  const [dash, gap] = line === "dotted" ? [width, width] : width < THIN ? [3 * width, 2 * width] : [2 * width, width];
  const periods = Math.max(1, Math.round((isClosed ? length : length - dash) / (dash + gap)));
  const period = (isClosed ? length : length - dash) / periods;
  const paint = withAlpha(color, 1);
  if (period <= dash) return { paint, width };
  // A little short, or rounding might push the last dot off the end; not all viewers draw a dash of no length.
  if (line === "dotted" && width > THIN) {
    return { paint, width, cap: "round", dashes: [0.01, period - 0.01 - 0.1 / periods] };
  }
  return { paint, width, dashes: [dash, period - dash] };
}

/** A curve is about as long as the mean of its chord and its control polygon. */
function lengthOf(path: Path): number {
  let [length, pen] = [0, path[0].slice(1) as number[]];
  for (const segment of path) {
    const points = [...pen, ...(segment[0] === "Z" ? path[0] : segment).slice(1) as number[]];
    const distance = (a: number, b: number): number => Math.hypot(points[b] - points[a], points[b + 1] - points[a + 1]);
    length += segment[0] === "C"
      ? (distance(0, 6) + distance(0, 2) + distance(2, 4) + distance(4, 6)) / 2
      : distance(0, 2);
    pen = points.slice(-2);
  }
  return length;
}
