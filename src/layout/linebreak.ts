import { Failure, quote } from "../base/failure.ts";
import { pointsToMm, round } from "../base/units.ts";
import { type Atom, type Passage, shapeAtom, tabWidth } from "./atoms.ts";

export interface Line {
  /** In logical order, without the blank space at the end. */
  atoms: Atom[];
  width: number;
  /** The space at which the line was broken. */
  trailing: Atom | undefined;
  rightToLeft: boolean;
  /** Whether it ends its passage, and so is not justified. */
  last: boolean;
}

const TOLERANCE = 0.01;
/** Never cut: a flag, or a character with its marks, joined emoji and conjunct consonants. */
const GRAPHEME = /\p{RI}{2}|[^](?:[\u200d\u094d][^]|[\p{M}\p{Emoji_Modifier}\u0e33\u{e0020}-\u{e007f}])*/gu;
const CUTS_WELL_AFTER = /[/\\._,;:=&?@+|)\]}-]$/;

/** Fills each line as far as it goes. A word wider than a whole line is cut, so that nothing is ever clipped. */
export function breakLines(passages: Passage[], width: number): Line[] {
  const lines: Line[] = [];
  for (const { atoms: whole, rightToLeft } of passages) {
    const atoms = whole.some((atom) => isTooWide(atom, width)) ? whole.flatMap((atom) => cut(atom, width)) : whole;
    let [start, lastBreak, x] = [0, 0, 0];
    for (let at = 0; at < atoms.length; at++) {
      const atom = atoms[at];
      if (atom.kind === "tab") atom.width = tabWidth(atom, x);
      x += atom.width;
      if (atom.kind === "word" && x > width + TOLERANCE && at > start) {
        const end = lastBreak > start ? lastBreak : at;
        lines.push(lineOf(atoms, start, end, rightToLeft));
        [start, at, x] = [end, end - 1, 0];
      } else if (atom.breaks) lastBreak = at + 1;
    }
    lines.push(lineOf(atoms, start, atoms.length, rightToLeft));
  }
  return lines;
}

function lineOf(all: Atom[], start: number, end: number, rightToLeft: boolean): Line {
  let stop = end;
  while (stop > start && all[stop - 1].kind !== "word") stop--;
  const atoms = all.slice(start, stop);
  const last = end === all.length;
  const trailing = stop < end && !last ? all[stop] : undefined;
  return { atoms, width: atoms.reduce((sum, atom) => sum + atom.width, 0), trailing, rightToLeft, last };
}

function isTooWide(atom: Atom, width: number): boolean {
  return atom.kind === "word" && atom.width > width + TOLERANCE;
}

function cut(atom: Atom, width: number): Atom[] {
  if (!isTooWide(atom, width)) return [atom];
  const graphemes = atom.text.match(GRAPHEME)!;
  const part = (from: number, to: number): Atom =>
    shapeAtom(
      graphemes.slice(from, to).join(""),
      atom.span,
      atom.font,
      atom.level,
      "word",
      to < graphemes.length || atom.breaks,
    );
  const perLine = Math.max(1, Math.floor(graphemes.length * width / atom.width));
  const parts: Atom[] = [];
  for (let from = 0, to; from < graphemes.length; from = to) {
    // Shaping a part changes its width, so the estimate is corrected by trial.
    to = Math.min(from + perLine, graphemes.length);
    while (to < graphemes.length && !isTooWide(part(from, to + 1), width)) to += Math.ceil((to - from) / 64);
    to = Math.min(to, graphemes.length);
    while (to > from && isTooWide(part(from, to), width)) to -= Math.ceil((to - from) / 64);
    if (to === from) throw tooNarrow(graphemes[from], atom, width);
    if (to < graphemes.length) {
      const good = graphemes.slice(from, to).findLastIndex((grapheme) => CUTS_WELL_AFTER.test(grapheme)) + 1;
      if (good > (to - from) / 2) to = from + good;
    }
    parts.push(part(from, to));
  }
  return parts;
}

function tooNarrow(grapheme: string, { span }: Atom, width: number): Failure {
  return new Failure(
    `${quote(grapheme)} at ${round(span.style.size, 1)} pt does not fit in ${
      round(pointsToMm(Math.max(0, width)), 1)
    } mm`,
    "give the text more room, or use a smaller size",
  );
}
