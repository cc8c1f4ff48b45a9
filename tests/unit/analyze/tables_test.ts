import assert from "node:assert/strict";
import { grid, lines, rule, text } from "../../support/drawn_pdf.ts";
import { segmentsOf } from "../../support/reading.ts";

const bold = { font: "bold" };
const row = (y, xs, cells, options = {}) => cells.map((cell, i) => cell ? text(xs[i], y, cell, options) : "").join("");
const rows = (y, xs, table) => table.map((cells, i) => row(y + 14 * i, xs, cells)).join("");

/** The cells of each table, and the text of everything else. */
async function contentOf(page) {
  return (await segmentsOf([page]))[0].map(({ cells, text }) => cells ?? text);
}

Deno.test("addresses side by side stay whole, and out of the table under them", async () => {
  const addresses = [
    ["Example Instruments GmbH", "High Street 12", "20095 Hamburg", "Germany"],
    ["Sample Survey", "Low Road 9", "26382 Jever"],
    ["Issued in March", "Due in April"],
  ];
  const xs = [50, 230, 380, 480], table = [["Item", "Quantity", "Unit price", "Amount"], ["Tea", "2", "1.50", "3.00"]];
  const totals = [["", "", "Net", "3.00"], ["", "", "VAT", "0.57"], ["", "", "Total", "3.57"]];
  const page = addresses.map((address, i) => lines([50, 230, 480][i], 100, address)).join("") +
    row(160, xs, table[0], bold) + rows(176, [50, 265, 400, 495], [table[1], ...totals]) +
    [165, 180, 194, 208, 222].map((y) => rule(45, y, 560, y)).join("");
  assert.deepEqual(await contentOf(page), [...addresses.map((address) => address.join("\n")), [...table, ...totals]]);
});

Deno.test("a note that runs across a gutter does not join the two columns", async () => {
  const body = Array.from({ length: 8 }, (_, i) => [`Site ${i}`, `${i}.10`, `${i}.20`, `${i}.30`]);
  const xs = [50, 200, 260, 400], note = ["Source: survey", "", "", ""];
  const [table] = await contentOf(rows(100, xs, [...body, note]) + text(200, 212, "Write to the harbour office"));
  assert.deepEqual(table.slice(0, 8), body);
});

Deno.test("rows between two rules stay rows, though one has a word for a figure and a title leads them", async () => {
  const xs = [55, 205, 305], head = ["State", "Now", "Then"];
  const body = [["Iowa", "1.35", "n/a"], ["Ohio", "1.38", "1.28"], ["Utah", "unq", "1.27"]];
  const groups = [126, 196].map((y) => text(55, y, "Ethanol", bold) + rows(y + 14, xs, body));
  const page = grid([50, 200, 300, 400], [90, 110, 180, 250]) + row(104, xs, head, bold) + groups.join("");
  const group = [["Ethanol", "", ""], ...body];
  assert.deepEqual(await contentOf(page), [[head, ...group, ...group]]);
});

Deno.test("in a table that rules only its columns, rows of words stay rows and wrapped cells stay cells", async () => {
  const xs = [55, 205, 305], head = ["City", "Country", "Status"];
  const frame = grid([50, 200, 300, 400], [90, 110, 160]) + row(104, xs, head);
  const body = [["Paris", "France", "open"], ["Rome", "Italy", ""], ["Oslo", "Norway", "closed"]];
  assert.deepEqual(await contentOf(frame + rows(124, xs, body)), [[head, ...body]]);
  const wrapped = [["Frankfurt", "on the", "Main"], ["Federal", "Republic of", "Germany"], ["open", "daily"]];
  assert.deepEqual(
    await contentOf(frame + wrapped.map((cell, i) => lines(xs[i], 124, cell)).join("")),
    [[head, wrapped.map((cell) => cell.join(" "))]],
  );
});

Deno.test("a heading between two tables is a row of neither", async () => {
  const table = [["Tea", "1"], ["Rice", "2"], ["Soy", "3"]], xs = [50, 200];
  const page = rows(100, xs, table) + text(50, 150, "Later", { ...bold, size: 12 }) + rows(168, xs, table);
  assert.deepEqual(await contentOf(page), [table, "Later", table]);
});

Deno.test("a table whose every other row is shaded, cell by cell, is one table", async () => {
  const xs = [55, 205, 305], table = [["Day", "Payee", "Sum"], ["1", "Acme", "20.00"], ["2", "Rent", "900.00"]];
  const shading = [89, 117].map((y) => grid([50, 200, 300, 400], [y, y + 14])).join("");
  assert.deepEqual(await contentOf(shading + rows(100, xs, table)), [table]);
});
