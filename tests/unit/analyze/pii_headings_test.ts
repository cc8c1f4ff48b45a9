import assert from "node:assert/strict";
import { pagePiiFinder } from "../../../src/analyze/find_pii.ts";
import { pageText } from "../../../src/analyze/mod.ts";
import { PII_TYPES } from "../../../src/model/pii_types.ts";
import { drawnPdf, grid, lines, text } from "../../support/drawn_pdf.ts";
import { pagesOf } from "../../support/reading.ts";

/** A line break in a cell starts a second line. `shift` moves the cells of all rows but the first. */
function table(rows, { ruled = false, top = 100, shift = 0 } = {}) {
  const cells = rows.flatMap((row, y) =>
    row.map((cell, x) => cell && lines(55 + 130 * x + (y > 0 ? shift : 0), top + 12 + 30 * y, cell.split("\n")))
  );
  const edges = (count, from, step) => Array.from({ length: count + 1 }, (_, at) => from + step * at);
  return cells.join("") + (ruled ? grid(edges(rows[0].length, 50, 130), edges(rows.length, top, 30)) : "");
}

async function found(...pages) {
  const find = pagePiiFinder(PII_TYPES);
  return (await pagesOf(drawnPdf(pages))).map((content) => pageText(content))
    .flatMap((page) => find(page).map(({ type, start, end }) => `${type} ${page.text.slice(start, end)}`)).sort();
}

for (const ruled of [false, true]) {
  const kind = ruled ? "a ruled table" : "a table without rules";

  Deno.test(`in ${kind}, a heading labels its column and no other`, async () => {
    const rows = [
      ["Staff no.", "Social Security\nNumber", "Phone (work)", "Salary"],
      ["100200300", "536228424", "2175550147", "1250000"],
      ["100200301", "n/a", "", "1350000"],
      ["100200302", "536228425", "2175550148", "1450000"],
    ];
    const expected = ["phone 2175550147", "phone 2175550148", "ssn 536228424", "ssn 536228425"];
    assert.deepEqual(await found(table(rows, { ruled })), expected);
    assert.deepEqual(await found(table(rows.slice(0, 2), { ruled })), [expected[0], expected[2]]);
  });

  Deno.test(`in ${kind}, a label to the left or in a later row counts`, async () => {
    const beside = [["Name", "Ann Roe"], ["Date of birth", "17.04.1986"], ["Hired", "01.02.2020"], [
      "Passport",
      "C01X00T47",
    ]];
    assert.deepEqual(await found(table(beside, { ruled })), ["date_of_birth 17.04.1986", "passport C01X00T47"]);
    const stacked = [["Name", "Born"], ["Ann Roe", "17 April 1986"], ["ITIN", "Start date"], [
      "912701234",
      "1 May 2020",
    ]];
    assert.deepEqual(await found(table(stacked, { ruled })), ["date_of_birth 17 April 1986", "national_id 912701234"]);
  });

  Deno.test(`${kind} keeps its headings on the next pages, until it gets others`, async () => {
    const row = (at) => [`Roe ${at}`, `53622842${at}`];
    const pages = [[["Name", "SSN"], row(1), row(2)], [row(3), row(4), row(5)], [row(6)], [
      ["Name", "Staff"],
      row(7),
      row(8),
    ]];
    const drawn = pages.map((rows) => text(180, 40, "Personnel list") + table(rows, { ruled }));
    assert.deepEqual(await found(...drawn), [1, 2, 3, 4, 5, 6].map((at) => `ssn 53622842${at}`));
  });

  Deno.test(`in ${kind}, order numbers and costs are no phone numbers`, async () => {
    const rows = [
      ["Order no.", "Phone", "Reference"],
      ["415-555-0131", "12345.67", "415-555-0132"],
      ["415-555-0133", "1 234 567", "none"],
    ];
    assert.deepEqual(await found(table(rows, { ruled })), ["phone 415-555-0132"]);
  });
}

Deno.test("a heading labels the cells of its column that do not lie under it", async () => {
  const rows = [["Name", "SSN"], ["Ann", "536228424"], ["Bob", "536228425"]];
  assert.deepEqual(await found(table(rows, { ruled: true, shift: 60 })), ["ssn 536228424", "ssn 536228425"]);
});

Deno.test("a heading labels a list, but not the sentence after it", async () => {
  const list = lines(50, 100, ["SSN", "536228424", "536228425", "We paid out 536228426 in all this year."]);
  assert.deepEqual(await found(list), ["ssn 536228424", "ssn 536228425"]);
});
