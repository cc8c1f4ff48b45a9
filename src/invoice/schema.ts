// An invoice as its author writes it. Numbers are kept as decimal text, so that none passes through binary.
import { Decimal } from "decimal.js";
import * as z from "zod";
import { isRecord } from "../base/parse_data.ts";
import { validate } from "../base/validate.ts";
import * as codes from "./codes.ts";

/** A double holds this many digits faithfully; past them, another program's sums carry binary noise. */
const SURE_DIGITS = 15;
const NUMBER = /^[-+]?(\d{1,18}(\.\d{0,18})?|\.\d{1,18})$/;

const text = z.string();
const number = text.regex(NUMBER, { error: "must be a number such as 1234.50", abort: true })
  .transform((typed) => new Decimal(typed).toFixed());
const price = (rule: string) => number.refine((value) => Number(value) >= 0, `must not be negative (${rule})`);
const amount = number.refine((value) => !/\.\d{3}/.test(value), "must have at most two decimals (BR-DEC)");
const percent = text.transform((typed) => typed.replace(/\s*%$/, "")).pipe(number);
const date = text.refine(isDate, "must be a date such as 2026-03-01");
const compact = text.transform((typed) => typed.replace(/\s/g, "").toUpperCase());
const vatId = compact.refine(
  (id) => id.length > 2 && (id.startsWith("EL") || codes.COUNTRIES.has(id.slice(0, 2))),
  "must start with its country's code (BR-CO-09)",
);

function code(list: codes.CodeList) {
  return text.refine((typed) => list.has(codes.codeFor(list, typed)), `must be ${list.wanted}`)
    .transform((typed) => codes.codeFor(list, typed));
}

function isDate(typed: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(typed) && new Date(typed).toJSON()?.startsWith(typed);
}

/** A map whose keys may be left out, but for the `required` ones. */
function map<Optional extends z.ZodRawShape, Required extends z.ZodRawShape = Record<never, never>>(
  optional: Optional,
  required = {} as Required,
) {
  return z.strictObject(optional).partial().extend(required);
}

const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);
const identifier = (schemes: codes.CodeList) => z.strictObject({ scheme: code(schemes), id: text });
const period = map({ start: date, end: date });
const country = code(codes.COUNTRIES);
const address = { street: text, street2: text, street3: text, postcode: text, city: text, region: text };
const identity = { id: text, global_id: identifier(codes.ID_SCHEMES) };
const registration = { legal_id: text, legal_scheme: code(codes.ID_SCHEMES) };
const party = {
  ...identity,
  ...registration,
  ...address,
  trading_name: text,
  vat_id: vatId,
  contact: map({ name: text, phone: text, email: text }),
  electronic_address: identifier(codes.ADDRESS_SCHEMES),
};
const taxed = { vat_category: code(codes.CATEGORIES), vat_rate: percent };
const adjustment = (reasons: codes.CodeList) => ({
  reason: text,
  reason_code: code(reasons),
  amount,
  percent,
  base: amount,
});

const line = map({
  id: text,
  description: text,
  note: text,
  seller_id: text,
  buyer_id: text,
  global_id: identifier(codes.ID_SCHEMES),
  origin: country,
  order_line: text,
  account: text,
  period,
  list_price: price("BR-28"),
  per: number.refine((value) => Number(value) > 0, "must be more than 0"),
  discount: percent,
  ...taxed,
  total: amount,
}, {
  name: text,
  quantity: number,
  unit: code(codes.UNITS).default("C62"),
  price: price("BR-27"),
  attributes: list(z.strictObject({ name: text, value: text })),
  allowances: list(map(adjustment(codes.ALLOWANCE_REASONS))),
  charges: list(map(adjustment(codes.CHARGE_REASONS))),
});

const exemption = map({ reason: text, code: code(codes.EXEMPTIONS) });
const note = map({ subject: code(codes.NOTE_SUBJECTS) }, { text });
const precedent = map({ date }, { number: text });

