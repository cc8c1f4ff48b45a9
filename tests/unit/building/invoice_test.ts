import assert from "node:assert/strict";
import { utf8 } from "../../../src/base/bytes.ts";
import { prepareInvoice } from "../../../src/invoice/mod.ts";
import { BUYER, FULLEST, randomInvoice, SELLER, SMALLEST } from "../../support/invoices.ts";

const prepare = (changes) => prepareInvoice({ ...SMALLEST, ...changes }, "a.yaml");
const line = (changes) => ({ lines: [{ ...SMALLEST.lines[0], ...changes }] });
const untaxed = (vat_category) => line({ vat_rate: undefined, vat_category });
const xmlOf = async (changes) => new TextDecoder().decode((await prepare(changes)).xml());
const finished = (xml) => prepareInvoice(utf8(xml), "a.xml");
const asData = (value) => JSON.parse(JSON.stringify(value));

Deno.test("the amount due agrees with whole-number arithmetic", async () => {
  for (let seed = 0; seed < 300; seed++) {
    const { invoice, due } = randomInvoice(seed);
    assert.equal(BigInt((await prepare(invoice)).invoice.totals.due.replace(".", "")), due, `seed ${seed}`);
  }
});

Deno.test("halves round away from zero, and VAT once for each rate", async () => {
  for (const [quantity, total] of [[1, "1.01"], [-1, "-1.01"]]) {
    assert.equal((await prepare(line({ quantity, price: 1.005 }))).invoice.totals.net, total);
  }
  assert.equal((await prepare(line({ quantity: -1, price: 0.001 }))).invoice.totals.net, "0.00");
  const lines = ["19", "19.0", "19 %"].map((vat_rate) => ({ name: "A", quantity: 1, price: 0.02, vat_rate }));
  assert.deepEqual((await prepare({ lines })).invoice.vat, [{
    category: "S",
    rate: "19",
    base: "0.06",
    amount: "0.01",
  }]);
  assert.equal((await prepare({ totals: { paid: 0.1 + 0.2 } })).invoice.totals.due, "118.70");
});

Deno.test("our XML reads back as the invoice that it was written from, under any prefixes", async () => {
  for (const invoice of [FULLEST, SMALLEST, ...Array.from({ length: 20 }, (_, seed) => randomInvoice(seed).invoice)]) {
    const written = await prepare(invoice);
    const xml = (await xmlOf(invoice)).replace(/(<\/?|xmlns:)ram/g, "$1x");
    const read = await finished(xml);
    const [before, after] = [written, read].map(({ invoice: { exemptions: _, lines, ...rest } }) =>
      asData({ ...rest, lines: lines.map((each) => ({ ...each, discount: undefined })) })
    );
    assert.deepEqual(after, before);
    assert.deepEqual(read.warnings, []);
    assert.deepEqual(read.xml(), utf8(xml));
  }
});

