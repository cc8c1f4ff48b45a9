import assert from "node:assert/strict";
import { join } from "node:path";
import { fromMarkdown, fromOperations } from "../support/documents.ts";
import { ROOT } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";
import { Session } from "../support/session.ts";

const text = (text, more = {}) => ({ op: "add_text", text, ...more });
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 0.1, `${actual} is not ${expected}`);
const fontsIn = ({ bytes }) =>
  [...new Set(new TextDecoder("latin1").decode(bytes).match(/(?<=\/BaseFont\/(\w{6}\+)?)[\w-]+(?=\/)/g))].sort();
const WORDS = "the gauge reads the water level every minute ".repeat(12).trim();

Deno.test("text lies where the cursor said it would, across pages", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf", { page_size: "A6", margins: 12 });
  const promised = [{ x: 12, y: 12, page: 0 }];
  for (let at = 0; at < 45; at++) {
    promised.push((await server.ok("add_text", { document_id, text: `line${at}` })).position);
  }
  const { items, pages } = await readBack(await server.bytesOf(document_id));
  assert.equal(pages.length, 3);
  for (const [at, { x, y, page }] of items.entries()) {
    near(x, promised[at].x);
    assert.ok(page === promised[at].page && y > promised[at].y + 3 && y < promised[at].y + 6, `line ${at}`);
  }
});

Deno.test("line ends, tabs and PDF's own delimiters read back as typed, in the title too", async () => {
  const pdf = await fromOperations([text("a\nb\r\nc"), text("d\te"), text("a)b\\ (é€")], { title: "a)b\\ <&> 日本" });
  assert.deepEqual(pdf.lines, ["a", "b", "c", "d e", "a)b\\ (é€"]);
  assert.ok(pdf.find("e").x > 18);
  assert.equal(pdf.info.Title, "a)b\\ <&> 日本");
});

Deno.test("each alignment meets its edges, within the width at x and y", async () => {
  const box = { x: 40, width: 100 };
  const pdf = await fromOperations([
    text("R", { ...box, y: 50, align: "right" }),
    text("C", { ...box, align: "center" }),
    text(WORDS, { ...box, align: "justify" }),
  ]);
  near(pdf.find("R").right, 140);
  near(pdf.find("R").y, 54.48);
  near((pdf.find("C").x + pdf.find("C").right) / 2, 90);
  const lines = [...Map.groupBy(pdf.items.slice(2), (item) => item.y).values()];
  for (const line of lines.slice(0, -1)) near(line.at(-1).right - line[0].x, 100);
  assert.ok(lines.at(-1).at(-1).right < 139);
});

Deno.test("text put in the bottom margin stays there, and off the page it is refused", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf");
  await server.ok("add_text", { document_id, text: "left", y: 289 });
  await server.ok("add_text", { document_id, text: "right", x: 150, y: 289 });
  assert.match(await server.error("add_text", { document_id, text: "a", y: 700 }), /y is 700 mm, off a page/);
  assert.match(await server.error("add_text", { document_id, text: "W", width: 1 }), /does not fit in 1 mm/);
  assert.deepEqual((await readBack(await server.bytesOf(document_id))).pages.map(({ lines }) => lines), [[
    "left right",
  ]]);
});

Deno.test("no heading and no single line is stranded at either end of a page", async () => {
  await using server = await Session.start();
  for (let filler = 14; filler < 21; filler++) {
    const { document_id } = await server.ok("create_pdf", { page_size: "A6" });
    await server.ok("add_text", { document_id, text: "x\n".repeat(filler).trim() });
    await server.ok("add_text", { document_id, text: "Heading", heading: 3 });
    await server.ok("add_text", { document_id, text: WORDS.slice(0, 170) });
    for (const { lines } of (await readBack(await server.bytesOf(document_id))).pages) {
      assert.notEqual(lines.at(-1), "Heading");
      assert.notEqual(lines.filter((line) => !["x", "Heading"].includes(line)).length, 1);
    }
  }
});

