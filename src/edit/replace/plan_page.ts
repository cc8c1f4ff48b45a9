// Works out where every glyph, underline and link of a page goes when some of its words change.
import { Failure, quote } from "../../base/failure.ts";
import { getNumbers, getRectangle, type PDFDict, put } from "../../pdf/mod.ts";
import { apply, type Bounds, invert, type Matrix, multiply, overlaps, transformed } from "../content/geometry.ts";
import { subtypeOf } from "../objects/annotations.ts";
import type { Drawing, Glyph, Path } from "../trace/drawing.ts";
import type { Change } from "./changes.ts";
import { type Fit, fitLine, type Growth } from "./fit_line.ts";
import type { Letterer, Lettering } from "./lettering.ts";
import { isWithin, type Line, lineAround, type Stretch } from "./line.ts";
import { type Cell, frameOf, keyOf, PageView, unitOf } from "./page_view.ts";
import type { Move } from "./show_moved.ts";

export interface Plan {
  moves: Map<Glyph, Move>;
  /** In the page's space. */
  paths: Map<Path, Matrix>;
  isCondensed: boolean;
  isInMargin: boolean;
}

/** A page, or an annotation's appearance. */
export interface Canvas {
  drawings: Drawing[];
  glyphs: Glyph[];
  paper: Bounds;
  /** Those that lie over it. */
  annotations: PDFDict[];
}

interface Located extends Change {
  cells: Cell[];
}

const NOTHING: Lettering = { pieces: [], width: 0 };
/** In ems. Less than this between letters is kerning. */
const LEAST_TRACKING = 0.04;
const ON_WORDS = new Set(["Link", "Highlight", "Underline", "StrikeOut", "Squiggly"]);

function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];
}

function spacingOf({ cells, glyphs }: Located, { gaps, em }: Line): { space?: number; tracking: number } {
  const unit = unitOf(glyphs[0]), space = median(gaps.map(({ start, end }) => (end - start) / unit));
  const between = cells.slice(1).map(({ start }, at) => start - cells[at].end);
  const tracking = between.length > 1 ? median(between)! : 0;
  return { space, tracking: tracking > LEAST_TRACKING * em ? tracking / unit : 0 };
}

/** Words that only go take one of the gaps beside them along. */
function stretchOf({ cells, text }: Located, line: Line): Stretch {
  const start = cells[0].start, end = Math.max(...cells.map((cell) => cell.end));
  if (text) return { start, end };
  const before = line.gaps.find((gap) => Math.abs(gap.end - start) < 0.01),
    after = line.gaps.find((gap) => Math.abs(gap.start - end) < 0.01);
  if (after && (before || start <= line.start)) return { start, end: after.end };
  const next = line.cells.find((cell) => !cell.isSpace && cell.start >= end - 0.01 && !cells.includes(cell));
  return { start: before && !/[\p{L}\p{N}]/u.test(next?.glyph.facts.text ?? "") ? before.start : start, end };
}

/** Takes something that spans `bounds` in the view to where its two ends go. */
function following({ frame }: PageView, { moved }: Fit, [left, , right]: Bounds): Matrix {
  const scale = Math.max(0.01, (moved(right) - moved(left)) / (right - left));
  return [frame, [scale, 0, 0, 1, moved(left) - scale * left, 0], invert(frame)].reduce(multiply);
}

function moveAnnotations(annotations: readonly PDFDict[], view: PageView, line: Line, fit: Fit): void {
  for (const annotation of annotations.filter((each) => ON_WORDS.has(subtypeOf(each)))) {
    const rectangle = getRectangle(annotation, "Rect"), bounds = rectangle && transformed(rectangle, view.frame);
    if (!bounds || !isWithin(bounds, line, 0.45) || bounds[2] <= bounds[0]) continue;
    const matrix = following(view, fit, bounds), quads = getNumbers(annotation, "QuadPoints");
    put(annotation, "Rect", [...transformed(rectangle, matrix)]);
    put(annotation, "QuadPoints", quads?.flatMap((x, at) => at % 2 ? [] : apply(matrix, x, quads[at + 1] ?? 0)));
  }
}

