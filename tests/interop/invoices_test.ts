import assert from "node:assert/strict";
import { join } from "node:path";
import { FULLEST, randomInvoice, recordsOf, SELLER, SMALLEST } from "../support/invoices.ts";
import { assertConforms, judge } from "../support/judges.ts";
import { folderWithExamples, refuse, succeed } from "../support/program.ts";
import { assertAccepted, pyhankoReports } from "../support/pyhanko.ts";
import { dataUri, Session } from "../support/session.ts";
import { makeSigner } from "../support/signers.ts";

const [TEMPLATE, EXAMPLE] = ["examples/factur-x.html", "examples/factur-x.yaml"];
const signer = makeSigner("Accounts");
const randoms = Array.from({ length: 12 }, (_, seed) => randomInvoice(seed));
const cwd = folderWithExamples({
  "me.pem": signer.key + signer.certificate,
  "terms.txt": "Terms",
  "shared.json": JSON.stringify({ currency: "EUR" }),
  "all.jsonl": recordsOf([...randoms.map(({ invoice }) => invoice), FULLEST]),
  "lines.csv": `Invoice;Date;Customer;Article;Item;Qty;Price;VAT
A-1;01.03.2026;"Müller: ""Ost"" #1";10.400;Paper;1.200;0,25;19
A-2;02.03.2026;;7;Ink;1;5,00;19
A-1;01.03.2026;x;8;Book;2;1.234,50;7`,
  "batch.yaml": `number: {{ invoice }}
date: {{ date }}
due_date: 2026-04-01
delivery: { date: {{ date }} }
currency: EUR
seller: ${JSON.stringify(SELLER)}
buyer: { name: {{ customer }}, country: DE }
lines:
{%- for row in rows %}
  - { name: {{ row.item }}, seller_id: {{ row.article }}, quantity: {{ row.qty }}, price: {{ row.price }}, vat_rate: {{ row.vat }} }
{%- endfor %}`,
});
const run = (...args) => succeed(args, { cwd });
const xmlIn = async (name) => (await judge("qpdf", ["--show-attachment=factur-x.xml", name], { cwd })).stdout;
const textOf = async (name) => (await judge("pdftotext", ["-layout", name, "-"], { cwd })).stdout;

Deno.test("invoices are PDF/A-3b, signed or not, and their pages agree with their XML", async () => {
  await run("create", TEMPLATE, "--invoice", EXAMPLE, "--strict", "-o", "example.pdf");
  const more = ["--conformance", "pdfua-1", "--attach", "terms.txt"];
  await run("create", TEMPLATE, "--invoice", EXAMPLE, ...more, "-o", "accessible.pdf");
  await run("sign", "example.pdf", "--key", "me.pem", "-o", "signed.pdf");
  await run("sign", "accessible.pdf", "--key", "me.pem", "--visible", "-o", "visible.pdf");
  await run("create", TEMPLATE, "--invoice", "shared.json", "--each", "all.jsonl", "--strict", "-o", "{{ id }}.pdf");
  const named = (...names) => names.map((name) => join(cwd, `${name}.pdf`));
  await assertConforms("3b", named("example", "accessible", "signed", "visible", ...randoms.keys(), randoms.length));
  await assertConforms("ua1", named("accessible", "visible"));
  assertAccepted((await pyhankoReports(cwd, "me.pem", ["signed.pdf"]))[0].signatures[0], "signed.pdf");
  assert.equal(await xmlIn("signed.pdf"), await xmlIn("example.pdf"));
  assert.match((await judge("pdfinfo", ["-meta", "signed.pdf"], { cwd })).stdout, /<fx:ConformanceLevel>EN 16931</);

  for (const [id, { invoice: { currency }, due }] of randoms.entries()) {
    const digits = (text) => BigInt(text.replace(/[^-\d]/g, ""));
    assert.equal(digits((await xmlIn(`${id}.pdf`)).match(/DuePayableAmount>(.*)</)[1]), due);
    const printed = digits((await textOf(`${id}.pdf`)).match(/(?:Amount due|Credited) +(.*)/)[1]);
    assert.equal(currency === "JPY" ? printed * 100n : printed, due);
  }
});

