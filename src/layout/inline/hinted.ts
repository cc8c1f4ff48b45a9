// Chromium on Linux rounds the advance of every glyph to whole pixels, which makes a line up to a few per cent wider or
// narrower. A design that names only system fonts was proofed against those line ends, so its lines end there here too.
// The letters keep their true spacing; where the line is then too long, its spaces give way.
import type { Style } from "../../model/computed_style.ts";
import type { Font, Piece } from "../../model/font.ts";
import { TOLERANCE } from "../space.ts";
import { type Atom, sizeOf } from "./atoms.ts";
import { breakLine, type Line } from "./break_line.ts";
import { PIXEL } from "./metrics.ts";

/** As much of a space as TeX lets go. */
export const MOST_SHRINKAGE = 1 / 3;

const advances = new WeakMap<Font, number[]>();

/** `exact` is the line that true widths give. Text that needs no wrapping at all is never wrapped. */
export function hintedLine(exact: Line, atoms: Atom[], start: number, room: number, indent: number): Line {
  if (exact.last && (start === 0 || atoms[start - 1].kind === "break")) return exact;
  if (!exact.atoms.some(({ piece, nest }) => isHinted(piece, nest.style))) return exact;
  const line = breakLine(atoms, start, room, indent, roundingOf);
  if (line.width <= room + TOLERANCE) return line;
  const spaces = line.atoms.reduce((sum, atom) => sum + (atom.kind === "space" ? atom.width : 0), 0);
  return line.width - room <= MOST_SHRINKAGE * spaces ? { ...line, width: room, excess: line.width - room } : exact;
}

export function isHinted(piece: Piece | undefined, { house, textRendering }: Style): piece is Piece {
  return piece !== undefined && !piece.isDeclared && !house && textRendering !== "geometricprecision";
}

function roundingOf(atom: Atom): number {
  return isHinted(atom.piece, atom.nest.style) && atom.kind !== "tab"
    ? rounding(atom.text, atom.piece.font, sizeOf(atom))
    : 0;
}

/** How much wider than its true width text is once hinted. */
export function rounding(text: string, font: Font, size: number): number {
  // Columns of monospaced text are counted in `ch`, which is a true width. Joined scripts have no advance by the letter.
  if (advanceOf(font, 0x69) === advanceOf(font, 0x6d) || /[^ -\u052f\u2000-\u20cf]/.test(text)) return 0;
  let pixels = 0;
  for (let at = 0; at < text.length; at++) {
    const advance = advanceOf(font, text.charCodeAt(at)) * size / 1000 / PIXEL;
    pixels += Math.round(advance) - advance;
  }
  return pixels * PIXEL;
}

function advanceOf(font: Font, code: number): number {
  const known = advances.get(font) ?? advances.set(font, []).get(font)!;
  return known[code] ??= font.shape(String.fromCharCode(code), false).width;
}