Deno.test("plain Latin text embeds no font, and anything else picks the right ones", async () => {
  assert.deepEqual(fontsIn(await fromMarkdown("Déjà **vu** – “5 €”")), ["Helvetica", "Helvetica-Bold"]);
  assert.deepEqual(fontsIn(await fromMarkdown("Łódź 請求書を送ります", ["--font", "Times"])), [
    "NotoSansJP-Regular",
    "Tinos-Regular",
  ]);
  for (
    const [sample, language, forms] of [
      ["这是简体中文", "", "SC"],
      ["這是繁體中文說明", "", "TC"],
      ["直角", "", "JP"],
      ["直角", "zh-TW", "TC"],
      ["直角", "zh", "SC"],
      ["直角", "ko", "KR"],
    ]
  ) {
    assert.deepEqual(fontsIn(await fromMarkdown(sample, language ? ["--language", language] : [])), [
      `NotoSans${forms}-Regular`,
    ], sample);
  }
});

Deno.test("every script reads back as it was typed", async () => {
  const samples = [
    "請求書を送ります",
    "한국어 텍스트",
    "Ελληνικά Русский",
    "مرحبا بالعالم",
    "שלום עולם",
    "किताब हिन्दी क्षत्रिय",
    "น้ำที่นี่",
    "✓★∑👍🏽🇯🇵",
  ];
  const { lines } = await fromOperations(samples.map((sample) => text(sample)));
  assert.deepEqual(lines.map((line) => line.replaceAll(" ", "")), samples.map((sample) => sample.replaceAll(" ", "")));
});

Deno.test("Hebrew with a number and an emoji runs from the right margin", async () => {
  const pdf = await fromOperations([text("שלום 42 😀 סוף")]);
  const places = ["שלום", "42", "😀", "סוף"].map((part) => pdf.find(part).x);
  assert.deepEqual(places, places.toSorted((a, b) => b - a));
  near(pdf.find("שלום").right, 200);
});

Deno.test("Han text wraps without spaces, and no line starts with a full stop", async () => {
  const pdf = await fromOperations([text("漢".repeat(200)), text(`${"字".repeat(44)}。続き`)]);
  assert.equal(pdf.lines.slice(0, 5).join(""), "漢".repeat(200));
  assert.deepEqual(pdf.lines.slice(5), ["字".repeat(43), "字。続き"]);
});

Deno.test("Thai breaks between words", async () => {
  const { lines } = await fromOperations([text("ภาษาไทย".repeat(12), { width: 45 })]);
  assert.ok(lines.length > 2);
  for (const line of lines) assert.match(line.replaceAll(" ", ""), /^(ภาษา|ไทย)+$/);
});

Deno.test("a character that no font has is named in a warning, and refused under PDF/A", async () => {
  await using server = await Session.start();
  const [plain, archival] = [await server.ok("create_pdf"), await server.ok("create_pdf", { conformance: "PDF/A-4" })];
  const { warnings } = await server.ok("add_text", { document_id: plain.document_id, text: "a\u{13000}" });
  assert.match(warnings[0], /U\+13000/);
  assert.match(
    await server.error("add_text", { document_id: archival.document_id, text: "a\u{13000}" }),
    /U\+13000.*PDF\/A-4/,
  );
});

Deno.test("the user's own fonts are used by file or by family, with fallback", async () => {
  const font = Deno.readFileSync(join(ROOT, "node_modules/bwip-js/fonts/Inconsolata.otf"));
  const files = { "fonts/a.otf": font, "fonts/broken.ttf": "not a font" };
  for (const args of [["--font", "fonts/a.otf"], ["--font", "fonts/", "--font", "INCONSOLATA"]]) {
    const pdf = await fromMarkdown("own Жук", args, files);
    assert.deepEqual([fontsIn(pdf), pdf.lines], [["Arimo-Regular", "Inconsolata"], ["own Жук"]]);
  }
  await assert.rejects(fromMarkdown("a", ["--font", "fonts/broken.ttf"], files), /not a usable font/);
  await assert.rejects(fromMarkdown("a", ["--font", "Helvetika"]), /did you mean helvetica/);
});
