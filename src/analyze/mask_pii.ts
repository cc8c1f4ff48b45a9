import type { LayoutBlock, Line } from "../model/page_layout.ts";
import type { PiiMatch } from "./find_pii.ts";

/** The blocks with a label in place of each match, whose offsets are those of `textOfBlocks`. */
export function maskPii(blocks: readonly LayoutBlock[], text: string, matches: readonly PiiMatch[]): LayoutBlock[] {
  let offset = 0, next = 0;

  function maskLine(line: Line): Line[] {
    const start = text.indexOf(line.text, offset), end = offset = start + line.text.length;
    let masked = "", from = start;
    for (; next < matches.length && matches[next].start < end; next++) {
      const match = matches[next];
      if (match.start >= start) masked += `${text.slice(from, match.start)}[${match.type.toUpperCase()}]`;
      from = Math.min(match.end, end);
      if (match.end > end) break;
    }
    masked = (masked + text.slice(from, end)).trim();
    return masked ? [{ ...line, text: masked }] : [];
  }

  return blocks.map((block) =>
    block.kind === "text"
      ? { ...block, lines: block.lines.flatMap(maskLine) }
      : { ...block, rows: block.rows.map((row) => row.map((cell) => cell.flatMap(maskLine))) }
  );
}
