// Where a line ends, and what is left of it once its ends are trimmed (CSS Text 3, 4.1.2).
import type { TextRun } from "../../model/box_tree.ts";
import { TOLERANCE } from "../space.ts";
import { type Atom, collapses, hangs, isContent, reshaped, tabWidth } from "./atoms.ts";
import { atEdge } from "./cjk_spacing.ts";
import { cutsWords, graphemesOf } from "./cut_words.ts";

export interface Line {
  /** In logical order. */
  atoms: Atom[];
  /** The index of the next line's first atom. */
  end: number;
  /** Without the blank space that hangs. */
  width: number;
  /** What its spaces must give up for it to have that width. */
  excess: number;
  /** The space at which the line was broken. */
  trailing: Atom | undefined;
  /** Whether it ends its paragraph, and so is not justified. */
  last: boolean;
  /** Whether it has no height. */
  isEmpty: boolean;
}

/** Fills a line from `start` as far as it goes. It is wider than `room` only where it cannot be broken. */
export function breakLine(
  atoms: Atom[],
  start: number,
  room: number,
  indent: number,
  extra?: (atom: Atom) => number,
): Line {
  let [x, blank, lastBreak, hasContent] = [0, 0, start, false];
  for (let at = start; at < atoms.length; at++) {
    const atom = atoms[at];
    if (atom.kind === "break") {
      while (atoms[at + 1]?.kind === "close") at++;
      return lineOf(atoms, start, at + 1, true, indent);
    }
    const width = atom.kind === "tab" ? tabWidth(atom, indent + x + blank) : atom.width + (extra ? extra(atom) : 0);
    if (hangs(atom)) blank += hasContent || !collapses(atom.nest.style) ? width : 0;
    else if (atom.kind !== "float" && atom.kind !== "out") {
      const isEdge = atom.kind === "open" || atom.kind === "close";
      x += isEdge ? width : blank + width;
      if (!isEdge) blank = 0;
      if (x > room + TOLERANCE && (width > 0 || !isEdge)) {
        if (lastBreak > start) return lineOf(atoms, start, lastBreak, false, indent);
        if (hasContent && !isEdge && cutsWords(atom.nest.style)) {
          while (atoms[at - 1].kind === "open") at--;
          return lineOf(atoms, start, at, false, indent);
        }
      }
      hasContent ||= !isEdge;
    }
    const fitsHyphen = !atom.hyphenates || lastBreak === start || x + reshaped(atom, "-").width <= room + TOLERANCE;
    if (atom.breaks && fitsHyphen && (hasContent || !collapses(atom.nest.style))) lastBreak = at + 1;
  }
  return lineOf(atoms, start, atoms.length, true, indent);
}

function isTransparent({ kind }: Atom): boolean {
  return kind === "open" || kind === "close" || kind === "float" || kind === "out" || kind === "break";
}

function lineOf(all: Atom[], start: number, end: number, last: boolean, indent: number): Line {
  let [first, stop] = [start, end];
  while (
    first < end && (isTransparent(all[first]) || (all[first].kind === "space" && collapses(all[first].nest.style)))
  ) first++;
  while (stop > first && (isTransparent(all[stop - 1]) || hangs(all[stop - 1]))) stop--;

  const line: Line = { atoms: [], end, width: 0, excess: 0, trailing: undefined, last, isEmpty: true };
  for (let at = start; at < end; at++) {
    let atom = all[at];
    line.isEmpty &&= !isContent(atom);
    if (atom.kind === "tab") atom = { ...atom, width: tabWidth(atom, indent + line.width) };
    if ((at < first || at >= stop) && !isTransparent(atom)) {
      const { style } = atom.nest;
      if (at >= stop && !last) line.trailing ??= atom;
      // Preserved space counts before a forced break.
      if (collapses(style) || style.house || !last) continue;
    }
    if (at === first) atom = atEdge(atom, "left");
    // The parts of a word that was not divided after all are shaped as one, with its kerning and ligatures.
    while (atom.hyphenates && at + 1 < stop && all[at + 1].piece === atom.piece && all[at + 1].kind === "word") {
      const rest = all[++at];
      atom = reshaped(rest, atom.text + rest.text);
    }
    if (at === stop - 1) atom = atEdge(atom, "right");
    line.atoms.push(atom);
    if (atom.kind !== "float") line.width += atom.width;
    if (atom.hyphenates && at === stop - 1 && !last) {
      // Without a tag it is an artifact, and so the word is read whole (ISO 32000-2, 14.8.2.2).
      const hyphen = { ...reshaped(atom, "-"), source: { ...atom.source as TextRun, tag: undefined } };
      line.atoms.push(hyphen);
      line.width += hyphen.width;
    }
  }
  return line;
}

/** `text-overflow: ellipsis`. */
export function ellipsized(line: Line, room: number): Line {
  const model = line.atoms.find((atom) => atom.kind === "word");
  if (!model || line.width <= room + TOLERANCE) return line;
  const ellipsis = reshaped(model, model.piece!.font.covers(0x2026) ? "…" : "...");
  const atoms: Atom[] = [];
  let width = ellipsis.width;
  for (const atom of line.atoms) {
    const letters = atom.kind === "word" && width + atom.width > room ? graphemesOf(atom.text) : undefined;
    for (const part of letters?.map((letter) => reshaped(atom, letter)) ?? [atom]) {
      if (width + part.width > room && atoms.length) {
        return { ...line, atoms: [...atoms, ellipsis], width, trailing: undefined };
      }
      atoms.push(part);
      width += part.width;
    }
  }
  return line;
}
