// XML that is embedded as it is must itself state what we would otherwise fill in.
import { Failure, quote } from "../base/failure.ts";
import { EN_16931 } from "./cii.ts";
import { VAT_CATEGORIES } from "./codes.ts";
import { readCii } from "./read_cii.ts";

type Fields = Record<string, unknown>;

const TOTALS = { lines: "BR-12", net: "BR-13", gross: "BR-14", due: "BR-15" };
const LINE = { id: "BR-21", unit: "BR-23", total: "BR-24", vat_category: "BR-CO-04" };
const VAT_GROUP = { base: "BR-45", amount: "BR-46" };
const ALLOWANCE = { amount: "BR-31", vat_category: "BR-32" };
const CHARGE = { amount: "BR-36", vat_category: "BR-37" };

export function fieldsIn(xml: Uint8Array): Fields {
  const { profile, fields } = readCii(xml);
  if (profile !== EN_16931) {
    throw new Failure(
      `its profile is ${profile ? quote(profile) : "not stated"}, and must be ${EN_16931} (BR-01)`,
      "export it at the profile EN 16931, also called COMFORT",
    );
  }
  const { type, vat, totals, lines, allowances = [], charges = [], exemptions } = fields;
  demand({ type, vat: vat[0] }, "", { type: "BR-04", vat: "BR-CO-18" });
  demand(totals, "totals.", { ...TOTALS, ...totals.net !== totals.gross && { vat: "BR-CO-15" } });
  lines.forEach((line, at) => demand(line, `lines[${at}].`, LINE));
  allowances.forEach((allowance, at) => demand(allowance, `allowances[${at}].`, ALLOWANCE));
  charges.forEach((charge, at) => demand(charge, `charges[${at}].`, CHARGE));
  vat.forEach((group, at) => {
    const { category = "" } = group;
    const kind = Object.hasOwn(VAT_CATEGORIES, category) ? VAT_CATEGORIES[category] : undefined;
    demand(group, `vat[${at}].`, { ...VAT_GROUP, ...kind?.rate !== "none" && { rate: "BR-48" } });
    const { code, reason = code } = exemptions[category] ?? {};
    if (kind?.exemption) demand({ reason }, `vat[${at}].`, { reason: `${kind.rules}-10` });
  });
  return fields;
}

function demand(fields: Fields, place: string, rules: Record<string, string>): void {
  for (const [key, rule] of Object.entries(rules)) {
    if (fields[key] === undefined) throw new Failure(`${place}${key} is required (${rule})`);
  }
}
