import assert from "node:assert/strict";
import { drawnForm, grid, lines, rule, text, utf16 } from "../../support/drawn_pdf.ts";
import { pagesOf, textOf } from "../../support/reading.ts";
import { plainText, readingOrder } from "../../../src/analyze/mod.ts";

const prose = (name, count) => Array.from({ length: count }, (_, i) => `${name} column goes on in line ${i} here`);
const linesIn = (found) => found.split(/\n+/);

/** Drawn across the page line by line, so that the order of drawing is no help. */
function abreast(y, xs, columns, options = {}) {
  return columns[0].map((_, row) =>
    columns.map((column, i) => column[row] ? text(xs[i], y + 14 * row, column[row], options) : "").join("")
  ).join("");
}

Deno.test("columns on shared baselines read one after the other", async () => {
  for (
    const [xs, columns] of [
      [[50, 320], [prose("Left", 6), prose("Right", 6)]],
      [[50, 320], [["Left one", "Left two", "Left three"], ["Right one", "Right two", "Right three"]]],
      [[50, 320], [["左の段の一行目", "左の段の二行目"], ["右の段の一行目", "右の段の二行目"]]],
      [[40, 220, 400], [prose("First", 8), prose("Second", 8), prose("Third", 5)]],
    ]
  ) assert.deepEqual(linesIn(await textOf(abreast(100, xs, columns))), columns.flat());
});

Deno.test("a running head, a title and a footer stay out of the columns", async () => {
  const [left, right] = [prose("Left", 9), prose("Right", 4)];
  const page = text(50, 770, "Printed today") + text(50, 40, "Journal") + text(540, 40, "17") +
    text(200, 80, "A title across both columns", { size: 16 }) + lines(50, 120, left) + lines(320, 120, right);
  assert.deepEqual(linesIn(await textOf(page)), [
    "Journal 17",
    "A title across both columns",
    ...left,
    ...right,
    "Printed today",
  ]);
});

Deno.test("a rotated page reads as an upright one does", async () => {
  const columns = [prose("Left", 4), prose("Right", 4)];
  for (const angle of [90, 180, 270]) {
    assert.deepEqual(
      linesIn(await textOf({ content: abreast(100, [50, 320], columns), entries: `/Rotate ${angle}` })),
      columns.flat(),
    );
  }
});

Deno.test("a slanted watermark does not break into the lines under it", async () => {
  const page = lines(50, 100, prose("Body", 3)) + text(50, 150, "DRAFT COPY", { size: 20, angle: 30 });
  assert.deepEqual(linesIn(await textOf(page)), [...prose("Body", 3), "DRAFT COPY"]);
});

Deno.test("vertical Japanese reads from the right, in a vertical font or placed by hand", async () => {
  const font = { font: "vertical" };
  assert.equal(await textOf(text(280, 100, "えお", font) + text(294, 100, "あいう", font)), "あいう\nえお");
  const down = (x, column) => [...column].map((char, i) => text(x, 100 + 10 * i, char)).join("");
  assert.equal(await textOf(down(280, "えお") + down(294, "あいう")), "あいう\nえお");
});

Deno.test("vertical text keeps its punctuation and upright numbers, and its upper tier comes first", async () => {
  const [upper, lower] = [["「これは上の段の一行目。", "続いて、上の段の二行目だ"], [
    "そして下の段の一行目です",
    "最後は下の段の二行目です",
  ]];
  const tier = (y, columns) => columns.map((column, i) => text(300 - 15 * i, y, column, { font: "vertical" })).join("");
  assert.deepEqual(linesIn(await textOf(tier(100, upper) + tier(250, lower))), [...upper, ...lower]);
  const date = text(300, 100, "令和", { font: "vertical" }) + text(294.5, 129, "12") +
    text(300, 130, "年の春", { font: "vertical" });
  assert.equal(await textOf(date), "令和12年の春");
});

Deno.test("right-to-left text comes out in logical order, with its numbers and Latin words", async () => {
  const seen = "םלוע New York םע 12.50 (םולש) רפס";
  assert.equal(await textOf(text(300, 100, seen, { font: "hebrew" })), "ספר (שלום) 12.50 עם New York עולם");
});

Deno.test("a vowel sign that is drawn before its letter is read after it", async () => {
  const sign = `/Span<</ActualText${utf16("\u05b8")}>>BDC ${text(308, 102, ".", { font: "hebrew" })}EMC `;
  assert.equal(await textOf(sign + text(300, 100, "םש", { font: "hebrew" })), "ש\u05b8ם");
});

Deno.test("two addresses side by side are read one after the other, though a table shares their gutter", async () => {
  const [bill, ship] = [["Bill to", "Jane Doe", "12 Main Street"], ["Ship to", "John Roe", "99 Side Road"]];
  const page = lines(50, 100, bill) + lines(320, 100, ship) +
    abreast(150, [50, 320], [["Tea", "Rice", "Soy"], ["1", "2", "3"]]);
  assert.deepEqual(linesIn(await textOf(page)), [...bill, ...ship, "Tea\t1", "Rice\t2", "Soy\t3"]);
});

