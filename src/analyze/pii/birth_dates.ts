import type { TextRange } from "../folded_text.ts";
import { isLabelled, type Scan } from "./labels.ts";

/** How the months begin in English, German, French, Spanish, Italian, Portuguese and Dutch. */
const MONTH_STARTS =
  "jan|jän|ene|gen|feb|fév|fev|mar|mär|mae|maa|mrt|mrz|apr|avr|abr|may|mai|mag|mei|jun|jui|giu|jul|" +
  "lug|aug|aoû|aou|ago|sep|set|oct|okt|ott|out|nov|dec|déc|dez|dic";
const NAMED = `(?:${MONTH_STARTS})[a-z\\u0300-\\u036f]{0,8}`;
/** Passports name the month in two languages. */
const MONTH = `${NAMED}(?: ?/ ?${NAMED})?`;
const NUMBER = "(?:3[01]|[12]\\d|0?[1-9])";
const DAY = `${NUMBER}(?:st|nd|rd|th|er|o)?`;
const FULL_YEAR = "(?:1[89]|20)\\d\\d";
const YEAR = `(?:${FULL_YEAR}|'?\\d\\d)`;
const GAP = "[\\n ./,-]{0,3}(?:(?:of|del?)[ \\n])?";
const MARK = "(?: ?[./-][ \\n]?| )";

const FORMS = [
  `${FULL_YEAR}${MARK}${NUMBER}${MARK}${NUMBER}`,
  `${NUMBER}${MARK}${NUMBER}${MARK}${YEAR}`,
  `${DAY}${GAP}${MONTH}${GAP}${YEAR}`,
  `${MONTH}${GAP}${DAY}(?!\\d)${GAP}${YEAR}`,
  `${FULL_YEAR}${GAP}${MONTH}${GAP}${DAY}`,
  `${FULL_YEAR}[01]\\d[0-3]\\d|[0-3]\\d[0-3]\\d${FULL_YEAR}`,
  // Japanese counts years from an era too, which a letter may stand for.
  `(?:(?:明治|大正|昭和|平成|令和|民國)\\s?)?(?:\\d{1,4}|元)\\s?(?:年|년)(?:\\([^()]{1,8}\\))?\\s?${NUMBER}\\s?(?:月|월)` +
  `\\s?${NUMBER}\\s?(?:日|일)`,
  `[mtshr]\\d\\d?[./]${NUMBER}[./]${NUMBER}`,
];
const DATE = new RegExp(`(?<![a-z\\d]|\\d[./-])(?:${FORMS.join("|")})(?!\\d)`.normalize("NFKD"), "g");
/** In Japanese and Korean the label may follow. */
const BORN = new RegExp("^ ?(?:生まれ|生(?![\\p{sc=Han}])|생(?![\\p{sc=Hangul}]))".normalize("NFKD"), "u");

export function findBirthDates({ text, leadAt }: Scan): TextRange[] {
  return [...text.matchAll(DATE)].flatMap(({ index: start, 0: date }) => {
    const end = start + date.length;
    return isLabelled(leadAt(start), "birth") || BORN.test(text.slice(end, end + 6)) ? { start, end } : [];
  });
}
