import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DOMParser } from "@xmldom/xmldom";
import { extractText, getDocumentProxy } from "unpdf";
import { EVERY_FIELD, line, onePage, THREE_CHAPTERS } from "../support/edit_samples.ts";
import { folderWith, refuse, succeed } from "../support/program.ts";
import { FORM, ONE_PAGE, pdfOf, stream } from "../support/revisions.ts";
import { dataUri, Session } from "../support/session.ts";

const LETTER = onePage(line("Dear Jane Doe, call 03-1234-5678 soon"));

function open(bytes) {
  return getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
}

async function pagesOf(bytes) {
  return (await extractText(await open(bytes))).text;
}

async function valuesOf(bytes) {
  const widgets = await (await (await open(bytes)).getPage(1)).getAnnotations();
  return Object.fromEntries(widgets.map(({ fieldName, fieldValue }) => [fieldName, fieldValue]));
}

Deno.test("with only fields, fill_form gives XFDF with nested names and escaped values", async () => {
  await using server = await Session.start();
  const fields = { "a.b": '<&">\n', "a.c": ["x", "y"], __proto__x: true, n: 7 };
  const { xfdf, field_count, document_id } = await server.ok("fill_form", {
    fields: JSON.stringify(fields),
    pdf_filename: 'a"b.pdf',
  });
  const root = new DOMParser().parseFromString(xfdf, "text/xml");
  const values = [...root.getElementsByTagName("value")].map((
    { parentNode, textContent },
  ) => [parentNode.parentNode.getAttribute("name"), parentNode.getAttribute("name"), textContent]);
  assert.deepEqual(values, [["a", "b", '<&">\n'], ["a", "c", "x"], ["a", "c", "y"], [null, "__proto__x", "Yes"], [
    null,
    "n",
    "7",
  ]]);
  assert.deepEqual([root.getElementsByTagName("f")[0].getAttribute("href"), field_count, document_id], [
    'a"b.pdf',
    4,
    undefined,
  ]);
  assert.match(await server.error("fill_form", { fields, flatten: true }), /needs a PDF/);
});

Deno.test("a bad name or value is an error that names it, and makes no document", async () => {
  await using server = await Session.start();
  const cases = [
    [{ "person.nmae": "x" }, /no field "person.nmae"[^]*did you mean "person.name"/],
    [{ size: "larg" }, /not an option[^]*did you mean "large"/],
    [{ allergy: "maybe" }, /not an option[^]*"no 無"/],
    [{ agree: "perhaps" }, /neither ticks nor unticks/],
    [{ zip: "123456" }, /holds 5 characters/],
    [{ side: "a\nb" }, /one line/],
    [{ side: "a\0" }, /control character U\+0000/],
    [{ allergy: ["y", "n"] }, /takes one value/],
    [{ signature: "Clerk" }, /signature field/],
    [{ person: { name: 2 ** 64 } }, /"name" has too many digits[^]*as a string/],
    [{ zip: "1", ZIP: "2" }, /given twice/],
  ];
  for (const [fields, message] of cases) {
    assert.match(await server.error("fill_form", { source: dataUri(EVERY_FIELD), fields }), message);
  }
  const long = { source: dataUri(EVERY_FIELD), fields: { side: "word ".repeat(40) } };
  assert.match(await server.error("fill_form", { ...long, flatten: true }), /too long to show/);
  assert.match((await server.ok("fill_form", long)).warnings.join(), /stored whole/);
  assert.match(await server.error("fill_form", { source: dataUri(LETTER), fields: { a: 1 } }), /has no form fields/);
});

Deno.test("a field that a signature locks is not filled", async () => {
  await using server = await Session.start();
  const locked = pdfOf({
    ...FORM,
    8: FORM[8].replace(/>>$/, "/V<</Type/Sig>>/Lock<</Action/Include/Fields[(Amount)]>>>>"),
  });
  assert.match(
    await server.error("fill_form", { source: dataUri(locked), fields: { Amount: 5 } }),
    /signature locks the field "Amount"/,
  );
});

