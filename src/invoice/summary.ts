// What an embedded invoice says of itself, at any profile. Nothing is checked.
import { nameFor, TYPES } from "./codes.ts";
import { readCii } from "./read_cii.ts";

export function summaryOf(xml: Uint8Array): Record<string, unknown> {
  const { profile, fields: { number, type, date, due_date, currency, seller, buyer, lines, totals } } = readCii(xml);
  const [from, to] = [seller, buyer].map((party = {}) => {
    const { name, street, postcode, city, country, vat_id } = party;
    return { name, street, postcode, city, country, vat_id };
  });
  const { net, vat, gross, paid, due } = totals;
  return {
    number,
    type: type && nameFor(TYPES, String(type)),
    date,
    due_date,
    profile,
    seller: from,
    buyer: to,
    line_count: lines.length,
    totals: { currency, net, vat, gross, paid, due },
  };
}
