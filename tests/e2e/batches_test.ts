import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { created, fromMarkdown } from "../support/documents.ts";
import { folderWith, refuse, ROOT, succeed } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";
import { Session } from "../support/session.ts";
import { rowsOf, workbook } from "../support/workbook.ts";

const linesOf = async (...path) => (await readBack(Deno.readFileSync(join(...path)))).lines;
const LINES = [["Invoice No", "item", "price"], ["A", "Bolt", 2], ["B", "Plate", 9], ["A", "Nut", 1.5]];
const csvOf = (rows) => rows.map((row) => row.join(",")).join("\n");
const SUMMARY = '{{ invoice_no }} {{ item }} {{ rows | map: "item" | join: "+" }} {{ rows | sum: "price" }}';
const grouped = (file) => ["create", "t.md", "--each", file, "--group-by", "Invoice No", "-o", "{{ invoice_no }}.pdf"];

Deno.test("--group-by gathers lines that are apart, from CSV and XLSX, and leaves a totals row out", async () => {
  const rows = [...LINES, ["Total", "", 12.5]];
  for (const [file, content] of [["l.csv", csvOf(rows)], ["l.xlsx", workbook({ A: rowsOf(rows) })]]) {
    const cwd = folderWith({ "t.md": SUMMARY, [file]: content });
    assert.match((await succeed(grouped(file), { cwd })).stderr, /row 5: it is the total .* left out/);
    assert.deepEqual(await linesOf(cwd, "A.pdf"), ["A Bolt Bolt+Nut 3.5"]);
    assert.deepEqual(await linesOf(cwd, "B.pdf"), ["B Plate Plate 9"]);
  }
});

Deno.test("a line that belongs to no group stops the run before any invoice is short of it", async () => {
  for (
    const [line, message] of [[["", "Pin", 1], /row 5: it has no Invoice No/], [["A", 1, 2, 3], /row 5: it has more/]]
  ) {
    const cwd = folderWith({ "t.md": SUMMARY, "l.csv": csvOf([...LINES, line]) });
    await refuse(grouped("l.csv"), message, { cwd });
    assert.ok(!existsSync(join(cwd, "A.pdf")));
  }
  const cwd = folderWith({ "t.md": SUMMARY, "l.csv": csvOf(LINES) });
  await refuse(grouped("l.csv").with(5, "invoce"), /no column "invoce".*\nhint: did you mean invoice_no/, { cwd });
  await refuse(["create", "t.md", "--group-by", "a", "-o", "a.pdf"], /only goes with --each/, { cwd });
});

Deno.test("--data gives a table as rows, and the input locale leaves a map beside it alone", async () => {
  const files = { "l.csv": "n;m\n1.200;1\n0,5;1", "s.yaml": "rate: 1.200" };
  const args = ["--data", "s.yaml", "--data", "l.csv", "--input-locale", "de"];
  assert.deepEqual((await fromMarkdown('{{ rows | sum: "n" | times: rate }}', args, files)).lines, ["1440.6"]);
});

Deno.test("each record has its own locale, and every thread reads the input locale", async () => {
  const rows = Array.from({ length: 120 }, (_, at) => `${at};${at % 3 ? "de" : "en"};1.234,5`);
  const template = '---\nlocale: {{ to }}\n---\n{{ n | money: "EUR" }} {{ n }}';
  const cwd = folderWith({ "t.md": template, "l.csv": ["id;to;n", ...rows].join("\n") });
  await succeed(["create", "t.md", "--each", "l.csv", "--input-locale", "de", "-o", "{{ id }}.pdf"], { cwd });
  for (let id = 0; id < 120; id += 7) {
    assert.deepEqual(await linesOf(cwd, `${id}.pdf`), [`${id % 3 ? "1.234,50 €" : "€1,234.50"} 1.234,5`]);
  }
  await refuse(["create", "t.md", "--each", "l.csv", "--locale", "xx", "--join", "-o", "a.pdf"], /--input-locale/, {
    cwd,
  });
  await refuse(["create", "-", "--locale", "xx", "-o", "a.pdf"], /locale: "xx" is not a known/, { stdin: "a" });
});

Deno.test("--join counts pages and resolves links within each record, and stores a picture and a font once", async () => {
  const template = '---\nfooter: "{{ id }} {page}/{pages}"\n---\n![logo](logo.png)\n\n[Ω](#end)\n\n' +
    "{% for n in (1..more) %}\\newpage\n\nMore\n\n{% endfor %}# End";
  const logo = Deno.readFileSync(join(ROOT, "examples/figures/tide.png"));
  const pdf = await fromMarkdown(template, ["--each", "r.csv", "--join"], {
    "r.csv": "more,id\n1,A\n2,B\n1,C",
    "logo.png": logo,
  });
  assert.equal(pdf.pages.map(({ lines }) => lines.at(-1)).join(), "A 1/2,A 2/2,B 1/3,B 2/3,B 3/3,C 1/2,C 2/2");
  assert.deepEqual(pdf.pages.flatMap(({ links }) => links.map(({ page }) => page)), [2, 5, 7]);
  assert.deepEqual(pdf.outline.map(({ title, items }) => `${title} ${items[0].title}`), ["A End", "B End", "C End"]);
  const one = await fromMarkdown(template, ["--data", "d.yaml"], { "d.yaml": "more: 1\nid: A", "logo.png": logo });
  const count = ({ bytes }, pattern) => new TextDecoder("latin1").decode(bytes).match(pattern).length;
  for (const pattern of [/\/Subtype\/Image/g, /\/Length1/g]) assert.equal(count(pdf, pattern), count(one, pattern));
});

