import { distance } from "fastest-levenshtein";

/** The known name that a mistyped one most likely meant. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  const wanted = typed.slice(0, 200).toLowerCase();
  let best: string | undefined;
  let bestScore = Infinity;
  for (const name of known) {
    const folded = name.toLowerCase();
    const related = wanted.length > 2 && (folded.includes(wanted) || wanted.includes(folded));
    const score = distance(wanted, folded) / Math.max(wanted.length, folded.length) / (related ? 2 : 1);
    if (score < bestScore) [best, bestScore] = [name, score];
  }
  return best;
}
