// Electronic invoices: Factur-X, which is also ZUGFeRD 2, at the profile EN 16931.
import { utf8 } from "../base/bytes.ts";
import { decodeText } from "../base/decode_text.ts";
import { Failure, failureAt } from "../base/failure.ts";
import { isRecord, parseData } from "../base/parse_data.ts";
import { CREDIT_NOTES, nameFor, PAYMENT_MEANS, UNITS } from "./codes.ts";
import { checkRules, doubtsAbout } from "./rules.ts";
import { type Given, readGiven } from "./schema.ts";
import { decimalsOf, type Sums, sumsOf } from "./totals.ts";
import { writeCii } from "./write_cii.ts";

export type Invoice = Omit<Given, keyof Sums> & Sums & { is_credit_note: boolean };

/** An invoice's fields, or the bytes of its finished XML. */
export type InvoiceInput = Record<string, unknown> | Uint8Array;

export interface Prepared {
  /** What a template sees. */
  invoice: Invoice;
  xml(): Uint8Array;
  warnings: string[];
}

export function isXml(bytes: Uint8Array): boolean {
  return /^[\s\0\ufffd]*</.test(new TextDecoder().decode(bytes.subarray(0, 1000)));
}

export async function parseInvoice(bytes: Uint8Array, name: string): Promise<InvoiceInput> {
  return isXml(bytes) ? bytes : requireFields(await parseData(decodeText(bytes, name), name), name);
}

export function requireFields(value: unknown, name: string): Record<string, unknown> {
  if (isRecord(value)) return value;
  throw new Failure(`${name} is no invoice`, "give a map of its fields in YAML or JSON, or CII XML");
}

/** Works out the totals and checks the rules. `name` opens every message. */
export async function prepareInvoice(input: InvoiceInput, name: string): Promise<Prepared> {
  try {
    const warnings: string[] = [];
    const isFinished = input instanceof Uint8Array;
    const given = readGiven(isFinished ? (await import("./finished_xml.ts")).fieldsIn(input) : input);
    const invoice = completed(given, sumsOf(given, isFinished ? (doubt) => warnings.push(doubt) : undefined));
    checkRules(invoice);
    warnings.push(...doubtsAbout(invoice));
    return { invoice, xml: () => isFinished ? input : utf8(writeCii(invoice)), warnings };
  } catch (error) {
    throw error instanceof Failure ? failureAt(name, error) : error;
  }
}

/** With what follows from the fields, for the XML or for the page. */
function completed(given: Given, sums: Sums): Invoice {
  const unitName = (unit: string): string => unit === "C62" ? "" : nameFor(UNITS, unit).replace("_", " ");
  return {
    ...given,
    ...sums,
    is_credit_note: CREDIT_NOTES.includes(given.type),
    payment: { ...given.payment, means: meansOf(given) },
    lines: sums.lines.map((line) => ({
      ...line,
      unit_name: unitName(line.unit),
      price_decimals: Math.max(decimalsOf(given.currency), line.price.split(".")[1]?.length ?? 0),
    })),
  };
}

function meansOf({ payment = {}, currency }: Given): string | undefined {
  const { sepa_debit, debit, card, sepa_transfer, transfer } = PAYMENT_MEANS.words!;
  if (payment.means) return payment.means;
  if (payment.debited_iban || payment.mandate) return currency === "EUR" ? sepa_debit : debit;
  if (payment.card) return card;
  if (payment.iban && currency === "EUR") return sepa_transfer;
  return payment.iban || payment.account ? transfer : undefined;
}