Deno.test("table rows stay rows, in mixed fonts and in whichever order they are drawn", async () => {
  const rows = [["2", "Green tea", "¥2400"], ["3", "Rice crackers", "¥900"], ["12", "Soy sauce", "¥3600"]];
  const cell = (row, column) =>
    text([50, 120, 330][column], 100 + 14 * row, rows[row][column], { font: ["mono", "plain", "serif"][column] });
  const expected = rows.map((row) => row.join("\t")).join("\n");
  assert.equal(
    await textOf([0, 1, 2].flatMap((row) => [0, 1, 2].map((column) => cell(row, column))).join("")),
    expected,
  );
  assert.equal(
    await textOf([0, 1, 2].flatMap((column) => [0, 1, 2].map((row) => cell(row, column))).join("")),
    expected,
  );
});

Deno.test("labels keep their values, though the values were drawn later", async () => {
  const page = lines(50, 100, ["Customer name:", "Billing address:", "Contact person:"]) +
    lines(320, 100, ["Big Corp Ltd", "12 Main Street", "Jane Ann Doe"]);
  assert.equal(linesIn(await textOf(page))[1], "Billing address:\t12 Main Street");
});

Deno.test("a wrapped cell stays in its row, and a turned head in its cell", async () => {
  const page = grid([50, 200, 300], [50, 100, 130, 150]) + text(55, 95, "Item") +
    text(220, 97, "In stock", { angle: 90 }) +
    lines(55, 112, ["A long name that", "wraps"]) + text(205, 112, "4") + text(55, 143, "Short") + text(205, 143, "15");
  assert.equal(await textOf(page), "Item\tIn stock\nA long name that wraps\t4\nShort\t15");
});

Deno.test("a table that rules only its columns still has a row for each line", async () => {
  const page = grid([50, 200, 300], [85, 105, 200]) + text(55, 99, "Item") + text(205, 99, "Price") +
    lines(55, 120, ["Tea", "Rice", "Soy"]) + lines(205, 120, ["1.00", "2.00", "3.00"]);
  assert.equal(await textOf(page), "Item\tPrice\nTea\t1.00\nRice\t2.00\nSoy\t3.00");
});

Deno.test("a rule between two columns of text does not make them a table", async () => {
  const columns = [prose("Left", 12), prose("Right", 12)];
  const page = rule(40, 80, 560, 80) + rule(300, 80, 300, 400) + abreast(100, [50, 320], columns);
  assert.deepEqual(linesIn(await textOf(page)), columns.flat());
});

Deno.test("a hyphenated word is joined, and a compound keeps its hyphen", async () => {
  const page = lines(50, 100, ["This is an exam-", "ple of the Franco-", "German e-", "mail style"]);
  assert.equal((await textOf(page)).replace(/\s+/g, " "), "This is an example of the Franco-German e-mail style");
});

Deno.test("text that is drawn twice for boldness is read once", async () => {
  assert.equal(
    await textOf(text(50, 100, "Twice over") + lines(50, 112, ["a", "b"]) + text(50.3, 100, "Twice over")).then(linesIn)
      .then((found) => found[0]),
    "Twice over",
  );
});

Deno.test("a footnote mark is not one more digit, and an accent joins its letter", async () => {
  assert.equal(await textOf(text(50, 100, "1200") + text(72.3, 96, "3", { size: 6 })), "1200³");
  assert.equal(await textOf(text(50, 100, "caf") + text(64.5, 100, "´") + text(63.4, 100, "e")), "café");
});

Deno.test("/ActualText stands for its glyphs, emoji too", async () => {
  const page = `${text(50, 100, "I")}/Span<</ActualText${utf16("❤️😀")}>>BDC ${text(56, 100, "x")}${
    text(61, 100, "y")
  }EMC ${text(70, 100, "PDF")}`;
  assert.equal(await textOf(page), "I ❤️😀 PDF");
});

Deno.test("text outside the crop box is left out", async () => {
  assert.equal(
    await textOf({ content: text(50, 100, "Shown") + text(400, 100, "Cut off"), entries: "/CropBox[0 0 300 800]" }),
    "Shown",
  );
});

Deno.test("visible form values stand beside their labels, and hidden ones nowhere", async () => {
  const found = plainText(readingOrder((await pagesOf(drawnForm()))[0]));
  assert.match(found, /Name:\s山田太郎\n+Postcode:\s007\n/);
  assert.match(found, /Norway/);
  assert.doesNotMatch(found, /out of sight|green/);
});

Deno.test("a footnote mark in Hebrew is raised, and follows its word", async () => {
  const page = text(293, 96, "12", { size: 6 }) + text(300, 100, "םולש", { font: "hebrew" });
  assert.equal(await textOf(page), "שלום¹²");
});
