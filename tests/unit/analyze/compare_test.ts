import assert from "node:assert/strict";
import { compareLines } from "../../../src/analyze/compare/compare_lines.ts";
import { DocumentLines } from "../../../src/analyze/compare/document_lines.ts";
import { unifiedDiff } from "../../../src/analyze/compare/unified_diff.ts";
import { drawnPdf, grid, lines, text } from "../../support/drawn_pdf.ts";
import { pagesOf } from "../../support/reading.ts";

const PER_PAGE = 10;
const numbered = (count) => Array.from({ length: count }, (_, i) => `Clause ${i + 1} applies.`);

function paginate(body, draw = (part) => lines(50, 70, part), header = "Contract of 2024-01-02") {
  const count = Math.ceil(body.length / PER_PAGE);
  return Array.from(
    { length: count },
    (_, i) =>
      text(50, 40, header, { size: 8 }) + draw(body.slice(i * PER_PAGE, (i + 1) * PER_PAGE)) +
      text(280, 770, `Page ${i + 1} of ${count}`, { size: 8 }),
  );
}

async function compare(...documents) {
  const [a, b] = [new DocumentLines(), new DocumentLines()];
  for (const [i, side] of [a, b].entries()) for (const page of await pagesOf(drawnPdf(documents[i]))) side.add(page);
  return compareLines(a, b);
}

async function changes(a, b) {
  return (await compare(a, b)).flat().flatMap(({ changes }) => changes).map((
    { before, after },
  ) => [before?.text, after?.text]);
}

Deno.test("one inserted line is one change, though it pushes text past headers and on to a new page", async () => {
  for (const count of [10, 30]) {
    const body = numbered(count);
    assert.deepEqual(await changes(paginate(body), paginate(body.toSpliced(3, 0, "New"))), [[undefined, "New"]]);
  }
});

Deno.test("one inserted row is one change, though the table repeats its head", async () => {
  const table = (part) =>
    grid([50, 200, 300], Array.from({ length: part.length + 2 }, (_, i) => 60 + 16 * i)) +
    ["Name", ...part].map((cell, i) => text(55, 72 + 16 * i, cell) + text(205, 72 + 16 * i, i ? "yes" : "State")).join(
      "",
    );
  const rows = numbered(25);
  assert.deepEqual(await changes(paginate(rows, table), paginate(rows.toSpliced(3, 1), table)), [[
    "Clause 4 applies.\tyes",
    undefined,
  ]]);
});

Deno.test("a changed running header is one change", async () => {
  const body = numbered(30);
  assert.deepEqual(await changes(paginate(body), paginate(body, undefined, "Contract of 2024-01-03")), [
    ["Contract of 2024-01-02", "Contract of 2024-01-03"],
  ]);
});

Deno.test("a word that reflows its paragraph changes only its own line", async () => {
  const before = ["The tenant shall pay the rent", "on the first day of each calen-", "dar month without delay."];
  const after = ["The tenant shall always pay the", "rent on the first day of each", "calendar month without delay."];
  assert.deepEqual(await changes([lines(50, 200, before)], [lines(50, 200, after)]), [[before[0], after[0]]]);
});

Deno.test("a line that is replaced by another is one change", async () => {
  assert.deepEqual(await changes([lines(50, 200, ["a", "Alpha", "z"])], [lines(50, 200, ["a", "Beta", "z"])]), [[
    "Alpha",
    "Beta",
  ]]);
});

Deno.test("the unified diff has the hunks of diff -u, with their pages", async () => {
  const body = numbered(20);
  const [passages] = await compare(paginate(body), paginate(body.with(0, "First").toSpliced(14, 1)));
  assert.deepEqual(unifiedDiff(passages, 1), [
    ...["@@ -1,2 +1,2 @@ page 1", "-Clause 1 applies.", "+First", " Clause 2 applies."],
    ...["@@ -14,3 +14,2 @@ page 2", " Clause 14 applies.", "-Clause 15 applies.", " Clause 16 applies."],
  ]);
});
