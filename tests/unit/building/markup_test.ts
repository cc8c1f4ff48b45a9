import assert from "node:assert/strict";
import { latinBreaks } from "../../../src/fonts/latin_breaks.ts";
import { readBack } from "../../support/read_back.ts";
import { attempt, documentOf } from "./in_process.ts";

const markdown = async (markdown, settings = {}, format = "markdown") =>
  await readBack(await documentOf(settings, [["add_markdown", { markdown, format }]]));
const html = (text, settings) => markdown(text, settings, "html");
const MIDDLE = 105;

Deno.test("a tag that is only spoken of is text, and swallows nothing", async () => {
  const line = "Promise<Object> <title> <script> Map<Table, Select> <textarea>";
  assert.deepEqual((await markdown(`${line}\n\n<b>next</b><br>last`)).lines, [line, "next", "last"]);
});

Deno.test("www. starts a link, and a file name does not", async () => {
  const pdf = await markdown("See README.md (www.example.com/a_b).");
  assert.deepEqual(pdf.pages[0].links.map(({ url }) => url), ["https://www.example.com/a_b"]);
});

Deno.test("links reach ids, named anchors and nested headings, in any case or encoding", async () => {
  const pdf = await markdown(
    "[a](#Old) [b](#box) [c](#Quoted) [d](#caf%C3%A9)\n\n\\newpage\n\n<a name=old></a>\n\n# New\n\n\\newpage\n\n" +
      '<div id="box" style="background:#eee">x</div>\n\n\\newpage\n\n> # Quoted\n\n\\newpage\n\n# Café',
  );
  assert.deepEqual(pdf.pages[0].links.map(({ page }) => page), [2, 3, 4, 5]);
});

Deno.test("lists are numbered as a browser numbers them", async () => {
  const pdf = await html(
    "<ol type=a><li>p</li><ol style='list-style-type:upper-roman' start=14><li>q</ol><li>r<li value=27>s</ol>",
  );
  assert.deepEqual(pdf.lines, ["a. p", "XIV. q", "b. r", "aa. s"]);
});

Deno.test("a block on a ground is a padded panel, and the paper's own colour needs none", async () => {
  const pdf = await html(
    "<body bgcolor=white>a<div style='background:linear-gradient(135deg, #036, #000)'><h1>b</h1>c" +
      "<p style='background:#fff'>d",
  );
  assert.deepEqual(pdf.items.map(({ x }) => Math.round(x)), [10, 13, 13, 16]);
});

Deno.test("a heading keeps its size under a styled body, unless it sets its own", async () => {
  const pdf = await html("<body style='font-size:12px'><h1>a</h1><h1 style='font-size:1.5em'>b</h1>c");
  assert.deepEqual(pdf.items.map(({ size }) => size), [24, 13.5, 9]);
});

Deno.test("mail's tables centre no text, and a narrow width cuts no word", async () => {
  const pdf = await html("<center><table><tr><td align=center><table><tr><td width=1><td>Item<td width=10>1,200.00");
  assert.deepEqual(pdf.lines, ["Item 1,200.00"]);
  assert.ok(pdf.find("Item").x < 25);
});

Deno.test("white-space and q work as in a browser", async () => {
  const pdf = await html("<p style='white-space:pre-wrap'>a\nb</p><p lang=de>c <q>d <q>e</q></q>");
  assert.deepEqual(pdf.lines.map((line) => line.replaceAll(" ", "")), ["a", "b", "c„d‚e‘“"]);
});

Deno.test("in a right-to-left document, what starts in Latin still starts from the right", async () => {
  const text = "PDF הוא קובץ\n\n2024\n\n- אחד\n- Laptop\n- שלוש\n\nEnglish";
  for (const pdf of [await markdown(text, { language: "he" }), await markdown(`<div dir=rtl>\n\n${text}`)]) {
    assert.deepEqual(["PDF", "2024", "Laptop", "English"].map((word) => pdf.find(word).x > MIDDLE), [
      true,
      true,
      true,
      false,
    ]);
    assert.ok(pdf.find("PDF").right > 199);
  }
  const table = await html("<table dir=rtl><tr><td>first<td>second");
  assert.ok(table.find("first").x > table.find("second").x);
});

Deno.test("a very tall cell beside a very long row span loses no line", async () => {
  const numbers = Array.from({ length: 2100 }, (_, at) => at);
  const tall = [...numbers, ...numbers].map((at) => `a${at}`);
  const pdf = await html(
    `<table><tr><td rowspan=0>${tall.join("<br>")}${numbers.map((at) => `<td>b${at}`).join("<tr>")}`,
  );
  const texts = pdf.items.map(({ text }) => text);
  assert.deepEqual(texts.filter((text) => text[0] === "a"), tall);
  assert.deepEqual(texts.filter((text) => text[0] === "b"), numbers.map((at) => `b${at}`));
  assert.ok(pdf.items.every(({ y }) => y < 287));
});

Deno.test("a pile of combining marks is refused at once", async () => {
  assert.match(await documentOf({}, [["add_text", { text: `a${"\u0301".repeat(100_000)}` }]]), /combining marks/);
});

Deno.test("a table without rules keeps to the margins when it shrinks", async () => {
  const pdf = await html(`<table border=0><tr>${"<td>Wordiness".repeat(14)}`);
  assert.ok(pdf.items[0].size < 12);
  assert.equal(pdf.items[0].x.toFixed(1), "10.0");
});

Deno.test("a run of spaces gives one place to break, and none before a closing mark", () => {
  assert.deepEqual(latinBreaks(`a${" ".repeat(500_000)}!  b`), [500_004, 500_005]);
});

Deno.test("a table so wide that its words are cut says so", async () => {
  const { document_id } = await attempt("create_pdf", {});
  const wide = (count) => attempt("add_table", { document_id, rows: [Array(count).fill("1,234,567")] });
  assert.equal((await wide(12)).warnings, undefined);
  assert.match((await wide(20)).warnings[0], /20 columns .* landscape/);
  await attempt("close_document", { document_id });
});
