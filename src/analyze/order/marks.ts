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

function isMark({ glyph: { text } }: Placed): boolean {
  return (text >= "\u00a8" || text === "`") && (text in COMBINING || RIGHT_TO_LEFT_MARK.test(text));
}

/** The index of the letter that a mark stands over or under. */
function letterUnder(placed: readonly (Placed | undefined)[], at: number): number | undefined {
  const mark = placed[at]!, middle = (mark.left + mark.right) / 2;
  const slack = mark.glyph.text in COMBINING ? 0 : 0.2 * mark.size;
  const offCentre = (index: number): number => Math.abs((placed[index]!.left + placed[index]!.right) / 2 - middle);
  return NEIGHBOURS.map((step) => at + step).filter((index) => {
    const letter = placed[index];
    return letter && !isMark(letter) && /\p{L}/u.test(letter.glyph.text) && middle > letter.left - slack &&
      middle < letter.right + slack && Math.abs(letter.baseline - mark.baseline) < letter.size;
  }).sort((a, b) => offCentre(a) - offCentre(b))[0];
}

/** Joins accents and vowel signs that are drawn apart, before or after it, to their letter. */
export function attachMarks(placed: readonly Placed[]): readonly Placed[] {
  if (!placed.some(isMark)) return placed;
  const joined: (Placed | undefined)[] = [...placed];
  placed.forEach((mark, at) => {
    const index = isMark(mark) ? letterUnder(joined, at) : undefined;
    if (index === undefined) return;
    const letter = joined[index]!, { glyph } = letter, accent = COMBINING[mark.glyph.text];
    const text = accent ? (glyph.text.replace("ı", "i") + accent).normalize() : glyph.text + mark.glyph.text;
    const afterSpace = glyph.afterSpace || (index > at && mark.glyph.afterSpace);
    joined[index] = { ...letter, glyph: { ...glyph, ...enclose([glyph, mark.glyph]), text, afterSpace } };
    joined[at] = undefined;
  });
  return joined.filter((part) => part !== undefined);
}
