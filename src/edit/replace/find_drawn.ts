// Finds words among the glyphs of a page, so that each match knows the operations that show it.
import { RIGHT_TO_LEFT } from "../../model/scripts.ts";
import { apply, invert } from "../content/geometry.ts";
import type { Glyph } from "../trace/drawing.ts";
import { linesOf, type Separator, separatorsOf, SourcedText } from "../trace/glyph_text.ts";
import { fold } from "./word_pattern.ts";

/** Glyphs that can only be replaced together: a ligature, a letter and its accent. */
export interface Cluster {
  glyphs: Glyph[];
  text: string;
  before: Separator;
}

export interface DrawnMatch {
  clusters: Cluster[];
  /** What its first and last clusters spell beyond the words that were sought. */
  lead: string;
  trail: string;
}

/** /ActualText over more glyphs than this stands for words, not for a character. */
const LARGEST_CLUSTER = 4;
/** TeX draws these apart from their letter, and before it. */
const ACCENTS = new Map(
  [..."`´ˆ˜¯˘˙¨˚˝ˇ¸"].map((
    accent,
    at,
  ) => [accent, "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"[at]]),
);

/** From the origin of one glyph to that of another, in the first one's ems. */
function along(from: Glyph, to: Glyph): number {
  return apply(invert(from.matrix), to.matrix[4], to.matrix[5])[0];
}

function clustersOf(glyphs: readonly Glyph[]): Cluster[] {
  const separators = separatorsOf(glyphs), clusters: Cluster[] = [];
  for (let at = 0; at < glyphs.length; at += clusters.at(-1)!.glyphs.length) {
    const { span, facts: { text, advance } } = glyphs[at], next = glyphs[at + 1], before = separators[at];
    let count = 0;
    while (span?.actualText && count <= LARGEST_CLUSTER && glyphs[at + count]?.span === span) count++;
    if (count > 0 && count <= LARGEST_CLUSTER && glyphs[at - 1]?.span !== span) {
      clusters.push({ glyphs: glyphs.slice(at, at + count), text: span!.actualText!, before });
    } else if (ACCENTS.has(text) && next && Math.abs(along(glyphs[at], next)) < 0.7 * advance) {
      clusters.push({
        glyphs: [glyphs[at], next],
        text: next.facts.text.replace("ı", "i") + ACCENTS.get(text),
        before,
      });
    } else clusters.push({ glyphs: [glyphs[at]], text, before });
  }
  return clusters;
}

/** Each line from its right, but with numbers and Latin words from their left. */
function fromTheRight(glyphs: readonly Glyph[]): Glyph[] {
  const isLeftToRight = (glyph: Glyph | undefined): boolean => /^[\p{N}\p{sc=Latin}]+$/u.test(glyph?.facts.text ?? "");
  return linesOf(glyphs).flatMap((line) => {
    const runs: Glyph[][] = [];
    for (const glyph of line.toSorted((a, b) => along(line[0], b) - along(line[0], a))) {
      if (isLeftToRight(glyph) && isLeftToRight(runs.at(-1)?.[0])) runs.at(-1)!.unshift(glyph);
      else runs.push([glyph]);
    }
    return runs.flat();
  });
}

function spell(clusters: readonly Cluster[]): SourcedText<Cluster> {
  const text = new SourcedText<Cluster>();
  for (const cluster of clusters) text.append(cluster.before, fold(cluster.text), cluster);
  return text;
}

export function findDrawn(glyphs: readonly Glyph[], words: string, pattern: RegExp): DrawnMatch[] {
  const spelled = spell(clustersOf(RIGHT_TO_LEFT.test(words) ? fromTheRight(glyphs) : glyphs));
  const matches: DrawnMatch[] = [];
  for (const { index: start, 0: match } of spelled.text.matchAll(pattern)) {
    const end = start + match.length, clusters = spelled.sourcesOf(start, end);
    // Two matches cannot share a ligature.
    if (matches.at(-1)?.clusters.at(-1) === clusters[0]) continue;
    let [from, to] = [start, end];
    while (from > 0 && spelled.sourcesOf(from - 1, from)[0] === clusters[0]) from--;
    while (spelled.sourcesOf(to, to + 1)[0] === clusters.at(-1)) to++;
    matches.push({ clusters, lead: spelled.text.slice(from, start), trail: spelled.text.slice(end, to) });
  }
  return matches;
}
