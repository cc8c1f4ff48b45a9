import type { DocumentLine } from "./document_lines.ts";
import { diffWords, tokensOf } from "./words.ts";

/** A line that was removed, added, or changed into another. */
export interface LineChange {
  before?: DocumentLine;
  after?: DocumentLine;
}

/** Past this many differing words, a passage was rewritten and its lines are paired as they come. */
const MOST_WORD_EDITS = 1000;

/** Which lines have words of their own, and for each line the one opposite with which it shares most. */
function matchWords(
  removed: DocumentLine[],
  added: DocumentLine[],
): { edited: Set<DocumentLine>; partners: Map<DocumentLine, DocumentLine> } {
  const runs = diffWords(tokensOf(removed), tokensOf(added), MOST_WORD_EDITS);
  const edited = new Set(runs ? [] : [...removed, ...added]);
  const partners = new Map<DocumentLine, DocumentLine>(), best = new Map<DocumentLine, number>();
  let shared = 0, pair: DocumentLine[] = [];
  for (const { same, before, after } of runs ?? []) {
    if (!same) { for (const { line } of [...before, ...after]) edited.add(line); }
    for (const [at, { line }] of same ? after.entries() : []) {
      if (pair[0] !== before[at].line || pair[1] !== line) [pair, shared] = [[before[at].line, line], 0];
      shared++;
      pair.forEach((side, i) => {
        if (shared <= (best.get(side) ?? 0)) return;
        best.set(side, shared);
        partners.set(side, pair[1 - i]);
      });
    }
  }
  return { edited, partners };
}

/** The changes where some lines replace others. Lines whose words only moved to a neighbour are not changes. */
export function pairLines(removed: DocumentLine[], added: DocumentLine[]): LineChange[] {
  if (removed.length === 0 || added.length === 0) {
    return [...removed.map((before) => ({ before })), ...added.map((after) => ({ after }))];
  }
  const { edited, partners } = matchWords(removed, added);
  const mutual = (line: DocumentLine): DocumentLine | undefined => {
    const partner = partners.get(line);
    return partner && partners.get(partner) === line ? partner : undefined;
  };
  const unpaired = removed.filter((line) => edited.has(line) && !mutual(line)).reverse();
  const changes = added.flatMap((after): LineChange[] => {
    const before = mutual(after);
    if (before) return edited.has(after) || edited.has(before) ? [{ before, after }] : [];
    return edited.has(after) ? [{ before: unpaired.pop(), after }] : [];
  });
  return changes.concat(unpaired.reverse().map((before) => ({ before })));
}
