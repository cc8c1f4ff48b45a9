import type { Glyph } from "../model/font.ts";
import { type Item, rect } from "../model/frame.ts";
import type { Align } from "../model/style.ts";
import type { Atom, Span } from "./atoms.ts";
import type { Line } from "./linebreak.ts";

/** A gap wider than this many ems looks worse than a ragged edge. */
const WIDEST_STRETCH = 1.5;

/** Adds a line's items, within `width` from `left`. Without `align` it starts on the side where its text does. */
export function drawLine(out: Item[], line: Line, left: number, baseline: number, width: number, align?: Align): void {
  const slack = width - line.width;
  const stretch = align === "justify" && !line.last ? stretchOf(line, slack) : NO_STRETCH;
  const side = align && align !== "justify" ? align : line.rightToLeft ? "right" : "left";
  const offset = stretch !== NO_STRETCH || side === "left" ? 0 : side === "right" ? slack : slack / 2;

  const atoms = visualOrder(line.atoms);
  // The space between two lines' words is content too, for those who read by the tags.
  const { trailing } = line;
  const keepsSpace = trailing?.kind === "space" && !line.rightToLeft && stretch === NO_STRETCH &&
    offset + trailing.width <= slack && trailing.span === atoms.at(-1)?.span;

  const runs: { atoms: Atom[]; x: number; width: number }[] = [];
  for (let first = 0, end = 1, x = left + offset; first < atoms.length; first = end++) {
    while (end < atoms.length && !stretch.afterWord && continues(atoms[end - 1], atoms[end])) end++;
    const run = atoms.slice(first, end);
    const advance = run.reduce(
      (sum, atom) => sum + atom.width + (atom === line.atoms.at(-1) ? 0 : extraAfter(atom, stretch)),
      0,
    );
    if (keepsSpace && end === atoms.length && trailing.font === run[0].font) run.push(trailing);
    runs.push({ atoms: run, x, width: Math.min(advance, left + width - x) });
    x += advance;
  }
  // Placed in visual order, but written in the order in which they are read.
  if (atoms !== line.atoms) runs.sort((a, b) => line.atoms.indexOf(a.atoms[0]) - line.atoms.indexOf(b.atoms[0]));
  for (const run of runs) drawRun(out, run.atoms, run.x, baseline, run.width, stretch.perSpace);
}

interface Stretch {
  perSpace: number;
  /** For scripts without spaces: added wherever the line could have been broken. */
  afterWord: number;
}

const NO_STRETCH: Stretch = { perSpace: 0, afterWord: 0 };

function stretchOf({ atoms }: Line, slack: number): Stretch {
  const spaces = atoms.reduce((sum, atom) => sum + (atom.kind === "space" ? atom.text.length : 0), 0);
  const joints = atoms.slice(0, -1).filter((atom) => atom.kind === "word" && atom.breaks).length;
  if (joints > 2 * spaces && joints > 4) {
    const each = slack / (spaces + joints);
    return each > WIDEST_STRETCH * atoms[0].span.style.size ? NO_STRETCH : { perSpace: each, afterWord: each };
  }
  return spaces ? { perSpace: slack / spaces, afterWord: 0 } : NO_STRETCH;
}

function extraAfter(atom: Atom, { perSpace, afterWord }: Stretch): number {
  return atom.kind === "space" ? perSpace * atom.text.length : atom.kind === "word" && atom.breaks ? afterWord : 0;
}

function continues(before: Atom, atom: Atom): boolean {
  return before.span === atom.span && before.font === atom.font && before.level === atom.level &&
    before.kind !== "tab" &&
    // Two parts of a word were measured apart, so the writer must not kern them together.
    (before.kind !== "word" || atom.kind !== "word" || atom.glyphs !== undefined);
}

/** UAX #9, rule L2: from the highest level down, reverse every stretch at that level or above. */
function visualOrder(logical: Atom[]): Atom[] {
  const highest = logical.reduce((most, atom) => Math.max(most, atom.level), 0);
  let atoms = logical;
  for (let level = highest; level > 0; level--) {
    const stretches: Atom[][] = [];
    for (const atom of atoms) {
      if (atom.level >= level && stretches.at(-1)?.[0].level! >= level) stretches.at(-1)!.push(atom);
      else stretches.push([atom]);
    }
    atoms = stretches.flatMap((each) => each.reverse());
  }
  return atoms;
}

function drawRun(out: Item[], run: Atom[], x: number, baseline: number, width: number, wordSpacing: number): void {
  const { span, font } = run[0];
  const { style, tag } = span;
  const y = baseline - (style.rise ?? 0);
  const text = run.map((atom) => atom.text).join("");
  const glyphs = run[0].glyphs && ([] as Glyph[]).concat(...run.map((atom) => atom.glyphs!));
  if (style.background) out.push(rect(x - 1, y - 0.92 * style.size, width + 2, 1.22 * style.size, style.background));
  out.push({ kind: "text", x, y, font, style, text, glyphs, wordSpacing, tag });
  decorate(out, span, x, y, width);
}

function decorate(out: Item[], { style, tag, link, anchor, text }: Span, x: number, y: number, width: number): void {
  const { size, color } = style;
  if (style.underline) out.push(rect(x, y + 0.12 * size, width, 0.05 * size, color));
  if (style.strike) out.push(rect(x, y - 0.3 * size, width, 0.05 * size, color));
  if (tag && link) {
    out.push({ kind: "link", x, y: y - 0.9 * size, width, height: 1.15 * size, target: link, text, tag });
  }
  if (tag && anchor) out.push({ kind: "anchor", x, y: y - size, tag, name: anchor });
}
