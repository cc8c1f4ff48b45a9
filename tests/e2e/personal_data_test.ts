import assert from "node:assert/strict";
import { drawnPdf, lines, stream, text } from "../support/drawn_pdf.ts";
import { folderWith, nextpdf } from "../support/program.ts";
import { dataUri, Session } from "../support/session.ts";

const PARTICULARS = [
  "Ann Roe, born 17.04.1986",
  "IBAN GB82 WEST 1234 5698 7654 32",
  "Steuer-ID 86 095 742 719",
  "Passport 548213976",
  "Logged in from 203.0.113.7",
  "Call 0341 / 123 45 67",
];
const ROWS = [["Name", "SSN", "Phone"], ["Ann Roe", "536228424", "2175550147"], ["Bob Roe", "536228425", "2175550148"]];
const table = (rows) => rows.flatMap((row, y) => row.map((cell, x) => text(50 + 120 * x, 100 + 16 * y, cell))).join("");

const widget = (y, entries) => `<</Type/Annot/Subtype/Widget/FT/Tx/P @page1/Rect[50 ${y} 250 ${y + 16}]${entries}>>`;
const XMP = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:a="urn:a" a:PassportNumber="C01X00T47"><a:by>ann&#64;example.com</a:by></rdf:Description>
</rdf:RDF></x:xmpmeta>`;
const HIDING = drawnPdf([
  { content: text(50, 100, "Dear colleague") + text(50, 900, "4111 1111 1111 1111"), entries: "/Annots[@a @b @c]" },
  { content: text(50, 100, "Yours"), entries: "/Annots[@note @link]" },
], {
  catalog: "/AcroForm<</Fields[@a @b @c]/DA(/plain 10 Tf 0 g)/DR @resources>>/Metadata @xmp",
  trailer: "/Info @info",
  objects: {
    a: widget(600, "/F 4/T(form[0].dateOfBirth[0])/V(17.04.1986)/AP<</N @look>>"),
    b: widget(500, "/F 2/T(f2)/TU(Social security number)/V(536228424)"),
    c: widget(400, "/F 4/T(reply)/V(bob@example.com)"),
    look: stream("BT /plain 10 Tf 2 4 Td (17.04.1986) Tj ET", "/Subtype/Form/BBox[0 0 200 16]/Resources @resources"),
    note: "<</Subtype/Text/Rect[0 0 9 9]/Contents(Pay NO93 8601 1117 947)/RC(<p>Call <b>415</b>-555-0132</p>)>>",
    link: "<</Subtype/Link/Rect[0 0 9 9]/A<</S/URI/URI(mailto:eve%40example.com)>>>>",
    info: "<</Author(ann@example.com)/Producer(Maker 11.0.23.45)>>",
    xmp: stream(XMP, "/Type/Metadata/Subtype/XML"),
  },
});

const cwd = folderWith({
  "particulars.pdf": drawnPdf([lines(50, 100, PARTICULARS)]),
  "table.pdf": drawnPdf([table(ROWS), table([["Eve Roe", "536228426", "2175550149"]])]),
  "hiding.pdf": HIDING,
  "clean.pdf": drawnPdf([text(50, 100, "Ann Roe, Main Street")]),
  "attached.pdf": drawnPdf([text(50, 100, "See the list")], {
    catalog: "/Names<</EmbeddedFiles<</Names[(a)<</F(list.csv)/EF<</F @list>>>>]>>>>",
    objects: { list: stream("ann@example.com") },
  }),
});
const pii = (...args) => nextpdf(["pii", ...args], { cwd });

Deno.test("pii looks for every type, and redact_pii for four unless it is asked", async () => {
  const { code, stdout } = await pii("particulars.pdf");
  const masked = "Ann Roe, born [DATE_OF_BIRTH]\nIBAN [IBAN]\nSteuer-ID [NATIONAL_ID]\nPassport [PASSPORT]\n" +
    "Logged in from [IP_ADDRESS]\nCall [PHONE]\n";
  assert.deepEqual([code, stdout], [1, masked]);
  await using server = await Session.start();
  const source = dataUri(Deno.readFileSync(`${cwd}/particulars.pdf`));
  const usual = await server.ok("redact_pii", { source });
  assert.deepEqual(usual.counts, { email: 0, phone: 1, ssn: 0, credit_card: 0 });
  assert.match(usual.note, /Not looked for: names, postal addresses, iban/);
  assert.equal((await server.ok("redact_pii", { source, types: ["all"] })).pii_count, 6);
  assert.deepEqual((await server.ok("redact_pii", { source, types: ["IBAN"] })).counts, { iban: 1 });
});

Deno.test("a clean run says what it cannot find, and that is no warning", async () => {
  for (const flags of [[], ["--strict"], ["--json"]]) {
    const { code, stderr } = await pii("clean.pdf", ...flags);
    assert.deepEqual([code, stderr], [0, "note: names and postal addresses cannot be found\n"]);
  }
  assert.match((await pii("clean.pdf", "--types", "email")).stderr, /not looked for: phone, ssn/);
  assert.match((await pii("attached.pdf")).stderr, /warning: the content of 1 attachment was not scanned/);
});

Deno.test("comments, fields, links, metadata and cropped text are scanned, and each find counts once", async () => {
  const { elsewhere, pii_count, redacted_text } = JSON.parse((await pii("hiding.pdf", "--json")).stdout);
  assert.deepEqual(elsewhere.map(({ type, where, page_index, count }) => [type, where, page_index, count]), [
    ["email", "metadata", undefined, 1],
    ["passport", "metadata", undefined, 1],
    ["ssn", "form field", 0, 1],
    ["credit_card", "cropped text", 0, 1],
    ["iban", "comment", 1, 1],
    ["phone", "comment", 1, 1],
    ["email", "link", 1, 1],
  ]);
  assert.match(redacted_text, /\[DATE_OF_BIRTH\]\s+\[EMAIL\]/);
  assert.equal(pii_count, 9);
  const { code, stderr } = await pii("hiding.pdf", "--pages", "2", "--types", "iban,ssn");
  assert.equal(code, 1);
  assert.match(stderr, /^Found 1 iban\.[^]*\n {2}comment on page 2: 1 iban\n/);
});

Deno.test("redaction removes what a heading, a field's name or a key gave away, and no other column", async () => {
  const amounts = ["Amount", "536220001", "536220002"];
  Deno.writeFileSync(`${cwd}/paid.pdf`, drawnPdf([table(ROWS.map((row, y) => [...row, amounts[y]]))]));
  for (const name of ["particulars.pdf", "table.pdf", "hiding.pdf", "paid.pdf"]) {
    const redacted = await nextpdf(["redact", name, "--types", "all", "--strict", "-o", `clean-${name}`], { cwd });
    assert.equal(redacted.code, 0, redacted.stderr);
    const { stdout } = await nextpdf(["text", `clean-${name}`], { cwd });
    assert.deepEqual(stdout.match(/\d+/g), name === "paid.pdf" ? amounts.slice(1) : null, name);
  }
  assert.equal((await pii("clean-hiding.pdf")).code, 0);
  assert.doesNotMatch((await nextpdf(["fields", "clean-hiding.pdf"], { cwd })).stdout, /536228424|1986/);
});
