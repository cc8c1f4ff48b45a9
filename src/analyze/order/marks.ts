import { enclose } from "../../model/box.ts";
import { RIGHT_TO_LEFT_MARK } from "../../model/scripts.ts";
import type { Placed } from "./directions.ts";

/** TeX and others draw an accent as a spacing character over its letter. */
const COMBINING: Record<string, string> = {
  "`": "\u0300",
  "´": "\u0301",
  "ˆ": "\u0302",
  "˜": "\u0303",
  "¯": "\u0304",
  "˘": "\u0306",
  "˙": "\u0307",
  "¨": "\u0308",
  "˚": "\u030a",
  "˝": "\u030b",
  "ˇ": "\u030c",
  "¸": "\u0327",
  "˛": "\u0328",
};

/** Where a mark's letter may be in the order of drawing, likeliest first. */
const NEIGHBOURS = [-1, 1, -2, 2, -3, 3];

/** On a page, for accents whose letter is none of those. */
const MOST_SEARCHES = 200;

function isMarkText(text: string): boolean {
  return (text >= "\u00a8" || text === "`") &&
    (text in COMBINING || (text >= "\u0591" && RIGHT_TO_LEFT_MARK.test(text)));
}

function isMark({ glyph }: Placed): boolean {
  return isMarkText(glyph.text);
}

/** An accent that is as wide as its letter has the same box, and so comes as one glyph with it. */
function composed(each: Placed): Placed {
  const { glyph } = each, accent = glyph.text.length === 2 && COMBINING[glyph.text[0]];
  if (!accent || !/\p{L}/u.test(glyph.text[1])) return each;
  return { ...each, glyph: { ...glyph, text: (glyph.text[1].replace("ı", "i") + accent).normalize() } };
}

/** The index of the letter that a mark stands over or under, within `reach` ems of its baseline. */
function letterUnder(
  placed: readonly (Placed | undefined)[],
  at: number,
  among: number[],
  reach: number,
): number | undefined {
  const mark = placed[at]!, middle = (mark.left + mark.right) / 2;
  const slack = mark.glyph.text in COMBINING ? 0 : 0.2 * mark.size;
  // Over a tall italic letter, an accent is raised and moved to the right.
  const lean = (letter: Placed): number => mark.baseline < letter.baseline - 0.1 * mark.size ? 0.15 * mark.size : 0;
  const offCentre = (index: number): number => Math.abs((placed[index]!.left + placed[index]!.right) / 2 - middle);
  return among.filter((index) => {
    const letter = placed[index];
    return letter && Math.abs(letter.baseline - mark.baseline) < reach * letter.size && middle > letter.left - slack &&
      middle < letter.right + Math.max(slack, lean(letter)) && !isMark(letter) && /\p{L}/u.test(letter.glyph.text);
  }).sort((a, b) => offCentre(a) - offCentre(b))[0];
}

/** Joins accents and vowel signs that are drawn apart, before or after it, to their letter. */
export function attachMarks(placed: readonly Placed[]): readonly Placed[] {
  if (!placed.some(({ glyph }) => isMarkText(glyph.text[0]))) return placed;
  const joined: (Placed | undefined)[] = placed.map(composed);
  let searches = 0;
  placed.forEach((mark, at) => {
    if (!isMark(mark)) return;
    // PDFium lists an accent that is raised for a capital after the whole line.
    const index = letterUnder(joined, at, NEIGHBOURS.map((step) => at + step), 1) ??
      (mark.glyph.text in COMBINING && searches++ < MOST_SEARCHES
        ? letterUnder(joined, at, [...placed.keys()], 0.5)
        : undefined);
    if (index === undefined) return;
    const letter = joined[index]!, { glyph } = letter, accent = COMBINING[mark.glyph.text];
    const text = accent ? (glyph.text.replace("ı", "i") + accent).normalize() : glyph.text + mark.glyph.text;
    const afterSpace = glyph.afterSpace || (index === at + 1 && mark.glyph.afterSpace);
    joined[index] = { ...letter, glyph: { ...glyph, ...enclose([glyph, mark.glyph]), text, afterSpace } };
    joined[at] = undefined;
  });
  return joined.filter((part) => part !== undefined);
}
