// The sums of EN 16931, 6.4.2, in decimal. Each line is rounded, and then the VAT of each rate, half away from zero.
import { Decimal } from "decimal.js";
import { Failure } from "../base/failure.ts";
import { VAT_CATEGORIES } from "./codes.ts";
import type { Given, GivenAdjustment, GivenLine } from "./schema.ts";
import { type Exemption, exemptionOf, type Taxed, taxKey, taxOf } from "./vat.ts";

const Exact = Decimal.clone({ precision: 80, rounding: Decimal.ROUND_HALF_UP });
const DISCOUNT = { reason: "Discount", reason_code: "95" };
/** Validators let another program's VAT differ from ours by less than this, since it may round line by line. */
const VAT_LEEWAY = 1;
const ADJUSTMENT_RULES = {
  line: { allowances: { amount: "BR-41", reason: "BR-42" }, charges: { amount: "BR-43", reason: "BR-44" } },
  invoice: { allowances: { amount: "BR-31", reason: "BR-33" }, charges: { amount: "BR-36", reason: "BR-38" } },
};

type Adjustment = GivenAdjustment & { amount: string };
type Adjustments<Each> = Record<"allowances" | "charges", Each[]>;

export type Line = Omit<GivenLine, "allowances" | "charges"> & Taxed & Adjustments<Adjustment> & {
  id: string;
  total: string;
  /** From the list price to the price. */
  price_discount?: string;
};

export interface VatGroup extends Exemption {
  category: string;
  rate?: string;
  base: string;
  amount: string;
}

type Total = "lines" | "allowances" | "charges" | "net" | "vat" | "gross" | "paid" | "rounding" | "due";

export interface Sums extends Adjustments<Adjustment & Taxed> {
  lines: Line[];
  vat: VatGroup[];
  totals: Record<Total, string> & { vat_in_vat_currency?: string };
}

interface Reckoning {
  /** To the currency's smallest unit. */
  round(value: Decimal): string;
  /** Where the XML is final, an amount that the standard lets differ from ours is kept, and this is told. */
  tolerate?(message: string): void;
}

const decimals = new Map<string, number>();

/** EN 16931 allows no amount more than two. */
export function decimalsOf(currency: string): number {
  if (!decimals.has(currency)) {
    const { maximumFractionDigits } = new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions();
    decimals.set(currency, Math.min(2, maximumFractionDigits!));
  }
  return decimals.get(currency)!;
}

export function sumsOf(given: Given, tolerate?: Reckoning["tolerate"]): Sums {
  const places = decimalsOf(given.currency);
  const reckoning: Reckoning = { round: (value) => cents(value.toDecimalPlaces(places)), tolerate };
  const lines = given.lines.map((line, at) => lineOf(line, at, reckoning));
  const [allowances, charges] = (["allowances", "charges"] as const)
    .map((list) => given[list].flatMap((each, at) => invoiceAdjustments(each, list, at, lines, reckoning)));
  const vat = vatOf(given, { lines, allowances, charges }, reckoning);

  const stated = given.totals ?? {};
  const total = (name: Total, rule: string, value: Decimal): string =>
    agreed(`totals.${name}`, stated[name], cents(value), rule);
  const parts = {
    lines: total("lines", "BR-CO-10", sum(lines.map((line) => line.total))),
    allowances: total("allowances", "BR-CO-11", amountOf(allowances)),
    charges: total("charges", "BR-CO-12", amountOf(charges)),
  };
  const net = total("net", "BR-CO-13", sum([parts.lines, parts.charges]).minus(parts.allowances));
  const tax = total("vat", "BR-CO-14", amountOf(vat));
  const gross = total("gross", "BR-CO-15", sum([net, tax]));
  const [paid, rounding] = [cents(stated.paid ?? 0), cents(stated.rounding ?? 0)];
  const due = total("due", "BR-CO-16", sum([gross, rounding]).minus(paid));
  const vat_in_vat_currency = stated.vat_in_vat_currency && cents(stated.vat_in_vat_currency);
  const totals = { ...parts, net, vat: tax, vat_in_vat_currency, gross, paid, rounding, due };
  return { lines, allowances, charges, vat, totals };
}

function cents(value: Decimal.Value): string {
  return new Exact(value).toFixed(2);
}

function sum(values: string[]): Decimal {
  return values.reduce((total, value) => total.plus(value), new Exact(0));
}

function amountOf(parts: { amount: string }[]): Decimal {
  return sum(parts.map(({ amount }) => amount));
}

function agreed(
  place: string,
  stated: string | undefined,
  computed: string,
  rule: string,
  tolerate?: Reckoning["tolerate"],
): string {
  if (stated === undefined || new Exact(stated).equals(computed)) return computed;
  const problem = `${place} is ${cents(stated)}, but comes to ${computed} (${rule})`;
  if (!tolerate) throw new Failure(problem, "correct it, or what it is the sum of");
  tolerate(problem);
  return cents(stated);
}

