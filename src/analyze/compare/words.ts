import { diffArrays } from "diff";
import { type Box, enclose } from "../../model/box.ts";
import { UNSPACED_SCRIPT } from "../../model/scripts.ts";
import { unwrap } from "../plain_text.ts";
import type { DocumentLine } from "./document_lines.ts";

export interface Token {
  text: string;
  line: DocumentLine;
  /** Its place among the words of the line, and its offset in the line's text. */
  index: number;
  offset: number;
  /** The rest of a word that is hyphenated, at the start of a later line. */
  rest?: Token;
}

/** Words that both documents have, or that one has in place of the other's. */
export interface WordRun {
  same: boolean;
  before: Token[];
  after: Token[];
}

const TOKEN = new RegExp(`${UNSPACED_SCRIPT.source}|(?:(?!${UNSPACED_SCRIPT.source})\\S)+`, "gu");

/** The four sides of each word's box. `glyphs` has a box for each UTF-16 unit. */
export function packWordBoxes(text: string, glyphs: readonly (Box | undefined)[]): Float32Array {
  return Float32Array.from([...text.matchAll(TOKEN)].flatMap(({ index, 0: word }) => {
    const { left, top, right, bottom } = enclose(
      glyphs.slice(index, index + word.length).filter((glyph) => glyph !== undefined),
    );
    return [left, top, right, bottom];
  }));
}

export function boxOf({ line: { boxes }, index }: Token): Box {
  const [left, top, right, bottom] = boxes.subarray(4 * index);
  return { left, top, right, bottom };
}

/** A word is the same word whether or not a line ends at a hyphen in it. */
export function tokensOf(lines: readonly DocumentLine[]): Token[] {
  const tokens: Token[] = [];
  for (const line of lines) {
    [...line.text.matchAll(TOKEN)].forEach(({ 0: text, index: offset }, index) => {
      const last = tokens.at(-1), token = { text, line, index, offset };
      if (index === 0 && last && /\p{L}-$/u.test(last.text)) {
        Object.assign(last, { text: last.text + text, rest: token });
      } else tokens.push(token);
    });
  }
  return tokens;
}

function sameWord(a: Token, b: Token): boolean {
  if (a.text === b.text) return true;
  const brokenAt = ({ text, rest }: Token): string => rest ? text.replace(/(?<=\p{L})-(?=\p{L})/gu, "") : text;
  return a.text.length !== b.text.length && !!(a.rest ?? b.rest) && brokenAt(a) === brokenAt(b);
}

/** Undefined past `mostEdits` differing words, since the cost grows with their square. */
export function diffWords(before: Token[], after: Token[], mostEdits: number): WordRun[] | undefined {
  if (before.length === 0 || after.length === 0) return [{ same: false, before, after }];
  const parts = diffArrays(before, after, { comparator: sameWord, maxEditLength: mostEdits });
  const runs: WordRun[] = [];
  let atA = 0, atB = 0;
  for (const { added, removed, count } of parts ?? []) {
    const same = !added && !removed;
    if (runs.at(-1)?.same !== same) runs.push({ same, before: [], after: [] });
    const run = runs.at(-1)!;
    if (!added) run.before = run.before.concat(before.slice(atA, atA += count));
    if (!removed) run.after = run.after.concat(after.slice(atB, atB += count));
  }
  return parts && runs;
}

/** As it reads, without the hyphen of a line's end. */
export function spelling({ text, rest }: Token): string {
  return rest
    ? unwrap([{ text: text.slice(0, -rest.text.length), wraps: true }, { text: rest.text, wraps: false }])
    : text;
}

export function followsSpace({ text, line, offset }: Token): boolean {
  return offset === 0 ? !UNSPACED_SCRIPT.test(text) : /\s/.test(line.text[offset - 1]);
}

export function textOfTokens(tokens: readonly Token[]): string {
  return tokens.map((token, i) => (i > 0 && followsSpace(token) ? " " : "") + spelling(token)).join("");
}
