// Words that are wider than their line (CSS Text 3, 5.5).
import { Failure, quote } from "../../base/failure.ts";
import { pointsToMm, round } from "../../base/units.ts";
import type { Style } from "../../model/computed_style.ts";
import { TOLERANCE } from "../space.ts";
import { type Atom, reshaped } from "./atoms.ts";

/** Never cut: a flag, or a character with its marks, joined emoji and conjunct consonants. */
const GRAPHEME = /\p{RI}{2}|[^](?:[\u200d\u094d][^]|[\p{M}\p{Emoji_Modifier}\u0e33\u{e0020}-\u{e007f}])*/gu;
const CUTS_WELL_AFTER = /[/\\._,;:=&?@+|)\]}-]$/;

export function graphemesOf(text: string): string[] {
  return text.match(GRAPHEME) ?? [];
}

/** The house cuts any word, so that nothing is ever clipped. */
export function cutsWords({ house, overflowWrap, textWrapMode }: Style): boolean {
  return (house || overflowWrap !== "normal") && textWrapMode === "wrap";
}

export function cutWideWords(atoms: Atom[], width: number): Atom[] {
  const needsCut = (atom: Atom): boolean => isTooWide(atom, width) && cutsWords(atom.nest.style);
  return atoms.some(needsCut) ? atoms.flatMap((atom) => needsCut(atom) ? cut(atom, width) : atom) : atoms;
}

function isTooWide(atom: Atom, width: number): boolean {
  return atom.kind === "word" && atom.width > width + TOLERANCE;
}

function cut(atom: Atom, width: number): Atom[] {
  const { house } = atom.nest.style;
  const graphemes = graphemesOf(atom.text);
  const part = (from: number, to: number): Atom => {
    const own = reshaped(atom, graphemes.slice(from, to).join(""));
    return to < graphemes.length ? Object.assign(own, { breaks: true, hyphenates: false }) : own;
  };
  const perLine = Math.max(1, Math.floor(graphemes.length * width / atom.width));
  const parts: Atom[] = [];
  for (let from = 0, to; from < graphemes.length; from = to) {
    // Shaping a part changes its width, so the estimate is corrected by trial.
    to = Math.min(from + perLine, graphemes.length);
    while (to < graphemes.length && !isTooWide(part(from, to + 1), width)) to += Math.ceil((to - from) / 64);
    to = Math.min(to, graphemes.length);
    while (to > from && isTooWide(part(from, to), width)) to -= Math.ceil((to - from) / 64);
    if (to === from && house) throw tooNarrow(graphemes[from], atom, width);
    to = Math.max(to, from + 1);
    if (house && to < graphemes.length) {
      const good = graphemes.slice(from, to).findLastIndex((grapheme) => CUTS_WELL_AFTER.test(grapheme)) + 1;
      if (good > (to - from) / 2) to = from + good;
    }
    parts.push(part(from, to));
  }
  return parts;
}

function tooNarrow(grapheme: string, { nest }: Atom, width: number): Failure {
  const room = round(pointsToMm(Math.max(0, width)), 1);
  return new Failure(
    `${quote(grapheme)} at ${round(nest.style.fontSize, 1)} pt does not fit in ${room} mm`,
    "give the text more room, or use a smaller size",
  );
}