function lineOf(line: GivenLine, at: number, reckoning: Reckoning): Line {
  const place = `lines[${at}]`;
  const { round, tolerate } = reckoning;
  const base = round(new Exact(line.quantity).times(line.price).dividedBy(line.per ?? 1));
  const discounts = Number(line.discount ?? 0) ? [{ ...DISCOUNT, percent: line.discount }] : [];
  const given = { allowances: [...line.allowances, ...discounts], charges: line.charges };
  const [allowances, charges] = (["allowances", "charges"] as const).map((list) =>
    given[list].map((each, index) =>
      adjustmentOf(each, base, `${place}.${list}[${index}]`, ADJUSTMENT_RULES.line[list], reckoning)
    )
  );
  const computed = cents(amountOf(charges).minus(amountOf(allowances)).plus(base));
  const reduction = line.list_price === undefined ? undefined : new Exact(line.list_price).minus(line.price);
  if (reduction?.isNegative() && !tolerate) throw new Failure(`${place}.list_price is less than its price (BT-148)`);
  return {
    ...line,
    ...taxOf(line, "lines", at),
    id: line.id ?? String(at + 1),
    price_discount: reduction?.greaterThan(0) ? reduction.toFixed() : undefined,
    allowances,
    charges,
    total: agreed(`${place}.total`, line.total, computed, "BT-131", tolerate),
  };
}

/** A percentage is of `whole`, unless it names a base of its own. */
function adjustmentOf(
  given: GivenAdjustment,
  whole: string,
  place: string,
  rules: { amount: string; reason: string },
  { round, tolerate }: Reckoning,
): Adjustment {
  const { amount, percent, reason, reason_code } = given;
  if (!reason && !reason_code) throw new Failure(`${place}.reason is required (${rules.reason})`);
  if (percent === undefined || (amount !== undefined && tolerate && given.base === undefined)) {
    if (amount === undefined) throw new Failure(`${place}.amount is required, or percent (${rules.amount})`);
    return { ...given, amount: cents(amount) };
  }
  const base = cents(given.base ?? whole);
  const computed = round(new Exact(base).times(percent).dividedBy(100));
  return { ...given, base, amount: agreed(`${place}.amount`, amount, computed, `${percent}% of ${base}`, tolerate) };
}

/** Each belongs to one VAT rate. A bare percentage is taken of the lines at every rate, and so becomes several. */
function invoiceAdjustments(
  given: GivenAdjustment,
  list: "allowances" | "charges",
  at: number,
  lines: Line[],
  reckoning: Reckoning,
): (Adjustment & Taxed)[] {
  const place = `${list}[${at}]`;
  const groups = Map.groupBy(lines, taxKey);
  const isBare = given.vat_category === undefined && given.vat_rate === undefined;
  const spreads = isBare && (groups.size === 1 || (given.percent && !given.amount && !given.base));
  const taxes = spreads
    ? [...groups.values()].map(([{ vat_category, vat_rate }]) => ({ vat_category, vat_rate }))
    : [taxOf(given, list, at)];
  return taxes.map((tax) => {
    const alike = groups.get(taxKey(tax));
    if (!alike && given.percent && !given.base && !given.amount) {
      throw new Failure(`${place}.base is required, since no line has its VAT rate (BT-93)`);
    }
    const whole = cents(sum(alike?.map(({ total }) => total) ?? []));
    return { ...adjustmentOf(given, whole, place, ADJUSTMENT_RULES.invoice[list], reckoning), ...tax };
  });
}

function vatOf(
  given: Given,
  { lines, allowances, charges }: Omit<Sums, "vat" | "totals">,
  { round, tolerate }: Reckoning,
): VatGroup[] {
  const parts = [
    ...lines.map((line) => ({ ...line, amount: line.total })),
    ...allowances.map((each) => ({ ...each, amount: cents(new Exact(each.amount).negated()) })),
    ...charges,
  ];
  const groups = Map.groupBy<string, Taxed & { amount: string }>(parts, taxKey);
  const statedKeys = given.vat?.map(({ category, rate }) => taxKey({ vat_category: category, vat_rate: rate }));
  const stray = statedKeys?.findIndex((key, at) => !groups.has(key) || statedKeys.indexOf(key) < at) ?? -1;
  if (stray >= 0) {
    const { rules } = VAT_CATEGORIES[given.vat![stray].category];
    throw new Failure(`vat[${stray}] is for a category and rate that nothing has, or is there twice (${rules}-01)`);
  }
  return [...groups].map(([key, alike]) => {
    const [{ vat_category: category, vat_rate: rate }] = alike;
    const { word, rules } = VAT_CATEGORIES[category];
    const at = statedKeys?.indexOf(key);
    if (at === -1) throw new Failure(`vat has no entry for the category ${word} at ${rate ?? 0}% (${rules}-01)`);
    const stated = at === undefined ? undefined : given.vat![at];
    const base = agreed(`vat[${at}].base`, stated?.base, cents(amountOf(alike)), `${rules}-08`);
    const computed = round(new Exact(base).times(rate ?? 0).dividedBy(100));
    const isNear = Number(rate) > 0 && new Exact(stated?.amount ?? computed).minus(computed).abs().lessThan(VAT_LEEWAY);
    const amount = agreed(`vat[${at}].amount`, stated?.amount, computed, "BR-CO-17", isNear ? tolerate : undefined);
    return { category, rate, base, amount, ...exemptionOf(given, category) };
  });
}
