// The VAT category and rate of a line, an allowance or a charge, and why a category bears no VAT.
import { Failure, quote } from "../base/failure.ts";
import { CATEGORIES, codeFor, VAT_CATEGORIES, type VatCategory } from "./codes.ts";
import type { Given } from "./schema.ts";

export interface Taxed {
  vat_category: string;
  /** What is not subject to VAT has none. */
  vat_rate?: string;
}

export interface Exemption {
  reason?: string;
  code?: string;
}

/** Each category's rules on rates are numbered alike. */
const RATE_RULES = { lines: "05", allowances: "06", charges: "07" };
const CATEGORY_RULES = { lines: "BR-CO-04", allowances: "BR-32", charges: "BR-37" };

const RATES: Record<VatCategory["rate"], [wanted: string, fits: (rate: number) => boolean]> = {
  positive: ["more than 0", (rate) => rate > 0],
  any: ["0 or more", (rate) => rate >= 0],
  zero: ["0", (rate) => !rate],
  none: ["left out", (rate) => !rate],
};

/** A rate above 0 is the standard category's, unless another is named. */
export function taxOf({ vat_category, vat_rate }: Partial<Taxed>, list: keyof typeof RATE_RULES, at: number): Taxed {
  const place = `${list}[${at}]`;
  const category = vat_category ?? (Number(vat_rate ?? 0) !== 0 ? "S" : undefined);
  if (!category) {
    throw new Failure(
      `${place}.${vat_rate ? "vat_category is required where the rate is 0" : "vat_rate is required"} ` +
        `(${CATEGORY_RULES[list]})`,
      "where no VAT is charged, vat_category says why: zero, exempt, reverse_charge, intra_community, export or not_subject",
    );
  }
  const { word, rules, rate } = VAT_CATEGORIES[category];
  const [wanted, fits] = RATES[rate];
  if (!fits(Number(vat_rate))) {
    throw new Failure(`${place}.vat_rate must be ${wanted} in the category ${word} (${rules}-${RATE_RULES[list]})`);
  }
  return { vat_category: category, vat_rate: rate === "none" ? undefined : vat_rate ?? "0" };
}

export function taxKey({ vat_category, vat_rate }: Taxed): string {
  return `${vat_category} ${Number(vat_rate ?? 0)}`;
}

export function exemptionOf({ exemptions = {} }: Given, category: string): Exemption | undefined {
  const { word, rules, exemption: usual } = VAT_CATEGORIES[category];
  const given = Object.entries(exemptions).find(([key]) => categoryOf(key) === category)?.[1];
  const exemption = typeof given === "string" ? { ...usual, reason: given } : given ?? usual;
  if (usual && !exemption?.reason && !exemption?.code) {
    throw new Failure(
      `exemptions.${word} is required (${rules}-10)`,
      "give the reason why no VAT is charged, such as the article of the law",
    );
  }
  return exemption;
}

function categoryOf(key: string): string {
  const category = codeFor(CATEGORIES, key);
  if (!CATEGORIES.has(category)) throw new Failure(`exemptions has ${quote(key)}, which must be ${CATEGORIES.wanted}`);
  const { word, rules, exemption } = VAT_CATEGORIES[category];
  if (!exemption) throw new Failure(`exemptions.${key}: the category ${word} takes no exemption (${rules}-10)`);
  return category;
}
