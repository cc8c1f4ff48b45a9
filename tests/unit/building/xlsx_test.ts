import assert from "node:assert/strict";
import { strToU8, zipSync } from "fflate";
import { parseXlsx } from "../../../src/markup/xlsx.ts";
import { readRecords } from "../../../src/template/data_files.ts";
import { rowsOf, workbook } from "../../support/workbook.ts";

const read = (bytes, options) => parseXlsx(bytes, "a.xlsx", { warn: assert.fail, ...options });

Deno.test("a number takes its format's zeros and is never rounded by it, and a date is ISO 8601", () => {
  const cases = [
    [0, 0.30000000000000004, "0.3"],
    [0, "1E-7", "0.0000001"],
    [4, 1234.5, "1234.50"],
    [2, 1.005, "1.005"],
    [9, 0.19, "0.19"],
    ["00000", 1067, "01067"],
    ['#,##0.00\\ "days";[Red]-0', -3, "-3.00"],
    ["[$€-407] #,##0.00", 2, "2.00"],
    ["General", 7, "7"],
    [14, 46082, "2026-03-01"],
    [14, 59, "1900-02-28"],
    ["[$-407]d/ mmmm yyyy;@", 46082.9, "2026-03-01"],
    [22, 46082.604166666664, "2026-03-01 14:30"],
    ["[h]:mm:ss", 1.50001157, "36:00:01"],
  ];
  const row = cases.map(([, value], at) => `<c s="${at}"><v>${value}</v></c>`).join("");
  const { rows } = read(workbook({ A: `<row>${row}</row>` }, { formats: cases.map(([format]) => format) }));
  assert.deepEqual(rows[0], cases.map(([, , text]) => text));
  const mac = workbook({ A: "<row><c><v>44620</v></c></row>" }, { formats: [14], properties: 'date1904="1"' });
  assert.deepEqual(read(mac).rows, [["2026-03-01"]]);
});

Deno.test("cells keep their columns and rows their numbers, under a title", () => {
  const strings = ["<r><t>A &amp; </t></r><r><t>B_x000D_\nC</t></r>", "<t>東京</t><rPh><t>トウキョウ</t></rPh>"];
  const sheet = rowsOf([["", "Export"], ["", "a", "b", "c"]]) +
    '<row r="5"><c r="B5" t="s"><v>0</v></c><c r="D5" t="s"><v>1</v></c></row>' +
    '<row><c r="B6" t="b"><v>1</v></c><c><f>1+1</f><v>2</v></c><c t="e"><v>#N/A</v></c></row>';
  assert.deepEqual(read(workbook({ A: sheet }, { strings })), {
    titles: ["Export"],
    rows: [["a", "b", "c"], ["A & B\nC", "", "東京"], ["TRUE", "2", "#N/A"]],
    rowNumbers: [2, 5, 6],
  });
});

Deno.test("of several sheets the first is read with a warning, or the one that is named", () => {
  const bytes = workbook({ One: rowsOf([[1]]), Two: rowsOf([[2]]) });
  const warnings = [];
  assert.deepEqual(read(bytes, { warn: (text) => warnings.push(text) }).rows, [["1"]]);
  assert.match(warnings[0], /only "One" is read/);
  assert.deepEqual(read(bytes, { sheet: "two" }).rows, [["2"]]);
  assert.throws(() => read(bytes, { sheet: "Three" }), /has no sheet "Three"/);
});

Deno.test("a workbook that cannot be read says why", async () => {
  const good = workbook({ A: rowsOf([["a"], [1]]) });
  for (
    const [bytes, message] of [
      [good.slice(0, 300), /a\.xlsx is damaged/],
      [workbook({ A: "<row><c><v" }), /a\.xlsx is damaged/],
      [workbook({ A: "<row><c><v>#N/A</v></c></row>" }), /is damaged: a cell of numbers holds "#N\/A"/],
      [workbook({ A: '<row><c t="s"><v>3</v></c></row>' }), /is damaged: a cell names a text that the file lacks/],
      [zipSync({ "content.xml": strToU8("<a/>") }), /is not an XLSX workbook/],
      [strToU8("a,b\n1,2"), /is not an XLSX workbook/],
      [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0), /old XLS file, or has a password/],
      [workbook({ A: '<row><c r="C1"><f>A1</f><v/></c></row>' }), /formula in C1 was saved without its result/],
      [workbook({ A: '<row><c r="XFD1"><v>1</v></c></row>'.repeat(1300) }), /limit of 20000000 cells/],
    ]
  ) await assert.rejects(readRecords({ bytes, name: "a.xlsx" }, { warn: assert.fail }), message);
});
