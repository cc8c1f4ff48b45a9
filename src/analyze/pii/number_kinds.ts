import { isPossiblePhoneNumber } from "libphonenumber-js";
import type { PiiType } from "../../model/pii_types.ts";
import { isCode, isLabelled, type Lead } from "./labels.ts";
import { isGermanTaxId, isItin, isMyNumber } from "./national_ids.ts";

/** A number on one line. */
export interface Candidate extends Lead {
  written: string;
  /** Whether a slash in it had a space beside it. */
  spacedSlash: boolean;
  /** Whether more digits stand a space away, so that it may be a slice of a row of figures. */
  crowded: boolean;
}

const DATE =
  /^(?:\d{1,2}([./-])\d{1,2}\1(?:19|20)\d\d|(?:19|20)\d\d([./-])\d{1,2}\2\d{1,2})(?!\d)|^\d\d([./])\d\d\3\d\d(?: |$)/;
const MONTH = /^0\d\/(?:19|20)\d\d(?: |$)/;
/** A heading such as Phone or Mobile also stands over costs and sales. */
const AMOUNT = /^(?:[1-9]\d?(?:[ .]\d{3})+|[\d ]+\.\d\d)$/;
const CARD_GROUPS = /^(?:\d{13,19}|\d{4}([ -])\d{4}\1\d{4}\1(?:\d{4}(?:\1\d{3})?|\d{1,3})|\d{4}([ -])\d{6}\2\d{4,5})$/;
/** The issuer ranges of the card networks, each with its lengths. */
const CARD_NUMBER =
  /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[0-8]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12,14}|(?:35|6\d|8[12])\d{14,17})$/;
/** The Social Security Administration issues no area 000, 666 or 900 and up, no group 00 and no serial 0000. */
const SSN = /^(?!000|666|9)\d{3}(?!00)\d\d(?!0000)\d{4}$/;
const SSN_GROUPS = /^\d{3}([ -])\d\d\1\d{4}$/;
const NORTH_AMERICAN =
  /^(?:1[ .-]?)?(?:\(\d{3}\)[ -]?\d{3}[ .-]?|\d{3}-\d{3}-|[2-9]\d\d([ .])\d{3}\1|[2-9]\d\d[ /]\d{3}-)\d{4}$/;
/** National forms that start with a trunk 0, as in Japan and most of Europe. */
const WITH_TRUNK_PREFIX =
  /^(?:\(0[1-9]\d{0,4}\)[ -]?|0[1-9]\d{0,3}(?:[ ./-]| ?\(\d{1,4}\) ?))\d{2,8}(?:[ .-]\d{2,6}){0,3}$/;
/** German numbers, in groups of any size after a slash or a bracket, and perhaps with an extension. */
const WITH_AREA_SET_OFF = /^(?:0 ?[1-9](?: ?\d){1,4}\/|\(0 ?[1-9](?: ?\d){1,4}\) ?)\d+(?: \d{2,4}){0,4}(?:-\d{1,4})?$/;
/** After more than these, a spaced slash stands between two numbers. */
const MOST_AREA_DIGITS = 6;
const MOBILE = /^(?:0[5789]0\d{8}|1[3-9]\d([ -])\d{4}\1\d{4})$/;

function passesLuhn(digits: string): boolean {
  const doubled = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9];
  return [...digits].reverse().reduce((sum, digit, i) => sum + (i % 2 ? doubled[+digit] : +digit), 0) % 10 === 0;
}

function isPhone(candidate: Candidate, digits: string): boolean {
  const { written, crowded } = candidate;
  if (digits.length < 7 || digits.length > 17 || DATE.test(written) || MONTH.test(written)) return false;
  const international = /^\(?(?:\+|00(?=[1-9]\d{0,2}[ -]))/.exec(written)?.[0];
  const area = written.slice(international?.length, written.indexOf("/") + 1).replace("(0)", "").replace(/\D/g, "");
  if (area.length > MOST_AREA_DIGITS + (international ? 1 : 0) && candidate.spacedSlash) return false;
  if (international) {
    const amount = /^\+\d{1,3}(?:[ .]\d{3})+$|^\+\d+\.\d\d$/.test(written) && digits.length < 11;
    return !amount &&
      isPossiblePhoneNumber(`+${written.slice(international.length).replace("(0)", "").replace(/\D/g, "")}`);
  }
  if (digits.length >= 9 && digits.length <= 14 && WITH_AREA_SET_OFF.test(written)) return true;
  const lead = AMOUNT.test(written) ? { ...candidate, headings: [] } : candidate;
  if (digits.length <= (written.includes("-") ? 14 : 12) && !crowded && isLabelled(lead, "phone")) return true;
  if (crowded && /^[\d ]+$/.test(written)) return false;
  const decimal = /^\d+\.\d+(?: |$)/.test(written);
  return NORTH_AMERICAN.test(written) || MOBILE.test(written) ||
    (WITH_TRUNK_PREFIX.test(written) && digits.length >= 10 && digits.length <= 12 && !decimal &&
      !/^\d{4}([ -])\d{4}\1\d{4}$/.test(written));
}

function isGroupedAsSsn({ written, crowded }: Candidate): boolean {
  return SSN_GROUPS.test(written) && (written.includes("-") || !crowded);
}

/** One in ten numbers passes My Number's check, and one in 250 the German one, so only that may stand bare. */
function isUnlabelledId(candidate: Candidate, digits: string): boolean {
  const { written, crowded } = candidate;
  if (isItin(digits)) return isGroupedAsSsn(candidate);
  if (crowded) return false;
  if (/^\d\d( ?)\d{3}\1\d{3}\1\d{3}$/.test(written)) return isGermanTaxId(digits);
  return /^\d{4}([ -])\d{4}\1\d{4}$/.test(written) && !/^(?:(?:19|20)\d\d){3}$/.test(digits) && isMyNumber(digits);
}

function kindByForm(candidate: Candidate): PiiType | undefined {
  const { written, crowded } = candidate;
  const digits = written.replace(/\D/g, "");
  if (CARD_GROUPS.test(written) && CARD_NUMBER.test(digits) && passesLuhn(digits)) return "credit_card";
  if (SSN.test(digits) && isGroupedAsSsn(candidate)) return "ssn";
  // After a label any grouping will do, such as a digit to a box.
  if (written === digits || (!crowded && /^[\d ./-]+$/.test(written))) {
    if (SSN.test(digits) && isLabelled(candidate, "ssn")) return "ssn";
    const isId = isItin(digits) || isGermanTaxId(digits) || isMyNumber(digits);
    if (isId && (isLabelled(candidate, "nationalId") || isLabelled(candidate, "ssn"))) return "national_id";
  }
  if (isPhone(candidate, digits)) return "phone";
  return isUnlabelledId(candidate, digits) ? "national_id" : undefined;
}

export function kindOfNumber(candidate: Candidate): PiiType | undefined {
  const kind = kindByForm(candidate);
  return kind && (candidate.written.startsWith("+") || !isCode(candidate)) ? kind : undefined;
}
