import type { Font, Glyph, Typesetter } from "../model/font.ts";
import type { Tag } from "../model/frame.ts";
import type { TextStyle } from "../model/style.ts";
import type { Slice } from "./slice.ts";

/** Text in one style. */
export interface Span {
  text: string;
  style: TextStyle;
  tag: Tag | undefined;
  /** Where a click leads; `tag` is then the link's own. */
  link?: string;
  /** A name for this place. */
  anchor?: string;
  /** A footnote, to be set on the page where this lands. */
  note?: Slice[];
}

/** The smallest thing that a line is made of: a shaped word, part of one, or blank space. */
export interface Atom {
  span: Span;
  text: string;
  font: Font;
  level: number;
  /** In points. */
  width: number;
  glyphs: Glyph[] | undefined;
  kind: "word" | "space" | "tab";
  /** Whether a line may end after it. */
  breaks: boolean;
}

/** The text between two forced line ends. */
export interface Passage {
  atoms: Atom[];
  rightToLeft: boolean;
}

const LINE_END = /\r\n|[\n\r\v\f\x85\u2028\u2029]/;
const [TAB, SPACE] = [0x09, 0x20];

export function passagesOf(spans: Span[], typesetter: Typesetter): Passage[] {
  const passages: Passage[] = [];
  let parts: [text: string, span: Span][] = [];
  for (const span of spans) {
    const [first, ...rest] = span.text.split(LINE_END);
    parts.push([first, span]);
    for (const text of rest) {
      passages.push(passageOf(parts, typesetter));
      parts = [[text, span]];
    }
  }
  passages.push(passageOf(parts, typesetter));
  return passages;
}

function passageOf(parts: [string, Span][], typesetter: Typesetter): Passage {
  const text = parts.length === 1 ? parts[0][0] : parts.map(([part]) => part).join("");
  const { breaks, pieces, rightToLeft } = typesetter.analyse(text, parts[0]?.[1].style.rightToLeft);
  const atoms: Atom[] = [];
  let [at, nextBreak] = [0, 0];
  for (const [part, span] of parts) {
    for (const { end, font, level } of pieces(at, at + part.length, span.style)) {
      while (at < end) {
        while (breaks[nextBreak] <= at) nextBreak++;
        const kind = kindOf(text.charCodeAt(at));
        const limit = Math.min(end, breaks[nextBreak]);
        let stop = at + 1;
        while (stop < limit && kind !== "tab" && kindOf(text.charCodeAt(stop)) === kind) stop++;
        const own = kind === "tab" ? " " : text.slice(at, stop);
        atoms.push(shapeAtom(own, span, font, level, kind, stop === breaks[nextBreak]));
        at = stop;
      }
    }
  }
  return { atoms, rightToLeft };
}

function kindOf(code: number): Atom["kind"] {
  return code === SPACE ? "space" : code === TAB ? "tab" : "word";
}

export function shapeAtom(
  text: string,
  span: Span,
  font: Font,
  level: number,
  kind: Atom["kind"],
  breaks: boolean,
): Atom {
  const { width, glyphs } = font.shape(text, level % 2 === 1);
  return { span, text, font, level, width: width * span.style.size / 1000, glyphs, kind, breaks };
}

/** The width of the longest unbreakable stretch, and of the longest passage on one line. */
export function extentsOf(passages: Passage[]): { min: number; max: number } {
  let [min, max] = [0, 0];
  for (const { atoms } of passages) {
    let [word, line] = [0, 0];
    for (const atom of atoms) {
      const width = atom.kind === "tab" ? tabWidth(atom, line) : atom.width;
      word += width;
      line += width;
      if (atom.kind === "word") {
        min = Math.max(min, word);
        max = Math.max(max, line);
      }
      if (atom.breaks) word = 0;
    }
  }
  return { min, max };
}

/** Tab stops lie 2.4 ems apart: four characters of a monospaced font. */
export function tabWidth(tab: Atom, x: number): number {
  const stop = 2.4 * tab.span.style.size;
  return (Math.floor(x / stop + 0.1) + 1) * stop - x;
}
