import type { LayoutBlock, Line } from "../model/page_layout.ts";
import { UNSPACED_SCRIPT } from "../model/scripts.ts";
import { isCompound } from "./compounds.ts";

/** A hyphen between letters at the end of a line, with the words on either side and the space after them. */
const BROKEN_WORD = /(?<!\S)(\S{0,60}\p{L})[-‐]\n(\p{L}\S*)( ?)/gu;
/** After "pre-" these show that the hyphen stands for a word that comes later. */
const CONJUNCTION = /^(?:and|or|und|oder|bzw\.)$/;

/** Addresses, ranges and codes break after their punctuation, where there is no space. */
const BREAK_WITHIN_WORD = /\S[/@—]\n|\d[-–]\n|\S[-–]\n\d/;

/** Whether the hyphen would be there even if the word were not broken. */
function isOwnHyphen(head: string, tail: string): boolean {
  const capitals = /\p{Lu}{2}$/u.test(head) && /^\p{Lu}{2}/u.test(tail);
  return (!/^\p{Ll}/u.test(tail) && !capitals) || /[@/]/.test(head + tail) || /^\p{L}$/u.test(head) ||
    isCompound(head, tail);
}

function mend(whole: string, head: string, tail: string, space: string): string {
  if (CONJUNCTION.test(tail) && space && head.length > 3) return whole;
  return `${head}${isOwnHyphen(head, tail) ? "-" : ""}${tail}${space && "\n"}`;
}

/** Moves the rest of each hyphenated word up to its start. */
function joinHyphenated(text: string): string {
  return /[-‐]\n/.test(text) ? text.replace(BROKEN_WORD, mend) : text;
}

/** A line as it reads when the next one follows on. */
function runOn({ text, wraps }: Pick<Line, "text" | "wraps">, next: string, hardBreak: string): string {
  const word = text.slice(text.lastIndexOf(" ") + 1), junction = `${word}\n${next}`;
  const mended = joinHyphenated(junction);
  if (mended !== junction) return mended.startsWith(word) ? text : text.slice(0, -1);
  if (!wraps) return text + hardBreak;
  const unspaced = UNSPACED_SCRIPT.test(text.slice(-1) + next.slice(0, 1));
  return unspaced || BREAK_WITHIN_WORD.test(junction) ? text : `${text} `;
}

/** Lines as running text. Where a line ends of its own accord, `hardBreak` stands. */
export function unwrap(lines: readonly Pick<Line, "text" | "wraps">[], hardBreak = "\n"): string {
  return lines.map((line, i) => i + 1 < lines.length ? runOn(line, lines[i + 1].text, hardBreak) : line.text).join("");
}

/** The lines of a block; a table row is one line, with tabs between its cells. */
export function linesOf(block: LayoutBlock): string[] {
  if (block.kind === "text") return block.lines.map((line) => line.text);
  return block.rows.map((row) => row.map((cell) => unwrap(cell, " ")).join("\t").trimEnd());
}

export function plainText(blocks: readonly LayoutBlock[]): string {
  return blocks.map((block) => joinHyphenated(linesOf(block).join("\n"))).join("\n\n");
}
