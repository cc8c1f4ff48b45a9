import { type Box, enclose, heightOf, middleY } from "../../model/box.ts";
import { splitWhere } from "../split_where.ts";
import type { Passage } from "./compare_lines.ts";
import { boxOf, diffWords, type Token, tokensOf, type WordRun } from "./words.ts";

/** Past this many differing words in a row of changed lines, all of them count as replaced. */
const MOST_WORD_EDITS = 4000;
const LONGEST_CHANCE_MATCH = 2;

/** A word or two that a rewritten sentence happens to share with the old one would cut the change to shreds. */
function withoutChanceMatches(runs: WordRun[]): WordRun[] {
  const sizeOf = (run?: WordRun): number => run ? Math.max(run.before.length, run.after.length) : 0;
  const differs = (at: number): boolean => {
    const { same, after } = runs[at], around = [sizeOf(runs[at - 1]), sizeOf(runs[at + 1])];
    if (!same) return true;
    if (after.length > LONGEST_CHANCE_MATCH || after[0].line.owner.type === "table") return false;
    const goesOn = (["before", "after"] as const).some((side) =>
      runs[at + 1]?.[side][0]?.line.owner === runs[at][side][0].line.owner
    );
    return goesOn && Math.min(...around) >= after.length && Math.max(...around) > LONGEST_CHANCE_MATCH;
  };
  return splitWhere([...runs.keys()], (a, b) => !differs(a) || !differs(b)).map((group) => ({
    same: !differs(group[0]),
    before: group.flatMap((at) => runs[at].before),
    after: group.flatMap((at) => runs[at].after),
  }));
}

export function wordRuns({ before, after, changes }: Passage, warn: (message: string) => void): WordRun[] {
  const [old, fresh] = [tokensOf(before), tokensOf(after)];
  if (changes.length === 0 && old.length === fresh.length) return [{ same: true, before: old, after: fresh }];
  const runs = diffWords(old, fresh, MOST_WORD_EDITS);
  if (!runs) {
    warn(
      `from page ${
        after[0].pageIndex + 1
      }, more than ${MOST_WORD_EDITS} words differ with no line in common; they count as one change`,
    );
  }
  return runs ? withoutChanceMatches(runs) : [{ same: false, before: old, after: fresh }];
}

/** One box for each line that some words take up. */
export function boxesOfWords(tokens: readonly Token[]): { pageIndex: number; box: Box }[] {
  const placed = tokens.flatMap((token) => token.rest ? [token, token.rest] : token)
    .map((token) => ({ ...boxOf(token), line: token.line })).filter(({ left }) => Number.isFinite(left));
  return splitWhere(placed, (a, b) => a.line !== b.line || Math.abs(middleY(a) - middleY(b)) > heightOf(a) / 2)
    .map((run) => ({ pageIndex: run[0].line.pageIndex, box: enclose(run) }));
}
