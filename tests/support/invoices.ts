// Seeded random invoices, with an oracle for their totals that shares no code with the program.
import { seeded } from "./seeded.ts";

export const SELLER = { name: "Seller & Söhne", country: "DE", vat_id: "DE123456789" };
export const BUYER = { name: "Buyer <SARL>", country: "FR", vat_id: "FR32123456789" };
export const SMALLEST = {
  number: "1",
  date: "2026-03-02",
  due_date: "2026-04-01",
  currency: "EUR",
  seller: SELLER,
  buyer: BUYER,
  delivery: { date: "2026-03-01" },
  lines: [{ name: "Work", quantity: 1, price: 100, vat_rate: 19 }],
};

const ADDRESS = { street: "A 1", street2: "B", street3: "C", postcode: "01234", city: "D", region: "E" };
const GLN = { scheme: "0088", id: "4000001000005" };
const PARTY = {
  ...ADDRESS,
  id: "7",
  global_id: GLN,
  legal_id: "123456789",
  legal_scheme: "0002",
  trading_name: "Shop",
  contact: { name: "Accounts", phone: "+49 1", email: "a@example.com" },
  electronic_address: { scheme: "EM", id: "b@example.com" },
};
const PERIOD = { start: "2026-02-01", end: "2026-02-28" };
const REFERENCES = "buyer order sales_order contract project tender despatch_advice receiving_advice account";

/** Every field that can stand beside the others. */
export const FULLEST = {
  ...SMALLEST,
  type: "corrected",
  process: "B1",
  seller: { ...SELLER, ...PARTY, tax_number: "201/113/40209", legal_info: "HRB 1" },
  buyer: { ...BUYER, ...PARTY },
  payee: { name: "Factor", id: "8", global_id: GLN, legal_id: "987654321", legal_scheme: "0002" },
  tax_representative: { ...ADDRESS, name: "Agent", country: "AT", vat_id: "ATU12345678" },
  delivery: { ...ADDRESS, date: "2026-03-01", name: "Depot", id: "9", country: "FR" },
  period: PERIOD,
  references: Object.fromEntries(REFERENCES.split(" ").map((key) => [key, `${key}-1`])),
  preceding: [{ number: "0", date: "2026-01-05" }],
  notes: ["Two\nlines", { text: "Late fees apply", subject: "PMD" }],
  vat_due: "payment",
  vat_currency: "PLN",
  exemptions: { exempt: { reason: "Medical care", code: "VATEX-EU-132-1C" } },
  payment: {
    terms: "30 days",
    reference: "R1",
    iban: "DE89370400440532013000",
    bic: "COBADEFFXXX",
    account_name: "Factor",
    mandate: "M1",
    creditor_id: "DE98ZZZ09999999999",
    debited_iban: "FR1420041010050500013M02606",
    card: "1234",
    card_holder: "Buyer",
  },
  lines: [{
    id: "A",
    name: "Paper",
    description: "White",
    note: "Fragile",
    seller_id: "S1",
    buyer_id: "B1",
    global_id: { scheme: "0160", id: "4012345678901" },
    origin: "SE",
    order_line: "3",
    account: "4400",
    period: PERIOD,
    attributes: [{ name: "Weight", value: "80 g" }],
    quantity: 2500,
    unit: "kg",
    list_price: "12.5",
    price: "11.995",
    per: 100,
    vat_rate: "5.5",
    allowances: [{ reason: "Damage", amount: 3 }],
    charges: [{ reason_code: "ABL", percent: 2 }],
  }, { name: "Care", quantity: 1, price: 80, vat_category: "exempt" }],
  allowances: [{ reason: "Loyalty", reason_code: 95, percent: 3 }],
  charges: [{ reason: "Freight", reason_code: "FC", amount: 10, vat_rate: 20 }],
  totals: { paid: 50, rounding: "0.01", vat_in_vat_currency: "77.70" },
};

/** Half away from zero. */
function divided(top, bottom) {
  const sign = top < 0n ? -1n : 1n;
  return sign * ((2n * sign * top + bottom) / (2n * bottom));
}

const hundredths = (value) => BigInt(Math.round(value * 100));
const TAXES = [
  ...[19, 7, 20, 5.5, 2.1].map((vat_rate) => ({ vat_rate })),
  ...["zero", "exempt", "reverse_charge", "intra_community", "export"].map((vat_category) => ({ vat_category })),
  { vat_category: "igic", vat_rate: 7 },
  { vat_category: "ipsi", vat_rate: 4 },
];

/** `due` is in cents. */
export function randomInvoice(seed) {
  const { int, pick } = seeded(seed);
  const isOutside = seed % 10 === 9;
  const currency = pick(["EUR", "EUR", "CHF", "JPY"]);
  const step = currency === "JPY" ? 100n : 1n;
  const rounded = (top, bottom) => divided(top, bottom * step) * step;
  const bases = new Map();
  const add = (tax, cents) => bases.set(tax, (bases.get(tax) ?? 0n) + cents);

  const lines = Array.from({ length: int(1, 12) }, (_, at) => {
    const tax = isOutside ? OUTSIDE : pick(TAXES);
    const [thousandths, tenThousandths] = [int(-2000, 40_000), int(0, 5_000_000)];
    const [per, discount, fee] = [pick([1, 1, 12, 100]), pick([0, 0, 2.5, 10, 33.33]), pick([0, 0, int(1, 20)])];
    const base = rounded(BigInt(thousandths) * BigInt(tenThousandths), 100_000n * BigInt(per));
    add(tax, base - rounded(base * hundredths(discount), 10_000n) + hundredths(fee));
    const charges = fee ? [{ reason: "Packing", amount: fee }] : [];
    const [quantity, price] = [thousandths / 1000, tenThousandths / 10_000];
    return { name: `Item ${at} "ü" & <b>`, quantity, unit: pick(["h", "KGM"]), price, per, discount, charges, ...tax };
  });
  const percent = pick([0, 3, 12.5]);
  for (const [tax, base] of [...bases]) add(tax, -rounded(base * hundredths(percent), 10_000n));
  const [freight, freightTax, paid] = [int(1, 90), isOutside ? OUTSIDE : pick(TAXES), pick([0, int(1, 500)])];
  add(freightTax, hundredths(freight));
  const due = [...bases].reduce(
    (sum, [{ vat_rate = 0 }, base]) => sum + base + rounded(base * hundredths(vat_rate), 10_000n),
    -hundredths(paid),
  );
  const invoice = {
    ...SMALLEST,
    ...isOutside && { seller: { name: "Club", country: "DE", id: "1" }, buyer: { name: "Member", country: "DE" } },
    ...seed % 3 === 0 && { type: "credit_note", preceding: ["R-0"] },
    number: `R-${seed}`,
    currency,
    delivery: { date: "2026-03-01", country: "FR" },
    exemptions: { exempt: "Article 132" },
    payment: { iban: "DE89370400440532013000" },
    lines,
    allowances: percent ? [{ reason: "Rebate", percent }] : [],
    charges: [{ reason: "Freight", amount: freight, ...freightTax }],
    totals: { paid },
  };
  return { invoice, due };
}

const OUTSIDE = { vat_category: "not_subject" };

/** Records for `--each`, each with an `id` and a whole invoice. */
export function recordsOf(invoices) {
  return invoices.map((invoice, id) => JSON.stringify({ id, invoice })).join("\n");
}
