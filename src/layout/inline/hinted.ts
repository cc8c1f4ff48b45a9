// Chromium on Linux rounds the advance of every glyph to whole pixels, which makes a line up to a few per cent wider or
// narrower. A design that names only system fonts was proofed against those line ends, so its lines end there here too.
// The letters keep their true spacing; where the line is then too long, its spaces give way.
import type { Font } from "../../model/font.ts";
import { TOLERANCE } from "../space.ts";
import { type Atom, sizeOf } from "./atoms.ts";
import { breakLine, type Line } from "./break_line.ts";
import { PIXEL } from "./metrics.ts";

/** As much of a space as TeX lets go. */
const MOST_SHRINKAGE = 1 / 3;

const advances = new WeakMap<Font, Map<string, number>>();

/** `exact` is the line that true widths give. Text that needs no wrapping at all is never wrapped. */
export function hintedLine(exact: Line, atoms: Atom[], start: number, room: number, indent: number): Line {
  if (exact.last && (start === 0 || atoms[start - 1].kind === "break")) return exact;
  if (!exact.atoms.some(isHinted)) return exact;
  const line = breakLine(atoms, start, room, indent, roundingOf);
  if (line.width <= room + TOLERANCE) return line;
  const spaces = line.atoms.reduce((sum, atom) => sum + (atom.kind === "space" ? atom.width : 0), 0);
  return line.width - room <= MOST_SHRINKAGE * spaces ? { ...line, width: room, excess: line.width - room } : exact;
}

function isHinted({ piece, nest: { style } }: Atom): boolean {
  return piece !== undefined && !piece.isDeclared && !style.house && style.textRendering !== "geometricprecision";
}

/** How much wider than its true width an atom is once hinted. */
function roundingOf(atom: Atom): number {
  if (!isHinted(atom) || atom.kind === "tab") return 0;
  const { font } = atom.piece!;
  const known = advances.get(font) ?? advances.set(font, new Map()).get(font)!;
  const advanceOf = (char: string): number =>
    known.get(char) ?? known.set(char, font.shape(char, false).width).get(char)!;
  // Columns of monospaced text are counted in `ch`, which is a true width. Joined scripts have no advance by the letter.
  if (advanceOf("i") === advanceOf("m") || /[^ -\u052f\u2000-\u20cf]/.test(atom.text)) return 0;
  const scale = sizeOf(atom) / 1000 / PIXEL;
  let pixels = 0;
  for (const char of atom.text) pixels += Math.round(advanceOf(char) * scale) - advanceOf(char) * scale;
  return pixels * PIXEL;
}