Deno.test("--join names every bad record and writes nothing", async () => {
  const cwd = folderWith({ "t.md": "{{ n | plus: 1 }}", "r.csv": "n\nx\n1\ny" });
  const args = ["create", "t.md", "--each", "r.csv", "--join", "-o", "a.pdf"];
  await refuse(args, /row 2: .*\n.*row 4: .*\n.*2 of 3 records failed; nothing was written/, { cwd });
  assert.ok(!existsSync(join(cwd, "a.pdf")));
});

Deno.test("include, render and layout read files beside the template, and data stays text in them", async () => {
  const files = {
    "t/in.md": '---\ntitle: {{ v }}\n---\n{% layout "base.md" %}{% include "parts/a" %} {% render "b.liquid", x: v %}',
    "t/base.md": "Top\n\n{% block %}{% endblock %}\n\nEnd",
    "t/parts/a.md": '{{ v }} {% include "./c.md" %}',
    "t/parts/c.md": '{% include "../../shared.md" %}',
    "t/b.liquid": "{{ x }}",
    "shared.md": "**shared**",
    "d.yaml": 'v: "*v*"',
  };
  const pdf = await created("t/in.md", files, ["--data", "d.yaml"]);
  assert.deepEqual([pdf.info.Title, pdf.lines], ["*v*", ["Top", "*v* shared *v*", "End"]]);
});

Deno.test("a fault in an included file is named there, and data cannot lead out of the folder", async () => {
  const cwd = folderWith({ "bad.md": "\n{{ nope }}", "loop.md": '{% include "loop.md" %}', "d.yaml": "v: ../x.md" });
  for (
    const [name, message] of Object.entries({
      '"bad.md"': /bad\.md, line 2: undefined variable: nope/,
      '"none.md"': /line 1: .*none\.md/,
      '"loop.md"': /includes itself/,
      "v": /comes from the data/,
    })
  ) await refuse(["create", "-", "--data", "d.yaml", "-o", "a.pdf"], message, { cwd, stdin: `{% include ${name} %}` });
});

Deno.test("a barcode is a figure wherever it stands; a bad one is an error, and a tiny one a warning", async () => {
  const template = '{{ v | barcode: "qr" }}\n**bold**\n\n| H |\n|---|\n| {{ v | barcode: "code128" }} |\n\n' +
    "![x](barcode:datamatrix,a%20b) {{ v | barcode: width: 3 }}";
  const pdf = await fromMarkdown(template, ["--data", "d.yaml"], { "d.yaml": "v: 'a|\"b'" });
  assert.equal(pdf.roles.filter((role) => role === "Figure").length, 4);
  assert.ok(pdf.lines.includes("bold") && pdf.lines.includes('a|"b'), pdf.lines.join());
  assert.match(pdf.stderr, /may not scan this small/);
  await refuse(["create", "-", "-o", "a.pdf"], /cannot encode "12" as ean13/, { stdin: "![x](barcode:ean13,12)" });
});

Deno.test("each joined record has form fields of its own", async () => {
  const files = { "t.html": '<label>Sum <input name="sum" value="{{ n }}"></label>', "r.csv": "n\n5\n7" };
  const { path } = await created("t.html", files, ["--each", "r.csv", "--join", "--form"]);
  const { stdout } = await succeed(["fields", path]);
  assert.match(stdout, /1\.sum.*5.*\n.*2\.sum.*7/);
});

Deno.test("on the server, an include and a data file answer to the path policy", async () => {
  const outside = folderWith({ "private.md": "Private", "r.csv": "a\n1" });
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf", {});
  for (
    const args of [
      { markdown: `{% include ${JSON.stringify(join(outside, "private.md"))} %}`, data: {} },
      { markdown: '{% include "private" %}', data: {}, base_dir: outside },
      { markdown: "{{ a }}", records: join(outside, "r.csv") },
    ]
  ) assert.match(await server.error("add_markdown", { document_id, ...args }), /rejected by security policy/);
});

Deno.test("a record's PDF is the same, byte for byte, whatever came before it in the batch", async () => {
  const examples = join(ROOT, "examples"), env = { SOURCE_DATE_EPOCH: "1800000000" };
  const records = Deno.readTextFileSync(join(examples, "orders.jsonl")).trim().split("\n");
  for (const template of ["invoice.md", "branded/invoice.html"]) {
    const cwd = folderWith({ "on.jsonl": records.join("\n"), "back.jsonl": records.toReversed().join("\n") });
    for (const order of ["on", "back"]) {
      const each = ["--each", join(cwd, `${order}.jsonl`), "-o", join(cwd, order, "{{ number }}.pdf")];
      await succeed(["create", template, "--data", "invoice.yaml", ...each], { cwd: examples, env });
    }
    assert.ok(records.length > 1);
    for (const name of records.map((record) => `${JSON.parse(record).number}.pdf`)) {
      assert.deepEqual(Deno.readFileSync(join(cwd, "on", name)), Deno.readFileSync(join(cwd, "back", name)));
    }
  }
});
