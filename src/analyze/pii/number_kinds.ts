import { isPossiblePhoneNumber } from "libphonenumber-js";
import type { PiiType } from "../../model/pii_types.ts";

/** A number on one line, with the folded text that leads up to it. */
export interface Candidate {
  written: string;
  before: string;
  /** Whether more digits stand a space away, so that it may be a slice of a row of figures. */
  crowded: boolean;
}

function label(words: string): RegExp {
  const folded = words.normalize("NFKD");
  return new RegExp(`(?:${folded})(?:[ .:#)-]|number|num|no|nr|id|is|at|on|us|me|番号|は|\\n){0,8}$`);
}

const PHONE_LABEL = label(
  "\\b(?:tel|(?:tele|cell)?phone|telefon|tél|téléphone|fax|mobile?|cell|call)|電話|携帯|电话|手机|전화|☎",
);
const SSN_LABEL = label("\\b(?:ssn|social security)");
const OTHER_LABEL = label(
  "\\b(?:order|invoice|ref|reference|isbn|sku|part|serial|tracking|po|ticket|case|item|imei|ean|receipt)|注文|請求書?|伝票|型番|追跡",
);

const DATE =
  /^(?:\d{1,2}([./-])\d{1,2}\1(?:19|20)\d\d|(?:19|20)\d\d([./-])\d{1,2}\2\d{1,2})(?!\d)|^\d\d([./])\d\d\3\d\d(?: |$)/;
const CARD_GROUPS = /^(?:\d{13,19}|\d{4}([ -])\d{4}\1\d{4}\1(?:\d{4}(?:\1\d{3})?|\d{1,3})|\d{4}([ -])\d{6}\2\d{4,5})$/;
/** The issuer ranges of the card networks, each with its lengths. */
const CARD_NUMBER =
  /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[0-8]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12,14}|(?:35|6\d|8[12])\d{14,17})$/;
/** The Social Security Administration issues no area 000, 666 or 900 and up, no group 00 and no serial 0000. */
const SSN = /^(?!000|666|9)\d{3}([ -]?)(?!00)\d\d\1(?!0000)\d{4}$/;
const NORTH_AMERICAN =
  /^(?:1[ .-]?)?(?:\(\d{3}\)[ -]?\d{3}[ .-]?|\d{3}-\d{3}-|[2-9]\d\d([ .])\d{3}\1|[2-9]\d\d[ /]\d{3}-)\d{4}$/;
/** National forms that start with a trunk 0, as in Japan and most of Europe. */
const WITH_TRUNK_PREFIX =
  /^(?:\(0[1-9]\d{0,3}\)[ -]?|0[1-9]\d{0,3}(?:[ ./-]| ?\(\d{1,4}\) ?))\d{2,8}(?:[ .-]\d{2,6}){0,3}$/;
const MOBILE = /^(?:0[5789]0\d{8}|1[3-9]\d([ -])\d{4}\1\d{4})$/;

function passesLuhn(digits: string): boolean {
  const doubled = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9];
  return [...digits].reverse().reduce((sum, digit, i) => sum + (i % 2 ? doubled[+digit] : +digit), 0) % 10 === 0;
}

function isPhone({ written, before, crowded }: Candidate, digits: string): boolean {
  if (digits.length < 7 || digits.length > 17 || DATE.test(written)) return false;
  const international = /^\(?(?:\+|00(?=[1-9]\d{0,2}[ -]))/.exec(written)?.[0];
  if (international) {
    const amount = /^\+\d{1,3}(?:[ .]\d{3})+$|^\+\d+\.\d\d$/.test(written) && digits.length < 11;
    return !amount &&
      isPossiblePhoneNumber(`+${written.slice(international.length).replace("(0)", "").replace(/\D/g, "")}`);
  }
  if (PHONE_LABEL.test(before) && digits.length <= 12 && !crowded) return true;
  if (crowded && /^[\d ]+$/.test(written)) return false;
  const decimal = /^\d+\.\d+(?: |$)/.test(written);
  return NORTH_AMERICAN.test(written) || MOBILE.test(written) ||
    (WITH_TRUNK_PREFIX.test(written) && digits.length >= 10 && digits.length <= 12 && !decimal &&
      !/^\d{4}([ -])\d{4}\1\d{4}$/.test(written));
}

export function kindOfNumber(candidate: Candidate): PiiType | undefined {
  const { written, before, crowded } = candidate;
  if (!written.startsWith("+") && OTHER_LABEL.test(before)) return undefined;
  const digits = written.replace(/\D/g, "");
  if (CARD_GROUPS.test(written) && CARD_NUMBER.test(digits) && passesLuhn(digits)) return "credit_card";
  if (SSN.test(written) && (written.includes("-") || SSN_LABEL.test(before) || (written.includes(" ") && !crowded))) {
    return "ssn";
  }
  return isPhone(candidate, digits) ? "phone" : undefined;
}
