import type { PageText } from "../model/page_layout.ts";
import { PII_TYPES, type PiiType } from "../model/pii_types.ts";
import { RAISED_DIGITS } from "../model/scripts.ts";
import { foldText, type TextRange } from "./folded_text.ts";
import { findBirthDates } from "./pii/birth_dates.ts";
import { findEmails } from "./pii/emails.ts";
import { findHeaded, type Headed, type OpenColumn } from "./pii/headings.ts";
import { findIbans } from "./pii/ibans.ts";
import { findIpAddresses } from "./pii/ip_addresses.ts";
import type { KnownValues } from "./pii/known_values.ts";
import { LABEL_REACH, type Scan } from "./pii/labels.ts";
import { findInsuranceNumbers } from "./pii/national_ids.ts";
import { findNumbers } from "./pii/numbers.ts";
import { findPassports } from "./pii/passports.ts";

export interface PiiMatch extends TextRange {
  type: PiiType;
}

/** A footnote mark, which folding would make one more digit of the number before it. */
const RAISED_DIGIT = new RegExp(`[${RAISED_DIGITS}]`, "g");

const FINDERS: [PiiType, (scan: Scan) => TextRange[]][] = [
  ["email", ({ text, source }) => findEmails(text, (at) => /^\p{Lu}(?!\p{Lu})/u.test(source(at, at + 2)))],
  ["date_of_birth", findBirthDates],
  ["ip_address", findIpAddresses],
  ["passport", findPassports],
  ["national_id", findInsuranceNumbers],
];

function headingsByOffset(headed: readonly Headed[]): string[][] {
  const byOffset: string[][] = [];
  for (const { start, end, heading } of headed) {
    for (let at = start; at < end; at++) (byOffset[at] ??= []).push(heading);
  }
  return byOffset;
}

/** In order of place, and never overlapping. A match may run over a line end; only an IBAN runs over a tab. */
export function findPii(
  source: string,
  types: readonly PiiType[] = PII_TYPES,
  { headed = [], known }: { headed?: readonly Headed[]; known?: KnownValues } = {},
): PiiMatch[] {
  const { text, original } = foldText(source.replace(RAISED_DIGIT, "†"));
  const headings = headingsByOffset(headed);
  const scan: Scan = {
    text,
    leadAt: (start) => ({
      before: text.slice(Math.max(0, start - LABEL_REACH), start),
      headings: headed.length > 0 && headings[original(start, start + 1).start] || [],
    }),
    source(start, end) {
      const range = original(start, end);
      return source.slice(range.start, range.end);
    },
  };
  const ibans = findIbans(scan);
  let reach = 0;
  return [
    ...ibans.filter(({ valid }) => valid).map((range): PiiMatch => ({ ...range, type: "iban" })),
    ...FINDERS.flatMap(([type, find]) => types.includes(type) ? find(scan).map((range) => ({ ...range, type })) : []),
    ...findNumbers(scan, ibans),
    ...known?.findIn(text) ?? [],
  ]
    .filter(({ type }) => types.includes(type))
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .flatMap(({ start, end, type }) => {
      if (end <= reach) return [];
      const range = original(Math.max(start, reach), end);
      reach = end;
      return [{ ...range, type }];
    });
}

/** Takes the pages in order, since a column's heading holds on the next page too. */
export function pagePiiFinder(types: readonly PiiType[], known?: KnownValues): (page: PageText) => PiiMatch[] {
  let open: OpenColumn[] = [];
  return (page) => {
    if (types.length === 0) return [];
    const found = findHeaded(page, open);
    open = found.open;
    return findPii(page.text, types, { headed: found.headed, known });
  };
}
