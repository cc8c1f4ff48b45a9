import type { LayoutBlock, Line } from "../model/page_layout.ts";
import { UNSPACED_SCRIPT } from "../model/scripts.ts";

/** A hyphen between letters at the end of a line, with the words on either side and the space after them. */
const BROKEN_WORD = /(?<!\S)(\S{0,60}\p{L})[-‐]\n(\p{L}\S*)( ?)/gu;
/** After "pre-" these show that the hyphen stands for a word that comes later. */
const CONJUNCTION = /^(?:and|or|und|oder|bzw\.)$/;

/** Whether the hyphen would be there even if the word were not broken. */
function isOwnHyphen(head: string, tail: string): boolean {
  const capitals = /\p{Lu}{2}$/u.test(head) && /^\p{Lu}{2}/u.test(tail);
  return (!/^\p{Ll}/u.test(tail) && !capitals) || /[@/]/.test(head + tail) || /^\p{L}$/u.test(head);
}

function mend(whole: string, head: string, tail: string, space: string): string {
  if (CONJUNCTION.test(tail) && space && head.length > 3) return whole;
  return `${head}${isOwnHyphen(head, tail) ? "-" : ""}${tail}${space && "\n"}`;
}

/** Moves the rest of each hyphenated word up to its start. */
export function joinHyphenated(text: string): string {
  return /[-‐]\n/.test(text) ? text.replace(BROKEN_WORD, mend) : text;
}

/** Lines as running text. Where a line ends of its own accord, `hardBreak` stands. */
export function unwrap(lines: readonly Pick<Line, "text" | "wraps">[], hardBreak = "\n"): string {
  const parts: string[] = [];
  lines.forEach(({ text, wraps }, i) => {
    const next = lines[i + 1]?.text;
    if (next === undefined) return void parts.push(text);
    const [head, tail] = [text.slice(text.lastIndexOf(" ") + 1), next.split(" ", 2)];
    const ending = `${head}\n${tail.join(" ")}`, mended = joinHyphenated(ending);
    if (mended !== ending) parts.push(mended.startsWith(head) ? text : text.slice(0, -1));
    else if (!wraps) parts.push(text, hardBreak);
    else {
      const unspaced = UNSPACED_SCRIPT.test(text.at(-1)!) || UNSPACED_SCRIPT.test(next[0]);
      parts.push(
        text,
        unspaced || /[\p{N}\p{L}][/@—]$|\p{N}[-–]$/u.test(text) || /-\n\p{N}/u.test(ending) && head !== "-" ? "" : " ",
      );
    }
  });
  return parts.join("");
}

/** The lines of a block; a table row is one line, with tabs between its cells. */
export function linesOf(block: LayoutBlock): string[] {
  if (block.kind === "text") return block.lines.map((line) => line.text);
  return block.rows.map((row) => row.map((cell) => unwrap(cell, " ")).join("\t").trimEnd());
}

export function plainText(blocks: readonly LayoutBlock[]): string {
  return blocks.map((block) => joinHyphenated(linesOf(block).join("\n"))).join("\n\n");
}
