import type { TextRange } from "../folded_text.ts";

// The text is folded: lower case, with accents as marks of their own. RFC 5321 bounds the lengths.
const LOCAL_END = /[a-z0-9_%+][a-z0-9._%+'\u0300-\u036f-]{0,63}$/;
const DOMAIN_START = /^[a-z0-9.\u0300-\u036f-]{1,255}/;
const DOMAIN = /^(?:[a-z0-9][a-z0-9\u0300-\u036f-]*\.)+(?:xn--[a-z0-9-]+|[a-z]{2,24})(?![a-z0-9])/;
const USUAL_ENDING = /(?:^|\.)(?:com|org|net|edu|gov|mil|int|info|biz|dev|app|example|test|[a-z]{2})\.?$/;
const INTRODUCTION = /(?:[:<(]|\b(?:at|to|mail|email|contact|address|is|or|cc)) ?$/;
const REACH = 256;
const MOST_LINES = 4;

/** Whether the word that ends a line is the start of the address on the next. */
function startsAddress(word: string, before: string, rest: string): boolean {
  if (rest === "" || rest.startsWith(".") || /[_+-]$/.test(word)) return true;
  if (/@\n?$/.test(before) || USUAL_ENDING.test(word) && word.slice(0, -1).includes(".")) return false;
  const alone = /(?:^|[\n\t])$/.test(before), compound = /[a-z][._][a-z]/.test(word);
  return word.endsWith(".")
    ? /[a-z]/.test(word) && (compound || /\t$/.test(before) || INTRODUCTION.test(before))
    : compound && (alone || INTRODUCTION.test(before));
}

function localStart(text: string, at: number): number {
  let start = at;
  for (let lines = 0, end = at; lines < MOST_LINES; lines++) {
    const before = text.slice(Math.max(0, end - REACH), end);
    const word = LOCAL_END.exec(before)?.[0] ?? "";
    if (lines > 0 && !(word && startsAddress(word, before.slice(0, -word.length), text.slice(start, at)))) break;
    start = end - word.length;
    const lineEnd = /\n+\.?$/.exec(text.slice(Math.max(0, start - 3), start));
    if (!lineEnd) break;
    if (lineEnd[0].endsWith(".")) start--;
    end -= word.length + lineEnd[0].length;
  }
  return start;
}

/** Whether the word that starts a line is the rest of the domain on the line before. */
function continuesDomain(domain: string, word: string, capitalised: boolean): boolean {
  if (domain === "" || domain.endsWith("-") || /^\.[a-z]/.test(word)) return true;
  if (!DOMAIN.test(domain)) return !(capitalised && domain.endsWith(".") && !USUAL_ENDING.test(word));
  if (capitalised) return false;
  if (domain.endsWith(".")) {
    return USUAL_ENDING.test(word) && !/\.(?:com|org|net|edu|gov)\.$/.test(domain) ||
      /^(?:au|uk|br|cn|tw|sg|mx)\.?$/.test(word);
  }
  if (/^(?:com|org|net|edu|gov)\.?$/.test(domain.split(".").at(-1) + word)) return true;
  return !USUAL_ENDING.test(domain) && word.includes(".") && USUAL_ENDING.test(word);
}

function domainEnd(text: string, from: number, isCapital: (at: number) => boolean): number | undefined {
  let domain = "", found: number | undefined;
  for (let lines = 0, start = from; lines < MOST_LINES; lines++) {
    const word = DOMAIN_START.exec(text.slice(start, start + REACH))?.[0] ?? "", end = start + word.length;
    if (lines > 0 && !(word && text[end] !== "@" && continuesDomain(domain, word, isCapital(start)))) break;
    const length = DOMAIN.exec(domain + word)?.[0].length ?? 0;
    if (length > domain.length) found = start + length - domain.length;
    domain += word;
    if (text[end] !== "\n") break;
    start = end + (text[end + 1] === "\n" ? 2 : 1);
  }
  return found;
}

/** Works outwards from each @, and over a line end where the pieces make sense only together. */
export function findEmails(text: string, isCapital: (at: number) => boolean): TextRange[] {
  return [...text.matchAll(/@/g)].flatMap(({ index }) => {
    const end = domainEnd(text, index + 1, isCapital), start = end ? localStart(text, index) : index;
    return end && start < index ? [{ start, end }] : [];
  });
}
