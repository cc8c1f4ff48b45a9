// SVG 2, 11.5: from characters to runs with places.
import { type Matrix, multiply, translation } from "../../model/box.ts";
import { resolve } from "../../model/computed_style.ts";
import { attribute } from "../../model/element.ts";
import type { FontMetrics, Typesetter } from "../../model/font.ts";
import type { Point } from "../../model/frame.ts";
import { lengthAttribute } from "../context.ts";
import { hrefOf } from "../drawing.ts";
import { lengthOf, outlineFrom, pointAlong, stationsOf, transformPath } from "../paths.ts";
import { shapeOf, SHAPES } from "../shapes.ts";
import { fontStyleOf } from "../styles.ts";
import { about, lengthFrom, rotation, scaling } from "../values.ts";
import type { Character } from "./characters.ts";
import { inVisualOrder, lineageOf, type Run, runsOf, type Span } from "./runs.ts";

/** `x` and `y` are where its baseline starts, before `transform`. */
export interface PlacedRun extends Run, Point {
  transform?: Matrix;
  /** How much wider `transform` makes it. */
  stretch?: number;
}

const MARK = /^[\p{M}\u200d]/u;

export function placeText(characters: Character[], typesetter: Typesetter): PlacedRun[] {
  const pen = { x: 0, y: 0 };
  const chunks = chunksOf(characters).map((chunk) => placeChunk(chunk, pen, typesetter));
  const stretched = new Set<Span>();
  for (const runs of chunks) {
    for (const span of runs.flatMap((run) => lineageOf(run.span))) {
      if (!stretched.has(span)) stretch(span, runs);
      stretched.add(span);
    }
  }
  return chunks.flatMap((runs) => {
    const path = runs.length ? pathAround(runs[0].span) : undefined;
    anchor(runs);
    return path ? alongPath(runs, path) : runs;
  });
}

function pathAround(span: Span): Span | undefined {
  return span.element.tagName === "textPath" ? span : span.parent && pathAround(span.parent);
}

function isSpread(span: Span): boolean {
  return lineageOf(span).some(({ element }) =>
    attribute(element, "textLength") !== undefined && attribute(element, "lengthAdjust") !== "spacingAndGlyphs"
  );
}

/** Each absolute place starts a chunk, which is ordered and anchored by itself. */
function chunksOf(characters: Character[]): Character[][] {
  const chunks: Character[][] = [];
  for (const [at, character] of characters.entries()) {
    const path = pathAround(character.span);
    const changesPath = at === 0 || path !== pathAround(characters[at - 1].span);
    if (path) [character.x, character.y] = changesPath ? [0, 0] : [];
    if (changesPath || character.x !== undefined || character.y !== undefined) chunks.push([]);
    chunks.at(-1)!.push(character);
  }
  return chunks;
}

function placeChunk(chunk: Character[], pen: Point, typesetter: Typesetter): PlacedRun[] {
  const text = chunk.map((character) => character.text).join("");
  const rightToLeft = chunk[0].span.context.inherited.direction === "rtl";
  const analysis = typesetter.analyse(text, rightToLeft, true);
  const starts = new Map<number, Character>();
  let offset = 0;
  for (const [at, character] of chunk.entries()) {
    const { span, dx, dy, rotate } = character;
    const isApart = dx || dy || rotate || chunk[at - 1]?.rotate || pathAround(span) || isSpread(span);
    if (span !== chunk[at - 1]?.span || (isApart && !MARK.test(character.text))) starts.set(offset, character);
    offset += character.text.length;
  }
  const offsets = [...starts.keys(), text.length];
  const runs = [...starts].flatMap(([start, { span }], at) => runsOf(text, analysis, start, offsets[at + 1], span));

  pen.x = chunk[0].x ?? pen.x;
  pen.y = chunk[0].y ?? pen.y;
  const left = pen.x;
  const placed = inVisualOrder(runs).map((run): PlacedRun => {
    const { dx = 0, dy = 0, rotate } = starts.get(run.start) ?? {};
    const [x, y] = [pen.x + dx, (pen.y += dy) + baselineOffset(run.span, typesetter)];
    pen.x = x + run.width;
    return { ...run, x, y, transform: rotate ? about(rotation(rotate), x, y) : undefined };
  });
  if (rightToLeft) pen.x = 2 * left - pen.x;
  return placed;
}

