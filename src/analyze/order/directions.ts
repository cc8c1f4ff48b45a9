import { type Matrix, middleX, middleY, transformBox } from "../../model/box.ts";
import type { Glyph, GlyphStyle } from "../../model/page_content.ts";
import { SQUARE_SCRIPT } from "../../model/scripts.ts";
import { commonest } from "../statistics.ts";
import { levelled } from "./tilt.ts";

/** A glyph on a page that has been turned so that its line is level. */
export interface Placed {
  glyph: Glyph;
  left: number;
  right: number;
  baseline: number;
  size: number;
}

/** All the text of a page that runs one way. */
export interface Direction {
  /** From the page as shown to the turned page. */
  turn: Matrix;
  placed: Placed[];
}

/** Text recognised on a scan leans by up to this many degrees. */
const SKEW = 3;
/** The most characters that are set side by side within a vertical line, as in a two-digit number. */
const LONGEST_UPRIGHT_RUN = 3;

const turns = new Map<number, Matrix>();

function turnFor(angle: number): Matrix {
  if (!turns.has(angle)) {
    const [cos, sin] = [Math.cos, Math.sin].map((ratio) => Math.round(1e9 * ratio(angle * Math.PI / 180)) / 1e9);
    turns.set(angle, [cos, -sin, sin, cos, 0, 0]);
  }
  return turns.get(angle)!;
}

/** `main` is the angle of a scan that is more crooked than that. */
function straighten(angle: number, main?: number): number {
  if (main !== undefined && Math.abs((angle - main + 540) % 360 - 180) <= SKEW) return straighten(main);
  const square = Math.round(angle / 90) * 90;
  return (Math.abs(angle - square) <= SKEW ? square : angle) % 360;
}

/** From one glyph to another, in ems along and below the first one's baseline. */
function step(from: Glyph, to: Glyph): { along: number; below: number } {
  const [a, b, c, d] = turnFor(from.style.angle), { size } = from.style;
  const [dx, dy] = [middleX(to) - middleX(from), middleY(to) - middleY(from)];
  return { along: Math.abs(a * dx + c * dy) / size, below: (b * dx + d * dy) / size };
}

function isSquare({ text }: Glyph): boolean {
  return text.charCodeAt(0) >= 0x2e80 && SQUARE_SCRIPT.test(text);
}

/** Upright glyphs that are drawn one under another. Fonts do not tell: many producers place each glyph by hand. */
function findVertical(glyphs: readonly Glyph[]): Set<Glyph> {
  const vertical = new Set<Glyph>();
  if (!glyphs.some(isSquare)) return vertical;
  const square = glyphs.map(isSquare);
  for (let i = 1; i < glyphs.length; i++) {
    if (!square[i - 1] || !square[i]) continue;
    const { along, below } = step(glyphs[i - 1], glyphs[i]);
    if (along < 0.2 && below > 0.45 && below < 1.35) vertical.add(glyphs[i - 1]).add(glyphs[i]);
  }
  if (vertical.size === 0) return vertical;

  const mostlyVertical = vertical.size > glyphs.length / 2;
  const beside = (a: Glyph, b?: Glyph): boolean => !!b && Math.abs(step(a, b).below) < 0.2 && step(a, b).along < 1.5;
  for (const way of [1, -1]) {
    let anchor: Glyph | undefined, sideBySide = 0;
    for (let i = way > 0 ? 0 : glyphs.length - 1; glyphs[i]; i += way) {
      const glyph = glyphs[i];
      const reach = anchor?.style.angle === glyph.style.angle ? step(anchor, glyph) : undefined;
      sideBySide = beside(glyph, glyphs[i - way]) ? sideBySide + 1 : 0;
      const alone = !sideBySide && !beside(glyph, glyphs[i + way]);
      const inLine = reach && reach.along < 0.8 && way * reach.below > -0.3 && way * reach.below < 2.2;
      const fits = square[i] ? alone : sideBySide < LONGEST_UPRIGHT_RUN;
      if ((inLine && fits) || (mostlyVertical && square[i] && alone)) vertical.add(glyph);
      anchor = vertical.has(glyph) ? glyph : undefined;
    }
  }
  return vertical;
}

function place(glyph: Glyph, turn: Matrix): Placed {
  const { size } = glyph.style;
  const box = turn[0] === 1 ? glyph : transformBox(glyph, turn), start = turn[0] * glyph.x + turn[2] * glyph.y;
  // Ink that overhangs the origin, as an italic f's does, would hide the space before it.
  const left = start > box.left && start < box.right ? start : box.left;
  const right = turn[0] * turn[1] === 0 ? box.right : Math.min(box.right, left + 0.7 * size * glyph.text.length);
  return { glyph, left, right, baseline: turn[1] * glyph.x + turn[3] * glyph.y, size };
}

function placeUpright(glyph: Glyph, turn: Matrix): Placed {
  const { size } = glyph.style;
  const box = transformBox(glyph, turn), middle = middleX(box);
  return { glyph, left: middle - size / 2, right: middle + size / 2, baseline: middleY(box) + 0.35 * size, size };
}

/** The commonest direction comes first. Vertical writing reads like text that is turned a quarter clockwise. */
export function splitByDirection(glyphs: readonly Glyph[]): Direction[] {
  const vertical = findVertical(glyphs);
  const layer = glyphs.filter(({ style }) => style.recognized);
  const main = layer.length > 0 ? commonest(layer, ({ style }) => style.angle, () => 1) : undefined;
  const directions = new Map<number, Direction>();
  const directionAt = (angle: number): Direction =>
    directions.get(angle) ?? directions.set(angle, { turn: turnFor(angle), placed: [] }).get(angle)!;
  let direction: Direction | undefined, last: GlyphStyle | undefined;
  glyphs.forEach((glyph) => {
    const { style } = glyph, upright = vertical.size > 0 && vertical.has(glyph);
    if (style !== last || vertical.size > 0) {
      direction = directionAt(straighten(style.angle + (upright ? 90 : 0), style.recognized ? main : undefined));
      last = style;
    }
    direction!.placed.push(upright ? placeUpright(glyph, direction!.turn) : place(glyph, direction!.turn));
  });
  return [...directions.values()].map(({ turn, placed }) => ({ turn, placed: levelled(placed) })).sort((a, b) =>
    b.placed.length - a.placed.length
  );
}
