import { RIGHT_TO_LEFT } from "../../model/scripts.ts";
import { apply, invert, type Point } from "../content/geometry.ts";
import type { Glyph } from "./drawing.ts";

export type Separator = "" | " " | "\t" | "\n";

// In ems.
/** TeX shrinks the space of Times to a sixth. */
const WORD_GAP = 0.16;
const COLUMN_GAP = 1.5;
const LINE_GAP = 0.6;
const BLOCK_GAP = 2.6;
const WIDEST_COMB = 3;
const EVEN = 0.04;
const MOST_TRACKING = 0.6;
const DROP_CAP = 1.8;

/** How far one glyph's origin is from another's, along its line and across. */
function offsetOf(from: Glyph, to: Glyph): Point {
  const [x, y] = apply(invert(from.matrix), to.matrix[4], to.matrix[5]);
  return from.vertical ? [-y, x] : [x, y];
}

export function emOf({ vertical, facts: { cell } }: Glyph): number {
  return vertical ? 1 : cell[3] - cell[1] || 1;
}

/** The space between two glyphs of one line, whichever way it runs, beyond the character spacing. */
function gapOf(before: Glyph, after: Glyph, along = offsetOf(before, after)[0]): number {
  const width = Math.abs(before.facts.advance);
  const tracking = Math.max(0, Math.min(Math.abs(before.shift) / 1000 - width, MOST_TRACKING * emOf(before)));
  return Math.max(along - width - tracking, -along - Math.abs(after.facts.advance)) / emOf(before);
}

/** What a reader would see between two glyphs that are drawn one after the other. */
export function separatorOf(before: Glyph, after: Glyph): Separator {
  const [along, across] = offsetOf(before, after);
  // Text of size zero has no geometry to go by.
  if (!Number.isFinite(along + across)) return "";
  const drop = -across / emOf(before);
  if (Math.abs(drop) > LINE_GAP) return drop > 0 && drop < BLOCK_GAP ? "\n" : "\t";
  const gap = gapOf(before, after, along);
  return gap > COLUMN_GAP ? "\t" : gap > WORD_GAP ? " " : "";
}

/** What comes before each glyph. A tab parts what is not read on from one to the other, such as a table's cells. */
export function separatorsOf(glyphs: readonly Glyph[]): Separator[] {
  let cellStart: Glyph | undefined;
  return glyphs.map((glyph, index) => {
    let separator = index === 0 ? "" : separatorOf(glyphs[index - 1], glyph);
    if (separator === "\n" && cellStart && offsetOf(cellStart, glyph)[0] < -BLOCK_GAP * 2) separator = "\t";
    if (separator === "\t") cellStart = glyph;
    return separator;
  });
}

export function heightOf({ facts: { cell }, matrix }: Glyph): number {
  return (cell[3] - cell[1]) * Math.hypot(matrix[2], matrix[3]);
}

/** Glyphs in runs that each lie along one line. A drop cap is a run of its own. */
export function linesOf(glyphs: readonly Glyph[]): Glyph[][] {
  const lines: Glyph[][] = [];
  glyphs.forEach((glyph, index) => {
    const before = glyphs[index - 1];
    if (!before || /[\t\n]/.test(separatorOf(before, glyph)) || heightOf(before) > DROP_CAP * heightOf(glyph)) {
      lines.push([]);
    }
    lines.at(-1)!.push(glyph);
  });
  return lines;
}

/** Text that remembers what each stretch of it came from. */
export class SourcedText<Source> {
  text = "";
  private readonly sources: Source[] = [];
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  append(separator: Separator, text: string, source: Source): void {
    this.starts.push(this.text.length + separator.length);
    this.text += separator + text;
    this.ends.push(this.text.length);
    this.sources.push(source);
  }

  sourcesOf(start: number, end: number): Source[] {
    let [low, high] = [0, this.ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.ends[middle] > start) high = middle;
      else low = middle + 1;
    }
    while (this.starts[high] < end) high++;
    return this.sources.slice(low, high);
  }
}

function spelled(glyphs: readonly Glyph[], separators = separatorsOf(glyphs)): SourcedText<Glyph> {
  const text = new SourcedText<Glyph>();
  glyphs.forEach((glyph, index) => text.append(separators[index], glyph.facts.text, glyph));
  return text;
}

export function textOfGlyphs(glyphs: readonly Glyph[]): string {
  return spelled(glyphs).text;
}

function isNear(before: Glyph, after: Glyph): boolean {
  const [along, across] = offsetOf(before, after);
  return Math.abs(across) < LINE_GAP * emOf(before) && Math.abs(along) < WIDEST_COMB * emOf(before);
}

/** As the eye reads it: a space of no width parts nothing, nor do the even gaps of a wide heading or a comb. */
function spelledAsSeen(all: readonly Glyph[]): SourcedText<Glyph> {
  const glyphs = all.filter((glyph, at) =>
    glyph.facts.text !== " " || !all[at - 1] || !all[at + 1] || separatorOf(all[at - 1], all[at + 1]) !== "" ||
    gapOf(all[at - 1], all[at + 1]) > EVEN
  );
  const separators = separatorsOf(glyphs);
  const inWord = (at: number): boolean =>
    at > 0 && at < glyphs.length && isNear(glyphs[at - 1], glyphs[at]) &&
    /^[\p{L}\p{N}]+$/u.test(glyphs[at - 1].facts.text + glyphs[at].facts.text);
  const gap = (at: number): number => gapOf(glyphs[at - 1], glyphs[at]);
  const pitch = (at: number): number => offsetOf(glyphs[at - 1], glyphs[at])[0] / emOf(glyphs[at]);
  const isEven = (run: number[]): boolean =>
    run.every(inWord) &&
    [gap, pitch].some((measure) => run.every((at) => Math.abs(measure(at) - measure(run[0])) < EVEN));
  const isSpacedOut = (at: number): boolean => [at - 2, at - 1, at].some((from) => isEven([from, from + 1, from + 2]));
  return spelled(glyphs, separators.map((separator, at) => separator && isSpacedOut(at) ? "" : separator));
}

export interface Reading {
  text: SourcedText<Glyph>;
  /** What a match must hold to count. */
  needs?: RegExp;
}

/** The ways to read glyphs in the order of drawing. Right-to-left lines are mostly drawn from the left. */
export function readingsOf(glyphs: readonly Glyph[]): Reading[] {
  const [plain, seen] = [spelled(glyphs), spelledAsSeen(glyphs)];
  const readings: Reading[] = [{ text: plain }];
  if (seen.text !== plain.text) readings.push({ text: seen });
  if (RIGHT_TO_LEFT.test(plain.text)) {
    readings.push({ text: spelled(linesOf(glyphs).flatMap((line) => line.reverse())), needs: RIGHT_TO_LEFT });
  }
  return readings;
}
