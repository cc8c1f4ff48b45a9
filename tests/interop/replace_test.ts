import assert from "node:assert/strict";
import { fromMarkdown } from "../support/documents.ts";
import { assertSamePixels, decompressed, popplerText, qpdfFields, spells } from "../support/edit_checks.ts";
import { FONTS, form, line, onePage } from "../support/edit_samples.ts";
import { judge } from "../support/judges.ts";
import { applied, assertNear, refused } from "../support/operations.ts";
import { folderWith, succeed } from "../support/program.ts";
import { pdfOf, stream } from "../support/revisions.ts";

const replace = (find, replacement, more = {}) => ({ op: "replace", find, with: replacement, ...more });
const textOf = async (path) => (await popplerText(path, "-raw")).replace(/\s+/g, " ").trim();
/** In Helvetica at 12 points. */
const DIGIT = 6.672;

Deno.test("the words change in the page's font and colour, and only the rest of their line moves", async () => {
  const pdf = onePage(`1 0 0 rg ${line("Due 3 March at noon")}${line("Not 13 March", 20, 130)}`);
  const { before, after, boxOf, warnings, operations } = await applied(pdf, replace("3 March", "24 March"));
  assert.deepEqual([warnings, operations], [[], [{ op: "replace", count: 1, pages: [1] }]]);
  assert.equal(await textOf(after), "Due 24 March at noon Not 13 March");
  assertNear((await boxOf("noon"))[0], (await boxOf("noon", before))[0] + DIGIT);
  await assertSamePixels(before, after, { except: [[44, 38, 300, 54]] });
  const wanted = await applied(onePage(`1 0 0 rg ${line("Due 24 March at noon")}${line("Not 13 March", 20, 130)}`), {
    op: "sanitize",
  });
  await assertSamePixels(wanted.after, after, { tolerance: 2 });
});

Deno.test("however a line is drawn, it reads as if it had been written so", async (t) => {
  const ways = {
    "kerned array": "BT /F 12 Tf 20 150 Td [(Pay 1)0(00)-278(n)0(ow)]TJ ET",
    "one object a word": line("Pay", 20) + line("100", 44.012) + line("now", 67.364),
    "out of order": line("now", 67.364) + line("100", 44.012) + line("Pay", 20),
    "next-line operators": 'BT /F 12 Tf 14 TL 20 164 Td 0 0 (Pay 100 now) " ET',
    "scaled matrices": "q 2 0 0 2 0 0 cm BT /F 1 Tf 6 0 0 6 10 75 Tm (Pay 100 now) Tj ET Q",
    "in a form": "/X Do",
  };
  for (const [name, content] of Object.entries(ways)) {
    await t.step(name, async () => {
      const objects = { 10: form(name === "in a form" ? line("Pay 100 now") : "") };
      const { after, boxOf } = await applied(
        onePage(content, { resources: "/XObject<</X 10 0 R>>", objects }),
        replace("100", "25000"),
      );
      assertNear((await boxOf("25000"))[0], 44.012);
      assertNear((await boxOf("now"))[0], 67.364 + 2 * DIGIT);
      assert.doesNotMatch(await decompressed(after), /Pay 100|\(100\)/);
    });
  }
});

Deno.test("turned text changes along its own line", async () => {
  const pdf = onePage("BT /F 12 Tf 0 1 -1 0 100 20 Tm (Pay 100 now) Tj ET");
  const { before, boxOf } = await applied(pdf, replace("100", "1"));
  assertNear((await boxOf("now"))[1], (await boxOf("now", before))[1] + 2 * DIGIT);
});

Deno.test("an amount in a column keeps its right edge, a title its middle, and the next cell its place", async () => {
  const content = line("2000", 150 - 2 * DIGIT, 180) + line("Apples", 20, 100) + line("12.50", 150, 100) +
    line("130.00", 150 - DIGIT, 85) + line("kg", 220, 100);
  const { before, boxOf } = await applied(onePage(content), [replace("12.50", "1012.50"), replace("2000", "20")]);
  assertNear((await boxOf("1012.50"))[2], (await boxOf("12.50", before))[2]);
  assertNear((await boxOf("20"))[0], 150 - DIGIT);
  assert.deepEqual(await boxOf("kg"), await boxOf("kg", before));
});

Deno.test("words are found across the end of a line, and divided there", async () => {
  const pdf = onePage(line("signed on 3") + line("March by the con-", 20, 136) + line("tractor alone", 20, 122));
  const { after } = await applied(pdf, [replace("3 March", "4 April"), replace("contractor", "buyer")]);
  assert.equal(await textOf(after), "signed on 4 April by the buyer alone");
});

Deno.test("words that only go take their space along", async () => {
  const { boxOf } = await applied(onePage(line("Pay 100 now")), replace("100", ""));
  assertNear((await boxOf("now"))[0], 44.012);
});

Deno.test("case, parts of words, occurrences and numbers are matched as asked", async () => {
  const pdf = onePage(line("Ann, ANN, Annual, Ann: 5 or 5.20"));
  for (
    const [operation, wanted] of [
      [replace("Ann", "Bo"), "Bo, ANN, Annual, Bo: 5 or 5.20"],
      [replace("Ann", "Bo", { match_case: false }), "Bo, Bo, Annual, Bo: 5 or 5.20"],
      [replace("Ann", "Man", { whole_words: false }), "Man, ANN, Manual, Man: 5 or 5.20"],
      [replace("Ann", "Bo", { occurrence: 2 }), "Ann, ANN, Annual, Bo: 5 or 5.20"],
      [replace("5", "6"), "Ann, ANN, Annual, Ann: 6 or 5.20"],
    ]
  ) assert.equal(await textOf((await applied(pdf, operation)).after), wanted);
  await refused(pdf, replace("annual", "x"), /"annual" was not found\n.*page 1 has "Annual,"/);
  await refused(pdf, replace("Ann", "x", { occurrence: 3 }), /no occurrence 3 .* 2 times/);
});

