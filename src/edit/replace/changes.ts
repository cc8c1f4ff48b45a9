import { UNSPACED_SCRIPT } from "../../model/scripts.ts";
import type { Glyph } from "../trace/drawing.ts";
import type { Cluster, DrawnMatch } from "./find_drawn.ts";
import { fold } from "./word_pattern.ts";

/** Glyphs on one line, and the text that takes their place. */
export interface Change {
  glyphs: Glyph[];
  text: string;
}

function isBlank({ text }: Cluster): boolean {
  return !text.trim();
}

/** The clusters of each word, line by line. A space stays with the word before it. */
function wordsByLine(clusters: readonly Cluster[]): Cluster[][][] {
  const lines: Cluster[][][] = [];
  clusters.forEach((cluster, at) => {
    if (at === 0 || /[\n\t]/.test(cluster.before)) lines.push([[]]);
    else if (!isBlank(cluster) && (cluster.before || isBlank(clusters[at - 1]))) lines.at(-1)!.push([]);
    lines.at(-1)!.at(-1)!.push(cluster);
  });
  return lines.filter((line) => !line.flat().every(isBlank));
}

/** Shares the new words out among the lines as the old ones were. */
function shareOut(text: string, lengths: number[]): string[] {
  const pieces =
    text.match(new RegExp(`${UNSPACED_SCRIPT.source}\\s*|(?:(?!${UNSPACED_SCRIPT.source})\\S)+\\s*`, "gu")) ?? [];
  const scale = lengths.reduce((sum, length) => sum + length) / text.length, shares = lengths.map(() => "");
  let [line, reached, lineEnd] = [0, 0, lengths[0]];
  for (const piece of pieces) {
    while (line + 1 < lengths.length && (reached + piece.length / 2) * scale > lineEnd) lineEnd += lengths[++line];
    shares[line] += piece;
    reached += piece.length;
  }
  return shares.map((share) => share.trim());
}

/** Words that stay the same at either end keep their glyphs, and so their font and kerning. */
function changeOf(words: Cluster[][], text: string): Change[] {
  const wanted = text.split(" ");
  const stays = (end: 0 | -1): boolean =>
    fold(words.at(end)!.map(({ text }) => text).join("").trim()) === fold(wanted.at(end)!);
  for (const end of [0, -1] as const) {
    while (words.length > 1 && wanted.length > 1 && stays(end)) for (const list of [words, wanted]) list.splice(end, 1);
  }
  const clusters = words.flat();
  const inked = clusters.slice(
    clusters.findIndex((each) => !isBlank(each)),
    clusters.findLastIndex((each) => !isBlank(each)) + 1,
  );
  return [{ glyphs: inked.flatMap(({ glyphs }) => glyphs), text: wanted.join(" ") }].filter(({ glyphs }) =>
    glyphs.length > 0
  );
}

export function changesOf({ clusters, lead, trail }: DrawnMatch, replacement: string): Change[] {
  const lines = wordsByLine(clusters), text = (lead + replacement + trail).normalize();
  const shares = lines.length > 1 ? shareOut(text, lines.map((line) => line.flat().length)) : [text];
  return lines.flatMap((words, at) => changeOf(words, shares[at]));
}
