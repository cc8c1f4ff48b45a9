import type { Passage } from "./compare_lines.ts";
import type { DocumentLine } from "./document_lines.ts";

interface Hunk {
  /** How many lines of each document come before it. */
  skipped: [number, number];
  page: number;
  lines: string[];
}

function marked(sign: string, lines: DocumentLine[]): string[] {
  return lines.map(({ text }) => sign + text);
}

function format({ skipped, page, lines }: Hunk): string[] {
  const range = (side: 0 | 1): string => {
    const count = lines.filter((line) => line[0] !== "+-"[side]).length;
    return `${skipped[side] + (count > 0 ? 1 : 0)},${count}`;
  };
  return [`@@ -${range(0)} +${range(1)} @@ page ${page}`, ...lines];
}

/** The hunks of `diff -u`, each with the page on which it starts to differ. */
export function unifiedDiff(passages: readonly Passage[], context: number): string[] {
  const hunks: Hunk[] = [];
  let same: DocumentLine[] = [], seenA = 0, seenB = 0;
  const closeLast = (): void => marked(" ", same.slice(0, context)).forEach((line) => hunks.at(-1)?.lines.push(line));
  for (const { before, after, changes } of passages) {
    if (changes.length === 0) after.forEach((line) => same.push(line));
    else {
      if (hunks.length === 0 || same.length > 2 * context) {
        closeLast();
        same = same.slice(Math.max(0, same.length - context));
        const page = (changes[0].after ?? changes[0].before)!.pageIndex + 1;
        hunks.push({ skipped: [Math.max(0, seenA - same.length), seenB - same.length], page, lines: [] });
      }
      for (const line of [...marked(" ", same), ...marked("-", before), ...marked("+", after)]) {
        hunks.at(-1)!.lines.push(line);
      }
      same = [];
    }
    seenA += before.length;
    seenB += after.length;
  }
  closeLast();
  return hunks.flatMap(format);
}