Deno.test("fill reads YAML, JSON and XFDF as people save them, and what fields prints", async () => {
  const cwd = folderWith({
    "form.pdf": EVERY_FIELD,
    "a.yaml": "\ufeffperson:\r\n  name: 山田\r\nzip: 01234\r\nagree: Yes\r\ndays: [mon, Wed]\r\n",
    "a.json": '\ufeff{"person.name": "山田", "zip": "01234", "agree": true, "days": ["Mon", "Wed"]}',
    "a.xfdf": '\ufeff<xfdf><fields><field name="person"><field name="name"><value>山田</value></field></field>' +
      '<field name="days"><value>Mon</value><value>Wed</value></field></fields></xfdf>',
  });
  const fill = async (args, stdin) => (await succeed(["fill", "form.pdf", ...args, "-o", "-"], { cwd, stdin })).bytes;
  const filled = await fill(["a.yaml"]);
  const expected = await valuesOf(filled);
  assert.deepEqual([expected["person.name"], expected.zip, expected.agree, expected.days], ["山田", "01234", "Yes", [
    "Mon",
    "Wed",
  ]]);
  const printed = await Promise.all(
    [[], ["--json"]].map((options) => succeed(["fields", "-", ...options], { stdin: filled })),
  );
  const others = await Promise.all([
    fill(["a.json"]),
    fill(["--data", "a.xfdf", "--set", "zip=01234", "--set", "agree=x"]),
    ...printed.map(({ stdout }) => fill(["-"], stdout)),
  ]);
  for (const other of others) assert.deepEqual(await valuesOf(other), expected);
  assert.deepEqual(Deno.readFileSync(join(cwd, "form.pdf")), EVERY_FIELD);
});

Deno.test("fill keeps numbers as they were typed, and drops none of the values of a repeated name", async () => {
  const cwd = folderWith({
    "form.pdf": EVERY_FIELD,
    "numbers.json": '{\n\t"zip": 12.50,\n\t"notes": 12345678901234567890\n}',
    "twice.json": '{"zip": "1",\n"zip": "2"}',
  });
  const fill = (...args) => ["fill", "form.pdf", ...args, "-o", "-"];
  const [{ bytes }] = await Promise.all([
    succeed(fill("numbers.json", "--set", "days=Mon", "--set", "days=Wed"), { cwd }),
    refuse(fill("twice.json"), /twice.json, line 2: duplicated/, { cwd }),
    refuse(fill("--set", "zip=1", "--set", "zip=2"), /"zip" takes one value/, { cwd }),
  ]);
  const { zip, notes, days } = await valuesOf(bytes);
  assert.deepEqual([zip, notes, days], ["12.50", "12345678901234567890", ["Mon", "Wed"]]);
});

Deno.test("fill names FDF as a format that it does not read", async () => {
  const cwd = folderWith({ "form.pdf": EVERY_FIELD, "a.fdf": Uint8Array.of(0x25, 0xe2, 0xe3) });
  await refuse(["fill", "form.pdf", "a.fdf", "-o", "-"], /a\.fdf is FDF[^]*XFDF/, { cwd });
});

Deno.test("redact lists its hits in a dry run, and an area from that list removes the same text", async () => {
  const cwd = folderWith({ "in.pdf": LETTER, "terms.txt": "\ufeffＪＡＮＥ  doe\r\n\r\nnobody\r\n" });
  const dry = await succeed([
    "redact",
    "in.pdf",
    "--terms-file",
    "terms.txt",
    "--types",
    "Phone",
    "--dry-run",
    "-o",
    "out.pdf",
  ], { cwd });
  const hits = dry.stdout.trim().split("\n").map((row) => row.split("\t"));
  assert.deepEqual(hits.map(([, , text]) => text), ["Jane Doe", "03-1234-5678"]);
  assert.match(dry.stderr, /"nobody" matched nothing/);
  assert.equal(existsSync(join(cwd, "out.pdf")), false);

  const areas = hits.flatMap(([place]) => ["--area", place.replace("page ", "")]);
  for (const targets of [["jane doe", "--types", "all"], areas]) {
    const { bytes } = await succeed(["redact", "in.pdf", ...targets, "-o", "-"], { cwd });
    assert.match((await pagesOf(bytes))[0], /^Dear\s*, call\s+soon$/);
  }
});

Deno.test("redact_pdf stores its result, does not repeat what it removed, and warns of a page without text", async () => {
  await using server = await Session.start();
  const result = await server.ok("redact_pdf", { source: dataUri(LETTER), types: "phone" });
  assert.equal(result.redaction_count, 1);
  assert.doesNotMatch(JSON.stringify(result), /1234-5678/);
  assert.doesNotMatch((await pagesOf(await server.bytesOf(result.document_id)))[0], /\d/);
  const scan = await server.ok("redact_pdf", {
    source: dataUri(onePage("0 0 9 9 re f")),
    types: ["email"],
    dry_run: true,
  });
  assert.deepEqual([scan.document_id, scan.warnings.length], [undefined, 1]);
  assert.match(scan.warnings[0], /no text on page 1/);
  const both = { source: dataUri(LETTER), terms: ["Jane"], dry_run: true, file_path: "a.pdf" };
  assert.match(await server.error("redact_pdf", both), /dry run writes no file/);
});