const INVOICE = map({
  due_date: date,
  process: text,
  payee: map({ ...identity, ...registration }, { name: text }),
  tax_representative: map(address, { name: text, country, vat_id: vatId }),
  delivery: map({ date, name: text, ...identity, ...address, country }),
  period,
  references: map({
    buyer: text,
    order: text,
    sales_order: text,
    contract: text,
    project: text,
    tender: text,
    despatch_advice: text,
    receiving_advice: text,
    account: text,
  }),
  exemptions: z.record(text, z.union([text, exemption])),
  vat_due: code(codes.VAT_DUE),
  vat_currency: code(codes.CURRENCIES),
  payment: map({
    means: code(codes.PAYMENT_MEANS),
    terms: text,
    reference: text,
    iban: compact,
    bic: compact,
    account: text,
    account_name: text,
    mandate: text,
    creditor_id: text,
    debited_iban: compact,
    card: text.refine(({ length }) => length <= 10, "must be no more than a card's first 6 and last 4 digits (BR-51)"),
    card_holder: text,
  }),
  vat: z.array(map({ rate: percent, base: amount, amount }, { category: code(codes.CATEGORIES) })),
  totals: map({
    lines: amount,
    allowances: amount,
    charges: amount,
    net: amount,
    vat: amount,
    vat_in_vat_currency: amount,
    gross: amount,
    paid: amount,
    rounding: amount,
    due: amount,
  }),
}, {
  number: text,
  type: code(codes.TYPES).default("380"),
  date,
  currency: code(codes.CURRENCIES),
  seller: map({ ...party, tax_number: text, legal_info: text }, { name: text, country }),
  buyer: map(party, { name: text, country }),
  notes: list(z.union([text, note]).transform((given) => typeof given === "string" ? { text: given } : given)),
  preceding: list(
    z.union([text, precedent]).transform((given) => typeof given === "string" ? { number: given } : given),
  ),
  lines: z.array(line).min(1),
  allowances: list(map({ ...adjustment(codes.ALLOWANCE_REASONS), ...taxed })),
  charges: list(map({ ...adjustment(codes.CHARGE_REASONS), ...taxed })),
});

export type Given = z.output<typeof INVOICE>;
export type GivenLine = Given["lines"][number];
export type GivenAdjustment = Given["allowances"][number];

/** The names of the fields, at any depth, that hold one. */
export const NUMBERS_AND_DATES = new Set(
  `date due_date start end quantity price list_price per discount vat_rate total amount percent base rate
  lines allowances charges net vat vat_in_vat_currency gross paid rounding due`.split(/\s+/),
);

/** The rule of EN 16931 that makes each field mandatory. */
const MANDATORY: Record<string, string> = {
  "number": "BR-02",
  "date": "BR-03",
  "currency": "BR-05",
  "seller": "BR-06",
  "seller.name": "BR-06",
  "seller.country": "BR-09",
  "seller.electronic_address.scheme": "BR-62",
  "buyer": "BR-07",
  "buyer.name": "BR-07",
  "buyer.country": "BR-11",
  "buyer.electronic_address.scheme": "BR-63",
  "payee.name": "BR-17",
  "tax_representative.name": "BR-18",
  "tax_representative.country": "BR-20",
  "tax_representative.vat_id": "BR-56",
  "preceding.number": "BR-55",
  "lines": "BR-16",
  "lines.quantity": "BR-22",
  "lines.name": "BR-25",
  "lines.price": "BR-26",
  "lines.global_id.scheme": "BR-64",
  "lines.attributes.name": "BR-54",
  "lines.attributes.value": "BR-54",
  "vat.category": "BR-47",
};

export function readGiven(value: unknown): Given {
  return validate(INVOICE, tidied(value) ?? {}, {
    noun: "field",
    isSecret: (key) => key === "card",
    requiredBy: (place) => MANDATORY[place.replace(/\[\d+\]/g, "")],
  });
}

/** A spreadsheet's empty cell is a field that was not given. */
function tidied(value: unknown): unknown {
  if (typeof value === "string") return value.trim() || undefined;
  if (typeof value === "number") {
    const exact = new Decimal(value);
    return (exact.isInteger() ? exact : exact.toSignificantDigits(SURE_DIGITS)).toFixed();
  }
  if (Array.isArray(value)) {
    const items = value.map(tidied).filter((item) => item !== undefined);
    return items.length ? items : undefined;
  }
  if (!isRecord(value)) return value ?? undefined;
  const entries = Object.entries(value).map(([key, inner]) => [key, tidied(inner)])
    .filter(([, inner]) => inner !== undefined);
  return entries.length ? Object.fromEntries(entries) : undefined;
}
