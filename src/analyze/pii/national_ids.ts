import type { TextRange } from "../folded_text.ts";
import { isCode, isLabelled, type Scan } from "./labels.ts";

/** An ITIN has the form of an SSN, in the area and the groups that the IRS keeps for it. */
export function isItin(digits: string): boolean {
  return /^9\d\d(?:5\d|6[0-5]|7\d|8[0-8]|9[0-24-9])\d{4}$/.test(digits);
}

/** One of the first ten digits comes two or three times and no other repeats; the last is ISO 7064's MOD 11,10. */
export function isGermanTaxId(digits: string): boolean {
  if (!/^[1-9]\d{10}$/.test(digits)) return false;
  const body = [...digits.slice(0, 10)];
  const repeated = Object.values(Object.groupBy(body, (digit) => digit)).filter((group) => group!.length > 1);
  const product = body.reduce((carry, digit) => 2 * ((carry + +digit) % 10 || 10) % 11, 10);
  return repeated.length === 1 && repeated[0]!.length <= 3 && (11 - product) % 10 === +digits[10];
}

export function isMyNumber(digits: string): boolean {
  if (digits.length !== 12 || /^0+$/.test(digits)) return false;
  const rest = [6, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2].reduce((sum, weight, at) => sum + weight * +digits[at], 0) % 11;
  return (rest <= 1 ? 0 : 11 - rest) === +digits[11];
}

const INSURANCE_NUMBER = /(?<![a-z\d]-?)[a-z]{2}(?:[ \n-]?\d\d){3}(?:[ \n-]?[a-d])?(?![a-z\d]|-[a-z\d])/g;
/** The prefixes that HMRC issues, and the suffix. */
const ISSUED = /^(?!BG|GB|KN|NK|NT|TN|ZZ)[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z].*[A-D]$/s;

/** The UK's National Insurance numbers have no checksum, so without a label they must be written just so. */
export function findInsuranceNumbers({ text, leadAt, source }: Scan): TextRange[] {
  return [...text.matchAll(INSURANCE_NUMBER)].flatMap(({ index: start, 0: found }) => {
    const end = start + found.length, lead = leadAt(start);
    const holds = isLabelled(lead, "nationalId") || ISSUED.test(source(start, end).normalize("NFKC")) && !isCode(lead);
    return holds ? { start, end } : [];
  });
}