Deno.test("redaction refuses what it cannot do, and writes nothing", async () => {
  const starred = onePage(line("a"), { trailer: "/Info 10 0 R", objects: { 10: "<</Title(a*b)>>" } });
  const cwd = folderWith({ "in.pdf": LETTER, "starred.pdf": starred, "text.pdf": "not a PDF" });
  const cases = [
    [["in.pdf"], /nothing to redact/],
    [["in.pdf", " "], /terms is blank/],
    [["in.pdf", "--types", "mail"], /email/],
    [["in.pdf", "--area", "1:2,3"], /PAGE:X,Y,WIDTH,HEIGHT/],
    [["in.pdf", "--area", "2:1,1,5,5"], /page 2, but the PDF has 1/],
    [["in.pdf", "--area", "1:500,1,5,5"], /outside page 1, which is 106 x 71 mm/],
    [["text.pdf", "a"], /text.pdf: .*not a PDF/],
    // The mask itself spells this term, so no number of passes is rid of it.
    [["starred.pdf", "*"], /could not be removed from the document information/],
  ];
  await Promise.all(cases.map(([args, message]) => refuse(["redact", ...args, "-o", "out.pdf"], message, { cwd })));
  assert.equal(existsSync(join(cwd, "out.pdf")), false);
});

Deno.test("merge and pages pick, order and turn pages", async () => {
  const cwd = folderWith({ "book.pdf": THREE_CHAPTERS, "a:b.pdf": LETTER });
  const firstWords = async (bytes) => (await pagesOf(bytes)).map((text) => text.split(" ")[0]);
  const merged = await succeed(["merge", "book.pdf:3", "a:b.pdf", "book.pdf:1-2", "-o", "-"], { cwd });
  assert.deepEqual(await firstWords(merged.bytes), ["Gamma", "Dear", "Alpha", "Beta"]);

  await succeed(["pages", "-", "2-", "-o", "part-{page}.pdf"], { cwd, stdin: THREE_CHAPTERS });
  assert.deepEqual(await firstWords(Deno.readFileSync(join(cwd, "part-3.pdf"))), ["Gamma"]);
  assert.deepEqual([1, 2].map((page) => existsSync(join(cwd, `part-${page}.pdf`))), [false, true]);

  await succeed(["pages", "book.pdf", "last", "1", "--rotate", "90:3", "-o", "book.pdf"], { cwd });
  const picked = Deno.readFileSync(join(cwd, "book.pdf"));
  assert.deepEqual(await firstWords(picked), ["Gamma", "Alpha"]);
  const pdf = await open(picked);
  assert.deepEqual([(await pdf.getPage(1)).rotate, (await pdf.getPage(2)).rotate], [90, 0]);

  await refuse(["pages", "book.pdf", "3", "-o", "out.pdf"], /book.pdf: there is no page 3: it has 2 pages/, { cwd });
  await refuse(["pages", "book.pdf", "--rotate", "45", "-o", "out.pdf"], /multiple of 90/, { cwd });
});

Deno.test("a split warns once, and gives each file its own page though one replaces the input", async () => {
  const numbers = Array.from({ length: 10 }, (_, at) => at + 1);
  const signed = pdfOf({
    ...FORM,
    2: `<</Type/Pages/Kids[${numbers.map((page) => `${10 + page} 0 R`).join(" ")}]/Count 10/MediaBox[0 0 300 200]>>`,
    8: FORM[8].replace(/>>$/, "/V<</Type/Sig>>>>"),
    ...Object.fromEntries(numbers.flatMap((page) => [
      [10 + page, ONE_PAGE[3].replace("4 0 R", `${30 + page} 0 R`)],
      [30 + page, stream(line(page))],
    ])),
  });
  const cwd = folderWith({ "01.pdf": signed });
  const { stdout, stderr } = await succeed(["pages", "01.pdf", "--json", "-o", "{page}.pdf"], { cwd });
  const { files, warnings } = JSON.parse(stdout);
  assert.deepEqual(warnings, ["01.pdf is signed; its signatures do not carry over"]);
  assert.equal(stderr, `nextpdf: warning: ${warnings[0]}\n`);
  assert.equal(files.length, 10);
  for (const page of numbers) {
    assert.deepEqual(await pagesOf(Deno.readFileSync(join(cwd, `${page}.pdf`.padStart(6, "0")))), [String(page)]);
  }
});