/** How far the alphabetic baseline lies below the given place. */
function baselineOffset(span: Span, typesetter: Typesetter): number {
  const { inherited: style, own } = span.context;
  const { metrics } = typesetter.primaryFont(fontStyleOf(style));
  const name = ["auto", "baseline"].includes(own["alignment-baseline"])
    ? style["dominant-baseline"]
    : own["alignment-baseline"];
  const shifts = lineageOf(span).slice(0, -1).map(({ context: { own, inherited } }) => {
    const [shift, half] = [own["baseline-shift"], inherited["font-size"] * (metrics.ascent + metrics.descent) / 2];
    return shift === "sub" ? -half : shift === "super" ? half : shift;
  });
  return shifts.reduce((sum, shift) => sum - shift, style["font-size"] * heightOfBaseline(name, metrics));
}

/** In ems above the alphabetic one, as browsers make them up for a font with no table of baselines. */
function heightOfBaseline(name: string, { ascent, descent, xHeight }: FontMetrics): number {
  if (/before|top/.test(name)) return ascent;
  if (/after|bottom|ideographic/.test(name)) return -descent;
  return {
    middle: xHeight / 2,
    central: (ascent - descent) / 2,
    hanging: 0.8 * ascent,
    mathematical: ascent / 2,
  }[name] ?? 0;
}

function move(run: PlacedRun, by: number): void {
  run.x += by;
  run.transform &&= about(run.transform, by, 0);
}

/** Makes a span's first chunk as long as its `textLength`. */
function stretch(span: Span, chunk: PlacedRun[]): void {
  const wanted = lengthAttribute(span.element, "textLength", "x", span.context);
  if (!wanted || wanted < 0) return;
  const own = chunk.filter((run) => lineageOf(run.span).includes(span));
  const [left, last] = [own[0].x, own.at(-1)!];
  const length = last.x + last.width - left;
  if (length <= 0) return;
  for (const [at, run] of own.entries()) {
    if (isSpread(span)) move(run, at && (wanted - length) * at / (own.length - 1));
    else {
      move(run, (run.x - left) * (wanted / length - 1));
      run.transform = about(scaling(wanted / length, 1), run.x, 0);
      run.stretch = wanted / length;
    }
  }
  for (const run of chunk.slice(chunk.indexOf(last) + 1)) move(run, wanted - length);
}

function anchor(runs: PlacedRun[]): void {
  if (runs.length === 0) return;
  const first = runs.reduce((earliest, run) => run.start < earliest.start ? run : earliest);
  const { "text-anchor": side, direction } = first.span.context.inherited;
  const last = runs.at(-1)!;
  const length = last.x + last.width * (last.stretch ?? 1) - runs[0].x;
  const share = side === "middle" ? 0.5 : Number((side === "end") === (direction === "ltr"));
  if (share) { for (const run of runs) move(run, -share * length); }
}

/** Letters whose middles fall off the path are not drawn. */
function alongPath(runs: PlacedRun[], { element, context }: Span): PlacedRun[] {
  const [data, href] = [attribute(element, "path"), hrefOf(element)];
  const target = data === undefined ? context.drawing.find(href ?? "#?", element, ...SHAPES) : undefined;
  const own = target && { ...context, ...target.drawing.styleOf(target.element) };
  const path = own ? transformPath(shapeOf(target.element, own).path, own.own.transform) : outlineFrom(data ?? "").path;
  const stations = stationsOf(path);
  const offset = resolve(
    lengthFrom(attribute(element, "startOffset"), context.inherited["font-size"]) ?? 0,
    lengthOf(stations),
  );
  const placed = runs.flatMap((run) => {
    const middle = run.x + run.width / 2;
    const point = pointAlong(stations, offset + middle);
    if (!point) return [];
    const steps = [translation(-middle, 0), rotation(point.angle), translation(point.x, point.y)];
    return { ...run, transform: (run.transform ? [run.transform, ...steps] : steps).reduce(multiply) };
  });
  if (placed.length < runs.length) context.drawing.warn(element, "text that runs off its path is not drawn");
  return placed;
}
