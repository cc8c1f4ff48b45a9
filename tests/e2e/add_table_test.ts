import assert from "node:assert/strict";
import { created, fromOperations } from "../support/documents.ts";
import { readBack } from "../support/read_back.ts";
import { Session } from "../support/session.ts";

const table = (args, settings) => fromOperations([{ op: "add_table", ...args }], settings);
const near = (a, b) => assert.ok(Math.abs(a - b) < 0.1, `${a} is not ${b}`);

Deno.test("the header repeats on every page, as an artifact, and is never left alone", async () => {
  await using server = await Session.start();
  const rows = [["Head"], ...Array.from({ length: 40 }, (_, at) => [`row${at}`])];
  for (let filler = 17; filler < 22; filler++) {
    const { document_id } = await server.ok("create_pdf", { page_size: "A6" });
    await server.ok("add_text", { document_id, text: "x\n".repeat(filler).trim() });
    await server.ok("add_table", { document_id, rows });
    const { pages, items } = await readBack(await server.bytesOf(document_id));
    for (
      const lines of pages.map((page) => page.lines.filter((line) => line !== "x")).filter((lines, at) =>
        at || lines.length
      )
    ) {
      assert.ok(lines[0] === "Head" && lines.length > 1, lines.join());
    }
    assert.deepEqual(
      items.filter(({ artifact, text }) => !artifact && text !== "x").map(({ text }) => text),
      rows.flat(),
    );
  }
});

Deno.test("omitted end tags, entities and ragged rows come out as in a browser", async () => {
  const pdf = await table({ html: "<TABLE><tr><th>a<th>b<th>z<tr><td>c<th>d<tr><td>R&amp;D &lt;1&gt;<td>x<br>y<td>e" });
  assert.deepEqual(pdf.items.map(({ text }) => text), ["a", "b", "z", "c", "d", "R&D <1>", "x", "y", "e"]);
  near(pdf.find("d").x, pdf.find("b").x);
  assert.deepEqual(pdf.roles.join(" "), "Document Table THead TR TH TH TH TBody TR TD TH TD TR TD TD TD");
});

Deno.test("spans take their places, and the foot comes last wherever it is written", async () => {
  const pdf = await table({
    html:
      "<table><caption>cap</caption><tfoot><tr><td colspan=2>sum<td>S</tfoot><tr><td rowspan=2>A<td>B<td>C<tr><td>D<td>E</table>",
  });
  near(pdf.find("D").x, pdf.find("B").x);
  near(pdf.find("S").x, pdf.find("E").x);
  near(pdf.find("A").y, (pdf.find("B").y + pdf.find("D").y) / 2);
  assert.deepEqual([pdf.lines[0], pdf.lines.at(-1)], ["cap", "sum S"]);
});

Deno.test("numbers align right, and codes and dates do not", async () => {
  const pdf = await table({
    rows: [["Sum", "Code", "Date"], ["€1,200.50", "007", "1.2.2026"], [-3, "00815", "24.12.2026"], [
      "n/a",
      "01",
      "3.4.2026",
    ]],
  });
  for (const text of ["€1,200.50", "-3", "n/a"]) near(pdf.find(text).right, pdf.find("Sum").right);
  near(pdf.find("007").x, pdf.find("Code").x);
  near(pdf.find("1.2.2026").x, pdf.find("Date").x);
});

Deno.test("widths follow the content, unless they are given", async () => {
  const rows = [["No", "Text"], ["one two", "word ".repeat(80)]];
  const free = await table({ rows });
  assert.ok(free.find("Text").x < 40 && free.find("one two"));
  const fixed = await table({ rows, column_widths: [100, 50], align: ["left", "right"] });
  near(fixed.find("Text").right, 160 - (fixed.find("No").x - 10));
});

Deno.test("a row taller than a page continues on the next, under a row span too", async () => {
  const words = Array.from({ length: 900 }, (_, at) => `w${at}`);
  const html = `<table><thead><tr><th>H<th>I</thead><tr><td rowspan=2>${
    words.slice(0, 500).join(" ")
  }<td>first<tr><td>${words.slice(500).join(" ")}</table>`;
  const pdf = await table({ html }, { page_size: "A6" });
  assert.ok(pdf.pages.length > 5);
  assert.deepEqual(pdf.items.flatMap(({ text }) => text.match(/w\d+/g) ?? []).sort(), words.toSorted());
  for (const { y } of pdf.items) assert.ok(y < 138);
});

Deno.test("a table of many columns shrinks to fit, and one of too many is refused", async () => {
  const wide = (columns) => [Array.from({ length: columns }, (_, at) => `c${at}`), Array(columns).fill("12345")];
  const pdf = await table({ rows: wide(18) });
  assert.equal(pdf.lines[1], Array(18).fill("12345").join(" "));
  assert.ok(pdf.items.every(({ right }) => right < 200));
  await assert.rejects(table({ rows: wide(90) }), /90 columns is too wide/);
});

Deno.test("CSV as people save it gives the same table", async () => {
  const clean = ["Name Price", "Müller, A 1,5", 'say "hi" 2'];
  for (
    const text of [
      'Name,Price\n"Müller, A","1,5"\n"say ""hi""",2\n',
      '\ufeffName;Price\r\n\r\nMüller, A;1,5\r\n;\r\n"say ""hi""";2\r\n\r\n',
      'sep=|\rName|Price||\rMüller, A|1,5||\rsay "hi"|2||',
      '\tName\tPrice\n\tMüller, A\t1,5\n\tsay "hi"\t2',
      'Name, Price\n"Müller, A", "1,5"\n"say ""hi""", 2',
    ]
  ) assert.deepEqual((await created("a.csv", { "a.csv": text })).lines, clean, text);
  const titled = await created("a.csv", { "a.csv": "Prices, 2026\n\nName;Price\na;1\nb;2" });
  assert.deepEqual([titled.lines[0], titled.roles.slice(1, 4)], ["Prices, 2026", ["Table", "Caption", "THead"]]);
});

Deno.test("a table that cannot be read is refused with the cause", async () => {
  await assert.rejects(table({ html: "<p>no table</p>" }), /no <table>/);
  await assert.rejects(table({ html: "<table><tr><td>a", rows: [["a"]] }), /got html and rows/);
  await assert.rejects(table({ html: "<div>".repeat(50_000) }), /limit of 100 levels/);
  await assert.rejects(created("a.csv", { "a.csv": 'a,b\n1,"open\n2,3' }), /row 2: a quoted value is not closed/);
  await assert.rejects(created("a.csv", { "a.csv": "a\n".repeat(500_200) }), /limit of 500000 rows/);
});

Deno.test("a table too long for the page limit is refused by a count of pages that is never too high", async () => {
  const settings = { page_size: "40x30mm", margins: 5 };
  for (const row of [["a"], ["an ox ".repeat(40).trim()], ["x".repeat(200)]]) {
    const rows = (count) => ({ rows: Array(count).fill(row), header: false });
    const { pages } = await table(rows(20), settings), times = Math.ceil(40_000 / pages.length);
    const { message } = await table(rows(20 * times), settings).catch((error) => error);
    const least = Number(message.match(/at least (\d+) pages/)?.[1]);
    assert.ok(least <= pages.length * times, `${row}: ${message}`);
  }
});
