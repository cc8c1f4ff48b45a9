import { PII_TYPES, type PiiType } from "../model/pii_types.ts";
import { RAISED_DIGITS } from "../model/scripts.ts";
import { foldText, type TextRange } from "./folded_text.ts";
import { findEmails } from "./pii/emails.ts";
import { findNumbers } from "./pii/numbers.ts";

export interface PiiMatch extends TextRange {
  type: PiiType;
}

/** A footnote mark, which folding would make one more digit of the number before it. */
const RAISED_DIGIT = new RegExp(`[${RAISED_DIGITS}]`, "g");

/** In order of place, and never overlapping. A match may run over a line end, but not over a tab. */
export function findPii(source: string, types: readonly PiiType[] = PII_TYPES): PiiMatch[] {
  const { text, original } = foldText(source.replace(RAISED_DIGIT, "†"));
  const isCapitalised = (at: number): boolean =>
    /^\p{Lu}(?!\p{Lu})/u.test(source.substr(original(at, at + 1).start, 2));
  const emails = findEmails(text, isCapitalised).map((range): PiiMatch => ({ ...range, type: "email" }));
  let reach = 0;
  return [...emails, ...findNumbers(text)]
    .filter(({ type }) => types.includes(type))
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .flatMap(({ start, end, type }) => {
      if (end <= reach) return [];
      const range = original(Math.max(start, reach), end);
      reach = end;
      return [{ ...range, type }];
    });
}
