import type { Typesetter } from "../model/font.ts";
import type { Align } from "../model/style.ts";
import { passagesOf, type Span } from "./atoms.ts";
import { drawLine } from "./draw_line.ts";
import { breakLines, type Line } from "./linebreak.ts";
import type { Slice } from "./slice.ts";

export interface TextOptions {
  width: number;
  lineHeight: number;
  /** The size that `lineHeight` is meant for; a line with larger text grows. */
  size: number;
  align?: Align;
}

/** How far below the middle of a line its baseline lies, in ems. It centres the capitals. */
const BASELINE = 0.35;

export function baselineOf(lineHeight: number, size: number): number {
  return lineHeight / 2 + BASELINE * size;
}

/** A slice for each line. Neither the first line of a paragraph nor its last is left alone on a page. */
export function textSlices(spans: Span[], typesetter: Typesetter, options: TextOptions): Slice[] {
  const lines = breakLines(passagesOf(spans, typesetter), options.width);
  const hasNotes = spans.some((span) => span.note);
  return lines.map((line, at) => {
    const size = line.atoms.reduce((most, atom) => Math.max(most, atom.span.style.size), options.size);
    const height = options.lineHeight * size / options.size;
    const opens = at === 0 || lines[at - 1].last;
    return {
      height,
      before: 0,
      keep: !line.last && (opens || lines[at + 1].last),
      notes: hasNotes ? notesOn(line) : undefined,
      draw: (out, x, y) => drawLine(out, line, x, y + baselineOf(height, size), options.width, options.align),
    };
  });
}

function notesOn({ atoms }: Line): Slice[] {
  return [...new Set(atoms.map((atom) => atom.span))].flatMap((span) => span.note ?? []);
}
