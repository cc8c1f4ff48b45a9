import type { TextRange } from "../folded_text.ts";
import { splitWhere } from "../split_where.ts";
import { isLabelled, type Scan } from "./labels.ts";

const NUMBER = new RegExp(
  `(?<![a-z\\d])(?:${
    [
      "\\d{3} \\d{3} \\d{3}|\\d\\d ?\\d\\d \\d{6}|\\d\\d \\d{7}|\\d\\d [a-z]{2} \\d{5}",
      "(?!n[or]|i[ds]|at|on)[a-z]{1,2}[ -]\\d{6,8}",
      "(?=[a-z]{0,8}\\d)[a-z\\d]{6,10}",
    ].join("|")
  })(?![a-z\\d]|[.,]\\d)`,
  "g",
);

/** ICAO 9303: the dates of birth and expiry, each with its check digit, and the sex between them. */
const DATES = /[\d<]{6}\d[mfx<]\d{7}/;
/** OCR reads two fillers as a guillemet. */
const WORD = /[a-z\d<«]+/g;
/** The shortest zone, an identity card's, has 30 characters a line. */
const SHORTEST_LINE = 28;

/** Check digits are not asked for: a zone that OCR misread names its holder all the same. */
function findZones({ text, source }: Scan): TextRange[] {
  if (!/<<|«/.test(text) && !DATES.test(text)) return [];
  const words = [...text.matchAll(WORD).filter(([word]) => /[<«]/.test(word) || DATES.test(word))]
    .map(({ index, 0: word }) => ({ start: index, end: index + word.length }))
    .filter(({ start, end }) => !/\p{Ll}/u.test(source(start, end)));
  return splitWhere(words, (before, word) => !/^\s{1,2}$/.test(text.slice(before.end, word.start)))
    .map((group) => ({ start: group[0].start, end: group.at(-1)!.end }))
    .filter(({ start, end }) => {
      const zone = text.slice(start, end).replaceAll("«", "<<").replace(/\s/g, "");
      return zone.length >= SHORTEST_LINE && (DATES.test(zone) || /[a-z]<<[a-z]/.test(zone) && zone.includes("<<<"));
    });
}

export function findPassports(scan: Scan): TextRange[] {
  const numbers = scan.text.matchAll(NUMBER).filter(({ index }) => isLabelled(scan.leadAt(index), "passport"));
  return [...findZones(scan), ...numbers.map(({ index, 0: number }) => ({ start: index, end: index + number.length }))];
}