async function planLine(
  plan: Plan,
  annotations: readonly PDFDict[],
  view: PageView,
  line: Line,
  changes: Located[],
  letterer: Letterer,
): Promise<void> {
  const growths: (Growth & { anchor: Cell; lettering: Lettering })[] = [];
  for (const change of changes) {
    const lettering = await letterer.letter(change, spacingOf(change, line)), { start, end } = stretchOf(change, line);
    const anchor = view.cellOf(change.glyphs[0])!;
    growths.push({ start, end, anchor, lettering, growth: lettering.width * unitOf(anchor.glyph) - (end - start) });
  }
  const fit = fitLine(line, growths);
  // Only a glyph's width can be scaled, and vertical text would need its height.
  if (!fit || (fit.scale < 1 && growths[0].anchor.glyph.vertical)) {
    const more = Math.ceil(100 * growths.reduce((sum, { growth }) => sum + growth, 0) / (line.end - line.start));
    throw new Failure(
      `${quote(changes[0].text)} does not fit: its line would be ${more}% longer, and has no room for that`,
      "use shorter words, or replace more of the line; text does not flow on to the next",
    );
  }
  const { moved, scale } = fit, replaced = new Set(changes.flatMap(({ cells }) => cells));
  for (const cell of line.cells) {
    const goes = replaced.has(cell) ||
      (cell.isSpace && growths.some(({ start, end }) => cell.start > start - 0.01 && cell.start < end - 0.01));
    const by = moved(cell.start) - cell.start;
    if (goes || scale < 1 || Math.abs(by) > 1e-4) {
      plan.moves.set(cell.glyph, { by, scale, instead: goes ? NOTHING : undefined });
    }
  }
  for (const { anchor, start, lettering } of growths) {
    plan.moves.set(anchor.glyph, { by: moved(start) - anchor.start, scale, instead: lettering });
  }
  for (const { glyph, start } of line.leaders) {
    if (moved(line.end) > line.end && start < moved(line.end)) {
      plan.moves.set(glyph, { by: 0, scale: 1, instead: NOTHING });
    }
  }
  for (const { path, bounds } of line.decorations) plan.paths.set(path!, following(view, fit, bounds));
  moveAnnotations(annotations, view, line, fit);
  plan.isCondensed ||= scale < 1;
  plan.isInMargin ||= fit.isInMargin;
}

function checkShown({ glyphs: [glyph] }: Change, drawings: readonly Drawing[]): void {
  if (!invert(glyph.matrix).every(Number.isFinite)) {
    throw new Failure("the words are there in text of no size, which cannot be set anew", "redact them instead");
  }
  const place = transformed(glyph.facts.cell, glyph.matrix);
  if (glyph.invisible && drawings.some(({ pictures }) => pictures.some(({ bounds }) => overlaps(bounds, place)))) {
    throw new Failure(
      "the words are part of a scanned picture, and only its hidden text could be changed",
      "redact them, and write the new ones with the op text",
    );
  }
}

/** Moves the page's annotations at once; the rest is left to `rewritePage`. */
export async function planPage(
  { drawings, glyphs, paper, annotations }: Canvas,
  changes: readonly Change[],
  letterer: Letterer,
): Promise<Plan> {
  const plan: Plan = { moves: new Map(), paths: new Map(), isCondensed: false, isInMargin: false };
  for (const change of changes) checkShown(change, drawings);
  for (const alike of Map.groupBy(changes, ({ glyphs }) => keyOf(frameOf(glyphs[0]))).values()) {
    const view = new PageView(frameOf(alike[0].glyphs[0]), drawings, glyphs, paper);
    const lines: { line: Line; changes: Located[] }[] = [];
    for (const change of alike) {
      const cells = change.glyphs.map((glyph) => view.cellOf(glyph)!);
      if (!cells.every(Boolean)) throw new Failure("the words run along a curve, and cannot be set anew");
      const located = [{ ...change, cells: cells.sort((a, b) => a.start - b.start) }];
      let line = lineAround(view, cells);
      // Changes that share any of their line are fitted together.
      for (
        let at;
        (at = lines.findIndex((other) => other.line.cells.some((cell) => line.cells.includes(cell)))) >= 0;
      ) {
        located.unshift(...lines.splice(at, 1)[0].changes);
        line = lineAround(view, located.flatMap(({ cells }) => cells));
      }
      lines.push({ line, changes: located });
    }
    for (const { line, changes } of lines) await planLine(plan, annotations, view, line, changes, letterer);
  }
  return plan;
}
