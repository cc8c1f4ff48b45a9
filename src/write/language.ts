import { eachItem, type Page } from "../model/frame.ts";

const SAMPLED_PAGES = 3;
/** A script that as good as names its language, and how many Latin letters one of its characters is worth. */
const SCRIPTS: [language: string, letters: RegExp, weight: number][] = [
  ["en", /\p{sc=Latin}/gu, 1],
  ["ja", /[\p{sc=Hiragana}\p{sc=Katakana}]/gu, 20],
  ["zh", /\p{sc=Han}/gu, 3],
  ["ko", /\p{sc=Hangul}/gu, 3],
  ["ar", /\p{sc=Arabic}/gu, 1],
  ["he", /\p{sc=Hebrew}/gu, 1],
  ["hi", /\p{sc=Devanagari}/gu, 1],
  ["th", /\p{sc=Thai}/gu, 1],
  ["el", /\p{sc=Greek}/gu, 1],
  ["ru", /\p{sc=Cyrillic}/gu, 1],
];

/** The likeliest language of a document that names none, going by its script. */
export function guessLanguage(pages: Page[]): string {
  let text = "";
  for (const { items } of pages.slice(0, SAMPLED_PAGES)) {
    eachItem(items, (item) => text += item.kind === "text" ? item.text : "");
  }
  const scores = SCRIPTS.map(([, letters, weight]) => weight * (text.length - text.replace(letters, "").length));
  return SCRIPTS[scores.indexOf(Math.max(...scores))][0];
}
