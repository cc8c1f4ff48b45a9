/** Anything that the standard fonts lack, and the soft hyphen, which they would draw. */
export const BEYOND_WIN_ANSI = /[^\t\n\r -~\xa0-\xac\xae-\xffŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]/;

const BREAK = /[ \t](?![ \t!?:;»])|(?<=[a-zß-ÿ0-9])[-–](?=[a-zà-ÿ])|(?<=[^ ])—(?=[a-zà-ÿ])|(?<=[a-z])\/(?=[a-z]{3})/gi;

/** Where a line of plain Latin text may end: the part of UAX #14 that such text needs, at a fraction of the cost. */
export function latinBreaks(text: string): number[] {
  const breaks: number[] = [];
  BREAK.lastIndex = 0;
  while (BREAK.test(text)) breaks.push(BREAK.lastIndex);
  if (breaks.at(-1) !== text.length) breaks.push(text.length);
  return breaks;
}
