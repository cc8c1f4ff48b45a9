import { countrySpecs, validateIBAN, ValidationErrorsIBAN } from "ibantools";
import type { TextRange } from "../folded_text.ts";
import type { Scan } from "./labels.ts";

const START = /(?<=^|[^a-z\d]|iban)([a-z]{2})( ?)\d\d/g;
const CHARACTER = /(?:[ .\t-]|-?\n{1,2}| {2})?([a-z\d])/y;
/** An IBAN's groups, whatever its length and checksum, and with some of them masked. */
const GROUPS =
  /[a-z]{2}\d\d[ \n-][a-z\d*•]{4}(?:[ \n-](?=[a-z]{0,3}[\d*•]|xxxx)[a-z\d*•]{4}(?![a-z\d])){2,7}(?:[ -]\d{1,3}\b)?/y;

/** Where the `length` characters from `start` end, and what they are. */
function spelling(text: string, start: number, length: number): { end: number; iban: string } | undefined {
  let iban = "";
  for (CHARACTER.lastIndex = start; iban.length < length;) {
    const found = CHARACTER.exec(text);
    if (!found) return undefined;
    iban += found[1];
  }
  const end = CHARACTER.lastIndex;
  return /\d/.test(text.charAt(end)) ? undefined : { end, iban: iban.toUpperCase() };
}

/** ISO 13616's checksum decides; the account's own check digits, which some countries add, do not. */
function isIban(iban: string): boolean {
  return validateIBAN(iban).errorCodes.every((code) => code === ValidationErrorsIBAN.WrongAccountBankBranchChecksum);
}

/** The IBANs, and what is written as one but is not `valid`: no other number is sought inside either. */
export function findIbans({ text, source }: Scan): (TextRange & { valid: boolean })[] {
  return [...text.matchAll(START)].flatMap(({ index: start, 1: country, 2: space }) => {
    const length = countrySpecs[country.toUpperCase()]?.chars;
    // "at 12" and "no 93" are words, unless they are in capitals.
    if (!length || (space && /\p{Ll}/u.test(source(start, start + 2)))) return [];
    const whole = spelling(text, start, length);
    if (whole && isIban(whole.iban)) return { start, end: whole.end, valid: true };
    GROUPS.lastIndex = start;
    return GROUPS.test(text) ? { start, end: GROUPS.lastIndex, valid: false } : [];
  });
}
