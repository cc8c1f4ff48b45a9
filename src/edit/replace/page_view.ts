// A page as seen along one direction of writing: x runs with the text, and y towards the tops of its letters.
import { lazy } from "../../base/lazy.ts";
import { pointsOf } from "../content/cut_path.ts";
import { apply, type Bounds, corners, type Matrix, multiply, type Point, transformed } from "../content/geometry.ts";
import type { Drawing, Glyph, Path } from "../trace/drawing.ts";
import { emOf } from "../trace/glyph_text.ts";

export interface Cell {
  glyph: Glyph;
  start: number;
  end: number;
  y: number;
  em: number;
  isSpace: boolean;
}

export interface Shape {
  drawing: Drawing;
  /** Undefined for a picture. */
  path?: Path;
  bounds: Bounds;
  /** Its straight edges that cross the direction of writing. */
  uprights(): Bounds[];
}

/** The length on the page of one unit of the glyph's text space, along its line. */
export function unitOf({ vertical, matrix: [a, b, c, d] }: Glyph): number {
  return vertical ? Math.hypot(c, d) : Math.hypot(a, b);
}

/** From the page's space to that of a view along the glyph's line. */
export function frameOf(glyph: Glyph): Matrix {
  const [a, b, c, d] = glyph.matrix, unit = unitOf(glyph), side = Math.sign(a * d - b * c);
  const [x, y] = glyph.vertical ? [-c / unit, -d / unit] : [a / unit, b / unit];
  return [x, -y * side, y, x * side, 0, 0];
}

export function keyOf(frame: Matrix): string {
  return frame.map((entry) => Math.round(entry * 50) + 0).join();
}

function uprightsOf(outlines: Point[][]): Bounds[] {
  return outlines.flatMap((points) =>
    points.flatMap(([x, y], at): Bounds[] => {
      const [nextX, nextY] = points[(at + 1) % points.length];
      return Math.abs(nextX - x) < Math.abs(nextY - y) / 20 ? [[x, Math.min(y, nextY), x, Math.max(y, nextY)]] : [];
    })
  );
}

function outlinesOf({ content }: Drawing, path: Path, frame: Matrix): Point[][] {
  const outlines: Point[][] = [[]], matrix = multiply(path.matrix, frame);
  for (const step of path.building.map((index) => content.operations[index])) {
    if (step.operator === "m" || step.operator === "re") outlines.push([]);
    for (const [x, y] of pointsOf(step)) outlines.at(-1)!.push(apply(matrix, x, y));
  }
  return outlines;
}

export class PageView {
  /** Of the glyphs that run this way, from the start of their lines. */
  readonly cells: Cell[];
  readonly shapes: Shape[];
  readonly paper: Bounds;
  private readonly byGlyph: Map<Glyph, Cell>;

  constructor(readonly frame: Matrix, drawings: readonly Drawing[], glyphs: readonly Glyph[], cropBox: Bounds) {
    const key = keyOf(frame);
    this.paper = transformed(cropBox, frame);
    this.cells = glyphs.filter((glyph) => keyOf(frameOf(glyph)) === key).map((glyph) => {
      const [a, b, c, d, e, f] = glyph.matrix, [start, y] = apply(frame, e, f), unit = unitOf(glyph);
      const em = emOf(glyph) * Math.abs(a * d - b * c) / unit;
      return {
        glyph,
        start,
        end: start + Math.abs(glyph.facts.advance) * unit,
        y,
        em,
        isSpace: !glyph.facts.text.trim(),
      };
    }).sort((a, b) => a.start - b.start);
    this.byGlyph = new Map(this.cells.map((cell) => [cell.glyph, cell]));
    this.shapes = drawings.flatMap((drawing) => [
      ...drawing.paths.filter(({ clips, span }) => !clips && !span?.shadow).map((path) => ({
        drawing,
        path,
        bounds: transformed(path.bounds, frame),
        uprights: lazy(() => uprightsOf(outlinesOf(drawing, path, frame))),
      })),
      ...drawing.pictures.map(({ bounds }) => (
        { drawing, bounds: transformed(bounds, frame), uprights: () => uprightsOf([corners(bounds, frame)]) }
      )),
    ]);
  }

  cellOf(glyph: Glyph): Cell | undefined {
    return this.byGlyph.get(glyph);
  }
}
