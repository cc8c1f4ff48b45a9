import { indexesWhere } from "../indexes_where.ts";
import type { Placed } from "./directions.ts";

/** Times the size of the text beside it. */
const LEAST_GROWTH = 1.8;
/** A page with more large letters than this has headings, and searching beside each would take long. */
const MOST_INITIALS = 50;

function isNeighbour(a: Placed, b: Placed | undefined): boolean {
  return !!b && b.size > a.size / LEAST_GROWTH && Math.abs(a.baseline - b.baseline) < a.size / 2 &&
    Math.max(a.left - b.right, b.left - a.right) < a.size / 2 && /[\p{L}\p{N}]/u.test(b.glyph.text);
}

/** The index of the first glyph of the highest line that an initial stands before. */
function firstBeside(placed: readonly Placed[], among: readonly number[], initial: Placed): number | undefined {
  const beside = among.filter((at) => {
    const { size, left, baseline } = placed[at];
    return initial.size > LEAST_GROWTH * size && left > (initial.left + initial.right) / 2 &&
      left < initial.right + 2 * size && baseline > initial.baseline - 0.85 * initial.size + size / 3 &&
      baseline < initial.baseline - size / 2;
  });
  const highest = beside.reduce((least, at) => Math.min(least, placed[at].baseline), Infinity);
  return beside.filter((at) => placed[at].baseline < highest + placed[at].size / 3)
    .sort((a, b) => placed[a].left - placed[b].left)[0];
}

/** Sets each drop cap, whenever it is drawn, on the line that it starts. */
export function joinDropCaps(placed: readonly Placed[]): readonly Placed[] {
  const smallest = placed.reduce((least, { size }) => Math.min(least, size), Infinity);
  const initials = placed.filter((each, at) =>
    each.size > LEAST_GROWTH * smallest && /^\p{Lu}\p{M}*$/u.test(each.glyph.text) &&
    !isNeighbour(each, placed[at - 1]) && !isNeighbour(each, placed[at + 1])
  );
  const largest = initials.reduce((most, { size }) => Math.max(most, size), 0);
  const smaller = initials.length > 0 ? indexesWhere(placed, ({ size }) => largest > LEAST_GROWTH * size) : [];
  const moved = new Map<Placed, Placed[]>();
  for (const initial of initials.slice(0, MOST_INITIALS)) {
    const at = firstBeside(placed, smaller, initial);
    if (at === undefined) continue;
    const first = placed[at], { baseline, size } = first;
    // "Q" before "What is it?" is a label.
    if (!/^\p{Ll}|^\p{Lu}(?!\p{Ll})/u.test(first.glyph.text + (placed[at + 1]?.glyph.text ?? ""))) continue;
    moved.set(initial, []);
    moved.set(first, [
      { ...initial, baseline, size, right: first.left, glyph: { ...initial.glyph, afterSpace: true } },
      { ...first, glyph: { ...first.glyph, afterSpace: false } },
    ]);
  }
  return moved.size === 0 ? placed : placed.flatMap((each) => moved.get(each) ?? each);
}
