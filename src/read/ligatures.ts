import { lazy } from "../base/lazy.ts";
import { RIGHT_TO_LEFT } from "../model/scripts.ts";

const [FIRST_FORM, LAST_FORM] = [0xfb1d, 0xfefc];

const spelledForms = lazy(() =>
  new Set(
    Array.from({ length: LAST_FORM - FIRST_FORM + 1 }, (_, i) => String.fromCharCode(FIRST_FORM + i).normalize("NFKC")),
  )
);

/**
 * PDFium reverses the letters of a right-to-left ligature that the font spells out, but not those of a
 * presentation form that it spells out itself, and does not say which it met.
 */
export function inLogicalOrder(letters: string): string {
  // Amid right-to-left text it reverses the two halves of an emoji too.
  if (!letters.isWellFormed()) return letters.split("").reverse().join("").toWellFormed();
  if (!RIGHT_TO_LEFT.test(letters)) return letters;
  const reversed = [...letters].reverse().join("");
  const isForm = (text: string): boolean => spelledForms().has(text.normalize("NFKC")) && !/^\p{M}/u.test(text);
  return isForm(letters) && !isForm(reversed) ? letters : reversed;
}
