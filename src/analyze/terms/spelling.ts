import { foldCharacter, type FoldedText, foldText } from "../folded_text.ts";

/** Accents that take room of their own. TeX draws one and then steps back for its letter. */
export const LOOSE_ACCENT = /[´¨ˆ˜¯˘˙˚˝ˇ¸˛΄]/;
/** Hebrew and Arabic are written with or without these. */
export const VOWEL_SIGN = /(?=\p{Mn})[\u0591-\u06ed]/u;
const VOWEL_SIGNS = new RegExp(VOWEL_SIGN, "gu");

export const [DIAERESIS, RING] = ["\u0308", "\u030a"];
const STROKE = "\u0335";

/** Letters that Unicode does not take apart, though people without them on their keyboard do. */
const TAKEN_APART: Record<string, string> = {
  ø: `o${DIAERESIS}`,
  ł: `l${STROKE}`,
  đ: `d${STROKE}`,
  ð: `d${STROKE}`,
  ħ: `h${STROKE}`,
  æ: "ae",
  œ: "oe",
  þ: "th",
};

function foldLetter(char: string): string {
  if (LOOSE_ACCENT.test(char)) return "`";
  return foldCharacter(char).replace(VOWEL_SIGNS, "").replace(/[øłđðħæœþ]/g, (letter) => TAKEN_APART[letter]);
}

/** As `foldText`, with every accent a combining mark after its letter, and every loose one a "`". */
export function foldSpelling(source: string): FoldedText {
  return foldText(source, foldLetter);
}

/** The bare letters and digits. */
export function skeletonOf(text: string): string {
  if (/^[a-z\d]*$/i.test(text)) return text.toLowerCase();
  return foldSpelling(text).text.replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]/gu, "");
}
