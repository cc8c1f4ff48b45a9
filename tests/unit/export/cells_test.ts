import assert from "node:assert/strict";
import { toCsv } from "../../../src/export/csv.ts";
import { readNumbers } from "../../../src/export/numbers.ts";

const column = (title, ...texts) => readNumbers([title, ...texts].map((text) => [text]), 1);
const valuesOf = (...texts) => column(...texts).numbers.slice(1).map(([number]) => number?.value);

Deno.test("amounts are read with their signs, units and separators", () => {
  assert.deepEqual(valuesOf("Sum", "1,234.50", "(12)", "$ (3.5)", "−4", "5-", "12.3%", "1 000", ".5", "1,23,456"), [
    1234.5,
    -12,
    -3.5,
    -4,
    -5,
    0.123,
    1000,
    0.5,
    123456,
  ]);
  assert.deepEqual(valuesOf("Summe", "1.234,50 €", "1.250", "0,5"), [1234.5, 1250, 0.5]);
  assert.deepEqual(valuesOf("金額", "１，２００円", "▲300"), [1200, -300]);
  assert.equal(column("Sum", "($1,200.00)").numbers[1][0].format, '"$"#,##0.00;("$"#,##0.00)');
});

Deno.test("codes, dates, ranges and marked figures stay text", () => {
  for (
    const text of [
      "1.2.3",
      "01/02/2026",
      "2026-01-02",
      "1.02.2026",
      "10-12",
      "+49 30 123456",
      "12¹",
      "1e5",
      "-",
      "1,234,567,890,123,456",
    ]
  ) {
    assert.deepEqual(valuesOf("Sum", text), [undefined], text);
  }
  assert.deepEqual(valuesOf("Place", "10115", "01067"), [undefined, undefined]);
  assert.deepEqual(valuesOf("Order No.", "10115"), [undefined]);
  assert.deepEqual(valuesOf("No. of staff", "10115"), [10115]);
});

Deno.test("a separator that nothing explains is a guess, and is told", () => {
  assert.deepEqual(column("Count", "813", "1.256").guess, { text: "1.256", value: 1256 });
  assert.deepEqual(column("Rate", "1.256", "2.500").guess, { text: "1.256", value: 1.256 });
  assert.equal(column("Rate", "1.256", "0.500").guess, undefined);
});

Deno.test("CSV guards what would be a formula, and leaves signed numbers alone", () => {
  const csv = new TextDecoder().decode(toCsv([["=1+1", "+A1", "-2+3", "@x", "\t=1", "-2.5", "-", "a,b"]]));
  assert.equal(csv, `"'=1+1","'+A1","'-2+3","'@x","'\t=1",-2.5,-,"a,b"\r\n`);
});
