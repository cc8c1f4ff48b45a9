// The business rules of EN 16931 that tie one field to another.
import { isValidBIC, isValidIBAN } from "ibantools";
import { Failure } from "../base/failure.ts";
import { isCommonUnit, TYPES, VAT_CATEGORIES } from "./codes.ts";
import type { Invoice } from "./mod.ts";

const TRANSFERS = ["30", "58"];

export function checkRules(invoice: Invoice): void {
  checkParties(invoice);
  for (const { category } of invoice.vat) checkCategory(invoice, category);
  checkPayment(invoice);
  checkPeriod(invoice.period, "period", "BR-29");
  invoice.lines.forEach((line, at) => checkPeriod(line.period, `lines[${at}].period`, "BR-30"));
  const { vat_currency, currency, totals: { vat_in_vat_currency } } = invoice;
  demand(vat_currency !== currency, "vat_currency must differ from currency", "BR-53");
  demand(!vat_currency === !vat_in_vat_currency, "vat_currency and totals.vat_in_vat_currency go together", "BR-53");
}

/** What validators pass, but a recipient may not. */
export function doubtsAbout({ type, seller, lines, delivery, period, due_date, payment, totals }: Invoice): string[] {
  const isDated = delivery?.date || period || lines.every((line) => line.period) || type === TYPES.words!.prepayment;
  const rare = new Set(lines.map(({ unit }) => unit).filter((unit) => !isCommonUnit(unit)));
  const banking = [["iban", isValidIBAN], ["debited_iban", isValidIBAN], ["bic", isValidBIC]] as const;
  return [
    ...banking.map(([key, isValid]) => !!payment?.[key] && !isValid(payment[key]) && `payment.${key} is not valid`),
    Number(totals.due) > 0 && !due_date && !payment?.terms &&
    "an amount is due, but there is no due_date and no payment.terms (BR-CO-25)",
    seller.country === "DE" && !isDated && "a German invoice needs delivery.date or a period (BR-FX-EN-04)",
    rare.size > 0 && `the unit ${[...rare].join(", ")} is taken for a code of UN/ECE Rec. 20, unchecked (BR-CL-23)`,
  ].filter((doubt) => doubt !== false);
}

function demand(holds: unknown, problem: string, rule: string): void {
  if (!holds) throw new Failure(`${problem} (${rule})`);
}

function checkParties({ seller, buyer, payee, delivery }: Invoice): void {
  demand(
    seller.vat_id || seller.legal_id || seller.id || seller.global_id,
    "seller.vat_id is required, or seller.legal_id or seller.id",
    "BR-CO-26",
  );
  for (const [name, party] of Object.entries({ seller, buyer, payee })) {
    demand(!party?.legal_scheme || party.legal_id, `${name}.legal_id is required with its legal_scheme`, "BR-CL-11");
  }
  for (const key of ["name", "id", "legal_id"] as const) {
    demand(!payee?.[key] || payee[key] !== seller[key], `payee.${key} must differ from the seller's`, "BR-17");
  }
  const { street, street2, street3, postcode, city, region, country } = delivery ?? {};
  const hasAddress = street || street2 || street3 || postcode || city || region;
  demand(!hasAddress || country, "delivery.country is required in an address", "BR-57");
}

function checkCategory(invoice: Invoice, category: string): void {
  const { seller, buyer, tax_representative, delivery, period, vat } = invoice;
  const { word, rules } = VAT_CATEGORIES[category];
  const need = (holds: unknown, problem: string, number: string): void =>
    demand(holds, `${problem} with the VAT category ${word}`, `${rules}-${number}`);
  const hasVatId = seller.vat_id || tax_representative;
  if (category === "O") {
    need(vat.length === 1, "no other category can be on one invoice", "11");
    return need(!hasVatId && !buyer.vat_id, "seller.vat_id and buyer.vat_id must be left out", "02");
  }
  if (category === "K" || category === "G") need(hasVatId, "seller.vat_id is required", "02");
  need(hasVatId || seller.tax_number, "seller.vat_id or seller.tax_number is required", "02");
  if (category === "AE") need(buyer.vat_id || buyer.legal_id, "buyer.vat_id or buyer.legal_id is required", "02");
  if (category === "K") {
    need(buyer.vat_id, "buyer.vat_id is required", "02");
    need(delivery?.date || period, "delivery.date or period is required", "11");
    need(delivery?.country, "delivery.country is required", "12");
  }
}

function checkPayment({ payment = {} }: Invoice): void {
  const { means, iban, account, bic, account_name, card, card_holder } = payment;
  demand(!(iban && account), "payment takes only one of iban and account", "BR-CO-27");
  demand(iban || account || !TRANSFERS.includes(means!), "payment.iban is required for a transfer", "BR-61");
  demand(iban || account || !(bic || account_name), "payment.iban is required with bic or account_name", "BR-50");
  demand(card || !card_holder, "payment.card is required with card_holder", "BT-87");
}

function checkPeriod(period: Invoice["period"], place: string, rule: string): void {
  const { start, end } = period ?? {};
  demand(!start || !end || start <= end, `${place}.end is before its start`, rule);
}