Deno.test("finished XML is embedded as it is, fills the template, and is shown by inspect", async () => {
  await run("create", TEMPLATE, "--invoice", EXAMPLE, "-o", "first.pdf");
  const xml = (await xmlIn("first.pdf")).replaceAll("\n", "\r\n");
  await succeed(["create", TEMPLATE, "--invoice", "-", "--strict", "-o", "second.pdf"], { cwd, stdin: xml });
  assert.equal(await xmlIn("second.pdf"), xml);
  assert.equal(await textOf("second.pdf"), await textOf("first.pdf"));
  const { stdout } = await run("inspect", "second.pdf");
  assert.match(stdout, /^seller: +Beispiel Druck GmbH, .*DE123456789\nbuyer: +Muster Buchhandel KG/m);
  assert.match(stdout, /^totals: +net 3223\.50 EUR, vat 373\.07 EUR, gross 3596\.57 EUR/m);
});

Deno.test("an accounting export in German becomes an invoice a group, and a bad one is named", async () => {
  const options = ["--each", "lines.csv", "--group-by", "invoice", "--input-locale", "de", "-o", "{{ invoice }}.pdf"];
  const reason = /A-2.*batch\.yaml: buyer\.name is required \(BR-07\)/;
  await refuse(["create", TEMPLATE, "--invoice", "batch.yaml", ...options], reason, { cwd });
  const xml = await xmlIn("A-1.pdf");
  for (const part of ["Müller: &quot;Ost&quot; #1", ">10.400<", ">1200<", ">20260301<", ">2998.83<"]) {
    assert.ok(xml.includes(part), part);
  }
});

Deno.test("what an invoice cannot be is refused", async () => {
  for (
    const [options, reason] of [
      [["--conformance", "pdfa-4"], /is PDF\/A-3b, and cannot be PDF\/A-4 too/],
      [["--each", "all.jsonl", "--join"], /holds one invoice/],
    ]
  ) await refuse(["create", TEMPLATE, "--invoice", EXAMPLE, "-o", "no.pdf", ...options], reason, { cwd });
  await refuse(["create", TEMPLATE, "--invoice", "terms.txt", "-o", "no.pdf"], /terms\.txt is no invoice/, { cwd });
});

Deno.test("an agent gives the invoice to create_pdf, and its markup sees the totals", async () => {
  await using server = await Session.start();
  assert.match(await server.error("create_pdf", { invoice: { ...SMALLEST, date: "" } }), /date is required \(BR-03\)/);
  const { document_id, totals } = await server.ok("create_pdf", { invoice: SMALLEST });
  assert.equal(totals.due, "119.00");
  const markdown = "---\ntitle: No. {{ invoice.number }}\n---\nDue: {{ invoice.totals.due }}";
  await server.ok("add_markdown", { document_id, markdown });
  const { invoice, metadata } = await server.ok("parse_pdf", { document_id });
  assert.deepEqual([invoice.buyer.name, invoice.totals.due, metadata.title], ["Buyer <SARL>", "119.00", "No. 1"]);
  Deno.writeFileSync(join(cwd, "agent.pdf"), await server.bytesOf(document_id));
  assert.match(await textOf("agent.pdf"), /Due: 119\.00/);

  const attachments = [{ source: dataUri(new TextEncoder().encode("<a>"), "text/xml"), name: "factur-x.xml" }];
  const damaged = await server.ok("create_pdf", { attachments });
  const { warnings } = await server.ok("parse_pdf", { document_id: damaged.document_id });
  assert.match(warnings.join(), /the invoice in factur-x\.xml cannot be read/);
});
