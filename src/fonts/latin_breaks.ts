const WIN_ANSI = "\\t\\n\\r -~\\xa0-\\xffŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™";
/** What steers lines and is never drawn: the zero-width space, bidi controls, and the place of an inline box. */
const CONTROLS = "\\u200b\\u200e\\u200f\\u202a-\\u202e\\u2066-\\u2069\\ufffc";

/** Anything that needs more than the standard fonts. */
export const BEYOND_WIN_ANSI = new RegExp(`[^${WIN_ANSI}${CONTROLS}]`);

const BREAK = new RegExp(
  [
    /[ \t](?![ \t!?:;»])/,
    /(?<=[a-zß-ÿ0-9])[-–](?=[a-zà-ÿ])|(?<=[^ ])—(?=[a-zà-ÿ])|(?<=[a-z])\/(?=[a-z]{3})/,
    /[\xad\u200b](?![ \t])|\ufffc(?![ \t,.!?:;)\]}»’”])|[^([{«‘“](?=\ufffc)/,
  ].map(({ source }) => source).join("|"),
  "gi",
);

/** Without these, `BREAK` matches just the last of each run of spaces. */
const MORE_THAN_SPACES = /[\t!?:;»\-–—/\xad\u200b\ufffc]/;

/** Where a line of plain Latin text may end: the part of UAX #14 that such text needs, at a fraction of the cost. */
export function latinBreaks(text: string): number[] {
  const breaks: number[] = [];
  if (MORE_THAN_SPACES.test(text)) {
    BREAK.lastIndex = 0;
    while (BREAK.test(text)) breaks.push(BREAK.lastIndex);
  } else {
    for (let at = text.indexOf(" ") + 1; at > 0; at = text.indexOf(" ", at) + 1) {
      if (text[at] !== " ") breaks.push(at);
    }
  }
  if (breaks.at(-1) !== text.length) breaks.push(text.length);
  return breaks;
}
