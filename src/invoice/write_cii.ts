import { writeXml } from "./binding.ts";
import { CII, EN_16931 } from "./cii.ts";
import type { Invoice } from "./mod.ts";

export function writeCii(invoice: Invoice): string {
  const { lines, vat, vat_due, currency, vat_currency, totals } = invoice;
  return writeXml(CII, {
    ...invoice,
    profile: EN_16931,
    lines: lines.map((line) => ({ ...line, list_per: line.list_price && line.per })),
    vat: vat.map((group) => ({ ...group, due: vat_due })),
    vat_totals: [{ amount: totals.vat, currency }, { amount: totals.vat_in_vat_currency, currency: vat_currency }],
  });
}
