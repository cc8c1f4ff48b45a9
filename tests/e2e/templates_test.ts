import assert from "node:assert/strict";
import { join } from "node:path";
import { created, fromMarkdown } from "../support/documents.ts";
import { folderWith, nextpdf, refuse, succeed } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";

const filled = (template, data) =>
  fromMarkdown(template, ["--data", "data.json"], { "data.json": JSON.stringify(data) });
const namesIn = (folder) => [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
const linesOf = async (...path) => (await readBack(Deno.readFileSync(join(...path)))).lines;

Deno.test("data stays text in every place of a template", async () => {
  const v = '# a|*b* <i> &amp; `c` [d](e) \\ "{page}": {{ v }}';
  const template =
    '---\ntitle: {{ v }}\nfooter: "{{ v }}"\n---\n{{ v }}\n\n| H | I |\n|---|---|\n| {{ v }} | x |\n\n```\n{{ v }}\n```\n\n' +
    "<p>{% echo v %}</p>\n\n**{{ none }}**\n\n{% capture c %}{{ v }}{% endcapture %}{{ c }}";
  const pdf = await filled(template, { v, none: "" });
  assert.deepEqual(pdf.lines, [v, "H I", `${v} x`, v, v, v, v]);
  assert.equal(pdf.info.Title, v);
  assert.ok(!pdf.roles.includes("H1") && pdf.pages[0].links.length === 0);
});

Deno.test("a line end in data stays within its cell, a link's target works, and raw opts in to markup", async () => {
  const pdf = await filled("| H |\n|---|\n| {{ a }} |\n\n[x]({{ url }})\n\n{{ md | raw }}", {
    a: "one\r\n\r\n# two",
    url: "https://example.com/a b",
    md: "## Raw",
  });
  assert.deepEqual(pdf.lines, ["H", "one", "# two", "x", "Raw"]);
  assert.equal(pdf.pages[0].links[0].url, "https://example.com/a%20b");
});

Deno.test("an operations file is a template too", async () => {
  const files = {
    "t.yaml": "operations:\n  - op: add_text\n    text: {{ a }}\n    x: {{ x }}",
    "d.yaml": 'a: "b: [c"\nx: 050',
  };
  const pdf = await created("t.yaml", files, ["--data", "d.yaml"]);
  assert.deepEqual([pdf.lines, Math.round(pdf.items[0].x)], [["b: [c"], 50]);
});

Deno.test("numbers keep their spelling, sums are exact, and a value that is no number is an error", async () => {
  const files = { "d.yaml": "zip: 01234\nprice: 12.50\nid: 12345678901234567890\nday: 2026-03-01" };
  const template =
    '{{ zip }} {{ price }} {{ id }} {{ 0.1 | plus: 0.2 }} {{ price | times: 100 | number: 2, "de" }} {{ day | date: "%-d %b" }}';
  assert.deepEqual((await fromMarkdown(template, ["--data", "d.yaml"], files)).lines, [
    "01234 12.50 12345678901234567890 0.3 1.250,00 1 Mar",
  ]);
  await assert.rejects(filled("a\n{{ n | times: 2 }}", { n: "12,50" }), /line 2: "12,50" is not a plain number/);
});

Deno.test("a missing variable is an error with its line, unless the template asks about it", async () => {
  await assert.rejects(
    filled("---\ntitle: t\n---\n\n{{ customer.nmae }}", { customer: {} }),
    /in\.md, line 5: undefined variable: customer\.nmae/,
  );
  assert.deepEqual((await filled('{% if a %}x{% endif %}{{ b | default: "none" }}', {})).lines, ["none"]);
});

Deno.test("a bad record is named and the rest go on; no value leaves the folder or takes another's file", async () => {
  const cwd = folderWith({
    "t.md": "{{ full_name }}",
    "r.csv":
      "Customers\r\n\r\nID;Full Name\r\na;First\r\n../up;Second\r\nA;Twin\r\n;Nameless\r\nb;x;extra\r\nc\r\nd;Last\r\n",
  });
  const { code, stdout, stderr } = await nextpdf([
    "create",
    "t.md",
    "--each",
    "r.csv",
    "-o",
    "out/{{ id }}.pdf",
    "--json",
  ], { cwd });
  assert.equal(code, 2);
  assert.deepEqual(namesIn(join(cwd, "out")), ["___up.pdf", "a.pdf", "d.pdf"]);
  assert.deepEqual(await linesOf(cwd, "out/a.pdf"), ["First"]);
  assert.deepEqual(JSON.parse(stdout).failed.map(({ record }) => record), ["row 6", "row 7", "row 8", "row 9"]);
  assert.match(stderr, /r\.csv, row 6: out\/A\.pdf is already the file of row 4/);
});

Deno.test("shards share out every record exactly once, over several threads", async () => {
  const records = Array.from({ length: 200 }, (_, n) => JSON.stringify({ n })).join("\n\n");
  const cwd = folderWith({ "t.md": "{{ word }} {{ n }}", "r.jsonl": records, "d.json": '{"word": "Number"}' });
  const files = [];
  for (const shard of ["1/2", "2/2"]) {
    const { stdout } = await succeed([
      "create",
      "t.md",
      "--data",
      "d.json",
      "--each",
      "r.jsonl",
      "-o",
      "out/{{ n }}.pdf",
      "--shard",
      shard,
      "--json",
    ], { cwd });
    files.push(...JSON.parse(stdout).files);
  }
  assert.deepEqual([files.length, namesIn(join(cwd, "out")).length], [200, 200]);
  assert.deepEqual(await linesOf(cwd, "out/199.pdf"), ["Number 199"]);
  await refuse(["create", "t.md", "--each", "r.jsonl", "-o", "a.pdf"], /-o must name a file for each record/, { cwd });
  await refuse(["create", "t.md", "--each", "r.jsonl", "-o", "{{n}}.pdf", "--shard", "0/2"], /I from 1 to N/, { cwd });
});

Deno.test("another encoding is refused until it is named", async () => {
  const saved = {
    "windows-1252": [0x47, 0x72, 0xfc, 0xdf, 0x65],
    "shift_jis": [0x90, 0xbf, 0x8b, 0x81],
    "utf-16": [0xff, 0xfe, 0x47, 0, 0xfc, 0],
  };
  for (const [encoding, expected] of [["windows-1252", "Grüße"], ["shift_jis", "請求"], ["utf-16", "Gü"]]) {
    const files = { "a.csv": Uint8Array.from(saved[encoding]) };
    await assert.rejects(created("a.csv", files), /a\.csv is not UTF-8 text[^]*--encoding/);
    assert.deepEqual((await created("a.csv", files, ["--encoding", encoding])).lines, [expected]);
  }
});

Deno.test("a fault in an operations file names the operation", async () => {
  const run = (text, message) =>
    refuse(["create", "a.yaml", "-o", "a.pdf"], message, { cwd: folderWith({ "a.yaml": text }) });
  await run("operations: [{op: add_page}, {op: add_txt}]", /operation 2: unknown op "add_txt"[^]*add_text/);
  await run(
    "operations: [{op: add_text, text: a, colour: red}]",
    /operation 1 \(add_text\): unknown argument "colour"[^]*color/,
  );
  await run("titel: a\noperations: []", /unknown argument "titel"/);
  await run("title: a", /no list of operations/);
  await run("operations: &a [*a]", /a\.yaml/);
});

Deno.test("numbers that arrive as text compare as numbers, and a long id in JSON keeps its digits", async () => {
  const template =
    "{% if a < b %}less{% endif %} {% if a == 9 %}nine{% endif %} {% if zip != code %}apart{% endif %} {{ id }}";
  const files = { "d.json": '{"a": "9", "b": "10", "zip": "01", "code": "1", "id": 12345678901234567890}' };
  assert.deepEqual((await fromMarkdown(template, ["--data", "d.json"], files)).lines, [
    "less nine apart 12345678901234567890",
  ]);
  await assert.rejects(created("a.csv", { "a.csv": "a,b\n1,\0" }), /line 2 has a NUL/);
});

Deno.test("a template that prints nothing with its data is not called empty", async () => {
  const cwd = folderWith({ "t.md": "{% for row in rows %}{{ row.a }}{% endfor %}", "d.csv": "a,b\n" });
  await refuse(["create", "t.md", "--data", "d.csv", "-o", "a.pdf"], /t\.md prints nothing with this data/, { cwd });
});
