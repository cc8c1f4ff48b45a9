import { diffArrays } from "diff";
import { UNSPACED_SCRIPT } from "../../model/scripts.ts";
import type { DocumentLine } from "./document_lines.ts";

/** A line that was removed, added, or changed into another. */
export interface LineChange {
  before?: DocumentLine;
  after?: DocumentLine;
}

interface Token {
  text: string;
  line: DocumentLine;
}

/** Past this many differing words, a passage was rewritten and its lines are paired as they come. */
const MOST_WORD_EDITS = 1000;
const TOKEN = new RegExp(`${UNSPACED_SCRIPT.source}|(?:(?!${UNSPACED_SCRIPT.source})\\S)+`, "gu");

/** A word is the same word whether or not a line ends at a hyphen in it. */
function tokensOf(lines: DocumentLine[]): Token[] {
  const tokens: Token[] = [];
  for (const line of lines) {
    line.text.match(TOKEN)?.forEach((text, i) => {
      const last = tokens.at(-1);
      if (i === 0 && last && /\p{L}-$/u.test(last.text)) last.text += text;
      else tokens.push({ text, line });
    });
  }
  return tokens;
}

function sameWord(a: Token, b: Token): boolean {
  if (a.text === b.text) return true;
  const brokenAt = ({ text, line }: Token): string =>
    line.text.includes(text) ? text : text.replace(/(?<=\p{L})-(?=\p{L})/gu, "");
  return a.text.length !== b.text.length && (a.text + b.text).includes("-") && brokenAt(a) === brokenAt(b);
}

/** Which lines have words of their own, and for each line the one opposite with which it shares most. */
function matchWords(
  removed: DocumentLine[],
  added: DocumentLine[],
): { edited: Set<DocumentLine>; partners: Map<DocumentLine, DocumentLine> } {
  const [old, fresh] = [tokensOf(removed), tokensOf(added)];
  const parts = diffArrays(old, fresh, { comparator: sameWord, maxEditLength: MOST_WORD_EDITS });
  const edited = new Set(parts ? [] : [...removed, ...added]);
  const partners = new Map<DocumentLine, DocumentLine>(), best = new Map<DocumentLine, number>();
  let at = 0, shared = 0, pair: DocumentLine[] = [];
  for (const part of parts ?? []) {
    for (const { line } of part.value) {
      if (part.added || part.removed) edited.add(line);
      else {
        if (pair[0] !== old[at].line || pair[1] !== line) [pair, shared] = [[old[at].line, line], 0];
        shared++;
        pair.forEach((side, i) => {
          if (shared <= (best.get(side) ?? 0)) return;
          best.set(side, shared);
          partners.set(side, pair[1 - i]);
        });
      }
      if (!part.added) at++;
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
