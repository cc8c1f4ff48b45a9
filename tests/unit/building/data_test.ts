import assert from "node:assert/strict";
import { parseCsv } from "../../../src/markup/csv.ts";
import { isoDate } from "../../../src/template/dates.ts";
import { splitFrontMatter } from "../../../src/markup/front_matter.ts";
import { parseRecords } from "../../../src/template/records.ts";
import { compileTemplate } from "../../../src/template/template.ts";

const fill = (source, data, now) => compileTemplate(source, "a.md", String, { now })(data);

Deno.test("a date is the same day however it is spelt, and in every time zone", () => {
  for (const day of ["2024-03-01", "2024/3/1", "1 March 2024", "01-Mar-2024", "Mar 1, 2024", " 2024-03-01 0:00"]) {
    assert.equal(isoDate(day), "2024-03-01T00:00+00:00", day);
  }
  for (const day of ["1st March 2024", "1st of March 2024", "Friday, March 1st, 2024", "1. March 2024 12:00 AM"]) {
    assert.equal(isoDate(day), "2024-03-01T00:00+00:00", day);
  }
  for (const day of ["Fri, 01 Mar 2024 14:30 +0200", "March 1, 2024 at 2:30 pm GMT+02:00", "2024-03-01 14:30+02"]) {
    assert.equal(isoDate(day), "2024-03-01T14:30+02:00", day);
  }
  const printed = (day) => fill('{{ day | date: "%d %b %H:%M" }}', { day });
  assert.equal(printed("2024-03-01T00:30:00+0900"), "01 Mar 00:30");
  assert.equal(printed(1709251200), "01 Mar 00:00");
  assert.equal(printed(""), "");
  assert.equal(fill('{{ "now" | date: "%Y-%m-%d" }}', {}, new Date(86_400_000)), "1970-01-02");
});

Deno.test("a date that could be misread is refused with its line", () => {
  for (const day of ["01/03/2024", "01.03.2024", "45352", 20240301, "2024-02-30", "2024-13-01", "1 Foo 2024", "soon"]) {
    assert.throws(() => fill('\n{{ day | date: "%d" }}', { day }), /line 2: .* is not an unambiguous date/, day);
  }
});

Deno.test("sum refuses what is no number, where Liquid would skip it", () => {
  assert.equal(fill('{{ a | sum: "n" }} {{ b | sum }}', { a: [{ n: "1.50" }, { n: 2 }], b: [1, "2"] }), "3.5 3");
  assert.throws(() => fill('{{ a | sum: "n" }}', { a: [{ n: "1,50" }] }), /"1,50" is not a plain number/);
  assert.throws(() => fill('{{ a | sum: "m" }}', { a: [{ n: 1 }] }), /a\.md, line 1/);
});

Deno.test("front matter is found with any kind of line end", () => {
  for (const end of ["\n", "\r\n", "\r"]) {
    assert.deepEqual(splitFrontMatter(["---", "a: 1", "---", "b"].join(end)), { yaml: "a: 1\n", body: "\n\n\nb" });
  }
});

Deno.test("a header with an empty corner is no title", () => {
  const { titles, rows } = parseCsv("Sales,\n,Total\nNorth,1\nSouth,2\n", "a.csv");
  assert.deepEqual([titles, rows[0]], [["Sales"], ["", "Total"]]);
});

Deno.test("a JSON list saved as JSON Lines gives its records", async () => {
  assert.deepEqual(await parseRecords('[\n{"a": 1}\n]', "a.jsonl"), [{ place: "item 1", data: { a: 1 } }]);
});

Deno.test("a spreadsheet's totals row is noticed, and a customer called Total is not", async () => {
  const isTotal = async (last) => (await parseRecords(`name,fee\nA,1.10\nB,2.20\n${last}\n`, "a.csv")).at(-1).isTotal;
  assert.ok(await isTotal("Total,3.30"));
  for (const last of ["Total,9.00", "C,3.30"]) assert.equal(await isTotal(last), undefined);
});

Deno.test("a second header row, a row of units and a Markdown fence are each named", async () => {
  const body = "A,1,2.50,x\nB,2,3.00,y\n";
  await assert.rejects(parseRecords(`Item,,Values,\nid,count,price,note\n${body}`, "a.csv"), /two header rows/);
  await assert.rejects(parseRecords(`\`\`\`csv\nid,count,price,note\n${body}\`\`\``, "a.csv"), /Markdown fence/);
  const [units, ...rest] = await parseRecords(`id,count,price,note\n,pcs,EUR,\n${body}`, "a.csv");
  assert.match(units.problem, /holds units/);
  assert.deepEqual(rest.map(({ data }) => data.id), ["A", "B"]);
  assert.equal((await parseRecords(`id,count,price,note\nC,n/a,n/a,\n${body}`, "a.csv"))[0].data.id, "C");
});