Deno.test("a close font stands in for missing letters, with a warning", async () => {
  const { after, warnings } = await applied(onePage(line("To Oslo today")), replace("Oslo", "Łódź 東京"));
  assert.equal(await textOf(after), "To Łódź 東京 today");
  assert.match(warnings.join(), /Helvetica has no "Łź東京"/);
});

Deno.test("a subset font is not asked for glyphs that it lacks", async () => {
  const { bytes } = await fromMarkdown("Żaba on 3 March");
  const [{ after }, { path }] = [await applied(bytes, replace("3", "48")), await fromMarkdown("Żaba on 48 March")];
  await assertSamePixels(path, after, { tolerance: 64 });
});

Deno.test("a line is tightened before it is refused, and never crosses a rule", async () => {
  const pdf = onePage(`${line("Pay 100 by the end")} 126 140 m 126 170 l S`);
  const { boxOf, warnings } = await applied(pdf, replace("100", "10000"));
  assert.ok((await boxOf("end"))[2] < 126);
  assert.match(warnings.join(), /narrower/);
  await refused(pdf, replace("100", "one hundred and twenty"), /page 1: "one hundred and twenty" does not fit/);
});

Deno.test("underlines and links move with their words", async () => {
  const link = (x) => `/Annots[<</Subtype/Link/Border[0 0 0]/Rect[${x} 147 ${x + 22} 160]>>]`;
  const page = (amount, x) => onePage(`${line(`Pay ${amount} now`)} ${x} 148 22 0.5 re f`, { page: link(x) });
  const { after } = await applied(page(100, 67.364), replace("100", "1"));
  await assertSamePixels((await applied(page(1, 54.02), { op: "sanitize" })).after, after, { tolerance: 2 });
  assertNear(Number((await decompressed(after)).match(/\/Rect \[\s*([\d.]+)/)[1]), 54.02);
});

Deno.test("a form that other pages draw too changes only where it is asked to", async () => {
  const page = "<</Type/Page/Parent 2 0 R/Contents 4 0 R>>";
  const pdf = pdfOf({
    1: "<</Type/Catalog/Pages 2 0 R>>",
    2: `<</Type/Pages/Kids[3 0 R 6 0 R]/Count 2/MediaBox[0 0 300 200]/Resources<<${FONTS}/XObject<</X 7 0 R>>>>>>`,
    3: page,
    4: stream("/X Do"),
    5: "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    6: page,
    7: form(line("Draft one")),
  });
  assert.equal(
    await textOf((await applied(pdf, replace("Draft", "Final", { pages: 2 }))).after),
    "Draft one Final one",
  );
});

Deno.test("the old words leave the title, bookmarks, tags and fields too", async () => {
  const { bytes } = await fromMarkdown(
    "---\ntitle: Zorblatt deal\n---\n# The Zorblatt deal\n\nAsk [Zorblatt](https://example.com).",
  );
  const withField = await applied(bytes, { op: "field", name: "who", value: "Mr Zorblatt", x: 20, y: 100 });
  const { after, operations } = await applied(withField.bytes, replace("Zorblatt", "Acme"));
  assert.equal(operations[0].count, 3);
  assert.ok(!spells(await decompressed(after), "Zorblatt"));
  assert.match((await judge("pdfinfo", [after])).stdout, /Title: +Acme deal/);
  assert.equal((await qpdfFields(after))[0].value, "Mr Acme");
  const spoken = onePage(`/Span<</ActualText(Zorblatt Ltd)>>BDC ${line("Zorblatt Ltd")} EMC`);
  assert.equal(await textOf((await applied(spoken, replace("Zorblatt", "Acme"))).after), "Acme Ltd");
});

Deno.test("the hidden text of a scan is not changed behind its picture", async () => {
  const picture = "q 300 0 0 200 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q ";
  await refused(onePage(`${picture} 3 Tr ${line("Pay 100")}`), replace("100", "200"), /scanned picture/);
});

Deno.test("the command takes the words as operands", async () => {
  const cwd = folderWith({ "in.pdf": onePage(line("on 3 MARCH")) });
  await succeed(["replace", "in.pdf", "3 March", "4 March", "-i", "-o", "out.pdf"], { cwd });
  assert.equal(await textOf(`${cwd}/out.pdf`), "on 4 March");
});

Deno.test("a line keeps clear of the next column, even where that has a gap", async () => {
  const pdf = onePage(line("Pay 100 by the end") + line("above", 138, 175) + line("below", 138, 125));
  const { boxOf } = await applied(pdf, replace("100", "1000"));
  assert.ok((await boxOf("end"))[2] < 138 - 11.9);
});

Deno.test("a whole word is found in a line that is set as tightly as TeX sets any", async () => {
  const pdf = onePage("BT /F 12 Tf 20 150 Td [(Pay)-166(this)-166(now)]TJ ET");
  const { operations } = await applied(pdf, replace("this", "that"));
  assert.deepEqual(operations, [{ op: "replace", count: 1, pages: [1] }]);
});
