// A line's atoms from left to right, and what becomes of the room that is left (CSS Text 3, 6 and 7).
import type { Style } from "../../model/computed_style.ts";
import type { Atom } from "./atoms.ts";
import type { Line } from "./break_line.ts";

export interface Spread {
  /** From the left end of the room. */
  offset: number;
  perSpace: number;
  /** For scripts without spaces: added wherever the line could have been broken. */
  afterWord: number;
  perLeader: number;
}

/** A gap wider than this many ems looks worse than a ragged edge. */
const WIDEST_STRETCH = 1.5;

export function spreadOf({ atoms, last, excess }: Line, style: Style, slack: number): Spread {
  const spread = { offset: 0, perSpace: 0, afterWord: 0, perLeader: 0 };
  const rightToLeft = atoms[0]?.rightToLeft;
  let [spaces, joints, leaders] = [0, 0, 0];
  for (let at = 0; at < atoms.length; at++) {
    const { kind, text, breaks, hyphenates } = atoms[at];
    if (kind === "space") spaces += text.length;
    else if (kind === "leader") leaders++;
    else if (kind === "word" && breaks && !hyphenates && at < atoms.length - 1) joints++;
  }
  if (excess) return { ...spread, perSpace: -excess / spaces };
  if (leaders && slack > 0) return { ...spread, perLeader: slack / leaders };

  let align = last && style.textAlignLast !== "auto" ? style.textAlignLast : style.textAlign;
  if (align === "justify" && slack > 0 && (!last || style.textAlignLast === "justify")) {
    const each = slack / (spaces + joints);
    if (joints <= 2 * spaces || joints <= 4) {
      if (spaces) return { ...spread, perSpace: slack / spaces };
    } else if (each <= WIDEST_STRETCH * style.fontSize) return { ...spread, perSpace: each, afterWord: each };
  }
  // What overflows does so at the end of the line.
  if (align === "justify" || slack < 0) align = "start";
  if (align === "start" || align === "end") align = (align === "start") === !rightToLeft ? "left" : "right";
  spread.offset = align === "left" ? 0 : align === "right" ? slack : slack / 2;
  return spread;
}

/** UAX #9, rule L2: from the highest level down, reverse every stretch at that level or above. */
export function visualOrder(logical: Atom[]): Atom[] {
  let highest = 0;
  for (const { level } of logical) highest = Math.max(highest, level);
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