Deno.test("a fault names its field and its rule", async () => {
  const two = [...SMALLEST.lines, { ...SMALLEST.lines[0], vat_rate: 7 }];
  for (
    const [changes, message] of [
      [{ number: " " }, /^a\.yaml: number is required \(BR-02\)$/],
      [{ date: "2026-02-30" }, /date must be a date such as 2026-03-01, but is "2026-02-30"/],
      [{ date: "2026-13-01" }, /date must be a date/],
      [{ currency: "Euro" }, /currency must be .*BR-CL-04/],
      [{ buyer: undefined }, /buyer is required \(BR-07\)/],
      [{ buyer: { name: "B" } }, /buyer\.country is required \(BR-11\)/],
      [{ buyer: { ...BUYER, country: "UK" } }, /buyer\.country must be .*BR-CL-14/],
      [{ seller: { ...SELLER, vat_id: "123456789" } }, /seller\.vat_id must start .*BR-CO-09/],
      [{ seller: { name: "S", country: "DE", tax_number: "1" } }, /seller\.vat_id is required.*BR-CO-26/],
      [{ seller: { name: "S", country: "DE", id: "1" } }, /seller\.tax_number is required.*BR-S-02/],
      [{ seller: { ...SELLER, contry: "DE" } }, /unknown field "contry" in seller/],
      [{ lines: [] }, /lines is required \(BR-16\)/],
      [line({ price: undefined }), /lines\[0\]\.price is required \(BR-26\)/],
      [line({ price: -1 }), /lines\[0\]\.price must not be negative \(BR-27\)/],
      [line({ price: "12,50" }), /lines\[0\]\.price must be a number such as 1234\.50, but is "12,50"/],
      [line({ unit: "bushel" }), /lines\[0\]\.unit must be .*BR-CL-23/],
      [line({ vat_rate: undefined }), /lines\[0\]\.vat_rate is required \(BR-CO-04\)/],
      [line({ vat_rate: 0 }), /lines\[0\]\.vat_category is required where the rate is 0/],
      [line({ vat_category: "export" }), /lines\[0\]\.vat_rate must be 0 .*BR-G-05/],
      [line({ total: 101 }), /lines\[0\]\.total is 101\.00, but comes to 100\.00/],
      [line({ allowances: [{ amount: 1 }] }), /lines\[0\]\.allowances\[0\]\.reason is required \(BR-42\)/],
      [untaxed("exempt"), /exemptions\.exempt is required \(BR-E-10\)/],
      [untaxed("intra_community"), /delivery\.country is required .*BR-IC-12/],
      [untaxed("not_subject"), /vat_id must be left out .*BR-O-02/],
      [{ ...untaxed("AE"), buyer: { name: "B", country: "FR" } }, /buyer\.vat_id .*BR-AE-02/],
      [{ exemptions: { standard: "None" } }, /takes no exemption \(BR-S-10\)/],
      [{ lines: two, charges: [{ reason: "Freight", amount: 5 }] }, /charges\[0\]\.vat_rate is required \(BR-37\)/],
      [{ totals: { gross: 120 } }, /totals\.gross is 120\.00, but comes to 119\.00 \(BR-CO-15\)/],
      [{ totals: { paid: 1.234 } }, /totals\.paid must have at most two decimals/],
      [{ vat: [{ category: "S", rate: 19, amount: 19.01 }] }, /vat\[0\]\.amount is 19\.01.*BR-CO-17/],
      [{ payment: { means: "transfer" } }, /payment\.iban is required .*BR-61/],
      [{ payment: { card: "4111111111111111" } }, /payment\.card must be .*\(BR-51\)$/],
      [{ period: { start: "2026-02-02", end: "2026-02-01" } }, /period\.end is before its start \(BR-29\)/],
      [{ vat_currency: "PLN" }, /BR-53/],
    ]
  ) await assert.rejects(prepare(changes), { name: "Failure", message });
});

Deno.test("what a recipient may turn down is a warning", async () => {
  const { warnings } = await prepare({ due_date: "", delivery: {}, ...line({ unit: "ZZ9" }) });
  assert.deepEqual(warnings.map((warning) => warning.match(/\((BR.*)\)/)[1]), ["BR-CO-25", "BR-FX-EN-04", "BR-CL-23"]);
  const mistyped = await prepare({ payment: { iban: "DE89370400440532013001", bic: "COBA" } });
  assert.deepEqual(mistyped.warnings, ["payment.iban is not valid", "payment.bic is not valid"]);
});

Deno.test("finished XML must state its totals rightly, but may round VAT its own way", async () => {
  const xml = await xmlOf({});
  for (
    const [changed, message] of [
      [xml.replace(">119.00</ram:Grand", ">120.00</ram:Grand"), /totals\.gross is 120\.00.*BR-CO-15/],
      [xml.replace(/<ram:DuePayable.*/, ""), /totals\.due is required \(BR-15\)/],
      [xml.replace(' unitCode="C62"', ""), /lines\[0\]\.unit is required \(BR-23\)/],
      [xml.replaceAll(">19.00<", ">21.00<"), /vat\[0\]\.amount is 21\.00.*BR-CO-17/],
      [xml.replace("urn:cen.eu:en16931:2017", "urn:factur-x.eu:1p0:minimum"), /its profile is .*minimum/],
      [xml.slice(0, -200), /not well-formed XML/],
      ['<Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2"/>', /it is UBL/],
    ]
  ) await assert.rejects(finished(changed), { name: "Failure", message });
  const { invoice, warnings } = await finished(xml.replaceAll(">19.00<", ">19.01<").replaceAll("119.00", "119.01"));
  assert.equal(invoice.totals.due, "119.01");
  assert.match(warnings.join(), /vat\[0\]\.amount is 19\.01, but comes to 19\.00/);
});
