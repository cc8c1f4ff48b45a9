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

async function tableOf(page) {
  const tables = (await segmentsOf([page]))[0].filter(({ type }) => type === "table");
  assert.equal(tables.length, 1);
  return { cells: tables[0].cells, spans: tables[0].spans?.map(Object.values) ?? [] };
}

const fill = (grey, x, y, width, height) => `q ${grey} g ${x} ${800 - y - height} ${width} ${height} re f Q\n`;
const FIGURES = [["North", "10", "20", "30", "40"], ["South", "11", "21", "31", "41"], [
  "East",
  "12",
  "22",
  "32",
  "42",
]];
const GROUPED = {
  cells: [["Region", "Spring sales", "", "Autumn sales", ""], ["", "Tea", "Rice", "Tea", "Rice"], ...FIGURES],
  spans: [[0, 0, 2, 1], [0, 1, 1, 2], [0, 3, 1, 2]],
};
const groupedText = row(100, [160, 280], ["Spring sales", "Autumn sales"]) +
  rows(114, [55, 145, 205, 265, 325], [["Region", "Tea", "Rice", "Tea", "Rice"], ...FIGURES]);

Deno.test("cells span the places between which a grid has no rule", async () => {
  const page = grid([50, 140, 260, 380], [90, 118, 132, 146, 160]) + rule(140, 104, 380, 104) +
    rule(200, 104, 200, 160) + rule(320, 104, 320, 160);
  assert.deepEqual(await tableOf(page + groupedText), GROUPED);
});

Deno.test("a title spans the columns that its rule underlines", async () => {
  const page = [90, 118, 160].map((y) => rule(50, y, 380, y)).join("") + rule(140, 104, 250, 104) +
    rule(260, 104, 380, 104);
  assert.deepEqual(await tableOf(page + groupedText), GROUPED);
});

Deno.test("columns stay apart where only their groups are ruled", async () => {
  assert.deepEqual(await tableOf(grid([50, 140, 260, 380], [90, 118, 160]) + groupedText), GROUPED);
});

Deno.test("dots that lead to figures are no text, but those of a table of contents are", async () => {
  const led = (y, [label, ...cells]) => row(y, [50, 200, 260, 320, 380], [`${label} ${".".repeat(40)}`, ...cells]);
  const page = (table) => table.map((cells, i) => led(100 + 14 * i, cells)).join("");
  const table = FIGURES.toReversed();
  assert.deepEqual((await tableOf(page(table))).cells, table);
  assert.match(JSON.stringify(await contentOf(page([["Aims", "1"], ["Means", "4"], ["Ends", "9"]]))), /Means \.{40}/);
});

Deno.test("text that overflows its cell stays in it", async () => {
  const table = [["Item", "Owner"], ["Replacement of the harbour crane cables", "Works department"], [
    "Paint",
    "Stores",
  ]];
  const cells = rows(100, [55, 165], table);
  assert.deepEqual((await tableOf(grid([50, 160, 300], [90, 104, 118, 132]) + cells)).cells, table);
});

Deno.test("an amount stays in its column, with the currency's sign that stands at the cell's left", async () => {
  const page = row(100, [50, 220, 300], ["Item", "Now", "Then"], bold) +
    rows(114, [50, 170, 205, 250, 285], [["Sales", "$", "1,200.00", "$", "1,100.00"], [
      "Rent",
      "$",
      "3,400.00",
      "$",
      "3,300.00",
    ]]);
  assert.deepEqual((await tableOf(page)).cells.slice(1), [["Sales", "$ 1,200.00", "$ 1,100.00"], [
    "Rent",
    "$ 3,400.00",
    "$ 3,300.00",
  ]]);
});

Deno.test("a label that wraps is one cell, and a subheading is a row", async () => {
  const page = rows(100, [50, 200, 260], [
    ["Kind", "Now", "Then"],
    ["Goods", "", ""],
    ["Tea from the", "", ""],
    ["hills", "1", "2"],
    ["Rice", "3", "4"],
    ["Soy", "5", "6"],
  ]);
  assert.deepEqual((await tableOf(page)).cells.map(([label]) => label), [
    "Kind",
    "Goods",
    "Tea from the hills",
    "Rice",
    "Soy",
  ]);
});

Deno.test("shading that is drawn line by line parts no cell, and white lines on it do", async () => {
  const shading = [90, 104, 118, 132].map((y) => fill(0.8, 50, y, 300, 14)).join("");
  const white = fill(1, 50, 117.5, 300, 1) + fill(1, 200, 90, 1, 56);
  const cells = rows(100, [55, 205], [["Head", "Main"], ["Office", "Street"], ["Branch", "Side"], ["Office", "Road"]]);
  assert.deepEqual((await tableOf(shading + white + cells)).cells, [["Head Office", "Main Street"], [
    "Branch Office",
    "Side Road",
  ]]);
});

Deno.test("a caption and a note in a table's frame are paragraphs", async () => {
  const table = [["Tea", "1"], ["Rice", "2"]];
  const page = grid([50, 300], [76, 90, 104, 118, 132]) + rule(200, 90, 200, 118) + text(55, 86, "Table 2. Stock") +
    rows(100, [55, 205], table) + text(55, 128, "Source: the stores");
  assert.deepEqual(await contentOf(page), ["Table 2. Stock", table, "Source: the stores"]);
});

Deno.test("the two axes of a chart are no table", async () => {
  const page = rows(100, [50, 300], [40, 30, 20, 10, 0].map((tick) => [`${tick}`, `${2 * tick}`]));
  assert.ok((await contentOf(page)).every((content) => typeof content === "string"));
});

Deno.test("a head is apart from the first row, though shading starts only under that", async () => {
  const table = [["Region", "Tea", "Rice", "Soy", "Salt"], ...FIGURES];
  const page = fill(0.9, 50, 118, 330, 14) + rows(100, [55, 145, 205, 265, 325], table);
  assert.deepEqual((await tableOf(page)).cells, table);
});
