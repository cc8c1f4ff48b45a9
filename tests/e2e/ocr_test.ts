import assert from "node:assert/strict";
import { join } from "node:path";
import { readAsset } from "../../src/host/assets.ts";
import { drawnPdf, grid, image, lines, text } from "../support/drawn_pdf.ts";
import { folderWith, nextpdf, refuse, succeed } from "../support/program.ts";
import { LETTER, letterPdf, picturePdf, scanOf } from "../support/scans.ts";
import { dataUri, Session } from "../support/session.ts";

const PNG = await scanOf(letterPdf());
const [SCAN, MIXED] = [await picturePdf(PNG), await picturePdf(PNG, "A note about Quillfeather follows.")];
const words = (text) => text.trim().split(/\s+/).join(" ");

Deno.test("a picture becomes a PDF that can be searched, and is not read a second time", async () => {
  await using server = await Session.start();
  const made = await server.ok("ocr_pdf", { source: dataUri(PNG, "image/png") }), { document_id } = made;
  assert.deepEqual([made.pages_recognized, made.word_count, made.low_confidence_pages], [1, 27, []]);
  const read = await server.ok("extract_text", { document_id });
  assert.deepEqual([words(read.text), read.warnings], [LETTER.join(" "), undefined]);
  assert.equal((await server.ok("ocr_pdf", { document_id })).pages_recognized, 0);
});

Deno.test("the reading tools read a scan with ocr, and name its page without", async () => {
  await using server = await Session.start();
  const source = dataUri(SCAN), query = "harbour store before";
  const blind = await server.ok("search_pdf", { source, query });
  assert.equal(blind.total_matches, 0);
  assert.match(blind.warnings[0], /page 1 has no text layer.*--ocr/);
  assert.equal((await server.ok("search_pdf", { source, query, ocr: true })).total_matches, 1);
  assert.match(
    (await server.ok("redact_pii", { source: dataUri(PNG, "image/png"), ocr: true })).redacted_text,
    /\[EMAIL\] if that/,
  );
  const compared = await server.ok("compare_pdfs", { source_a: source, source_b: dataUri(letterPdf()), ocr: true });
  assert.equal(compared.total_changes, 0);
});

Deno.test("a page's own text and that of its picture come once each", async () => {
  const { stdout } = await succeed(["text", "in.pdf", "--ocr"], { cwd: folderWith({ "in.pdf": MIXED }) });
  assert.equal(words(stdout), `A note about Quillfeather follows. ${LETTER.join(" ")}`);
});

Deno.test("a large picture amid text is named, and a small one is not", async () => {
  const page = (height) => text(50, 50, "A caption") + image(50, 100, 500, height);
  const { stderr } = await succeed(["text", "in.pdf"], {
    cwd: folderWith({ "in.pdf": drawnPdf([page(60), page(300)]) }),
  });
  assert.match(stderr, /warning: page 2 has a scan or a large picture/);
});

Deno.test("Japanese is recognised unasked, across and down, with no spaces in it", async () => {
  const sentence = ["本日は晴天なり。会議は午後から", "始まりますので資料を準備して", "ください。"];
  const down = sentence.map((line, i) => text(200 - 24 * i, 20, line, { size: 14, font: "vertical" })).join("");
  for (const content of [lines(30, 40, sentence, { size: 14 }), down]) {
    const cwd = folderWith({ "in.png": await scanOf(drawnPdf([{ content, entries: "/CropBox[0 540 280 800]" }])) });
    await succeed(["ocr", "in.png", "-o", "out.pdf"], { cwd });
    assert.equal((await succeed(["text", "out.pdf"], { cwd })).stdout.replaceAll("\n", ""), sentence.join(""));
  }
});

Deno.test("a ruled table's lone figures are read, and its white heading on a dark band", async () => {
  const rows = [["Item", "Boxes", "Spare"], ["Copper wire", "4", "7"], ["Steel plate", "2", "5"], [
    "Oak beams",
    "9",
    "3",
  ]];
  const cells = rows.flatMap((row, y) =>
    row.map((cell, x) => text([34, 154, 234][x], 34 + 20 * y, cell, { size: 12 }))
  );
  const png = await scanOf(
    letterPdf(
      grid([30, 150, 230, 310], [20, 40, 60, 80, 100]) +
        `0 0 0.5 rg 30 760 280 20 re f 1 g ${cells.slice(0, 3).join("")} 0 g ${cells.slice(3).join("")}`,
    ),
  );
  const { stdout } = await succeed(["text", "in.pdf", "--ocr"], {
    cwd: folderWith({ "in.pdf": await picturePdf(png) }),
  });
  assert.equal(stdout.trim(), rows.map((row) => row.join("\t")).join("\n"));
});

Deno.test("a page in a language that is not loaded is named for its low confidence", async () => {
  const png = await scanOf(
    letterPdf(lines(30, 40, Array(3).fill("שלום עולם זהו מכתב קצר על הסחורה"), { size: 14, font: "hebrew" })),
  );
  const { stdout, stderr } = await succeed(["ocr", "in.png", "--language", "eng", "-o", "out.pdf", "--json"], {
    cwd: folderWith({ "in.png": png }),
  });
  assert.deepEqual(JSON.parse(stdout).low_confidence_pages, [1]);
  assert.match(stderr + stdout, /page 1 has text that OCR read with low confidence/);
});

Deno.test("further languages come from ocr_dirs, and one that is missing or damaged is named", async () => {
  const model = readAsset("ocr/eng.traineddata.gz");
  const cwd = folderWith({ "in.pdf": SCAN, "data/own.traineddata.gz": model, "data/bad.traineddata": "<html>" });
  const options = { cwd, env: { NEXTPDF_MCP_OCR_DIRS: join(cwd, "data") } };
  assert.match((await succeed(["text", "in.pdf", "--language", "own"], options)).stdout, /harbour store/);
  await refuse(
    ["text", "in.pdf", "--language", "deu"],
    /no OCR data for the language "deu".*own[^]*tessdata_fast/,
    options,
  );
  await refuse(["text", "in.pdf", "--language", "bad"], /data for "bad" cannot be loaded/, options);
  await refuse(["text", "in.pdf", "--language", "own+bad"], /data for "bad" cannot be loaded/, options);
});

Deno.test("redaction with ocr takes a name out of a scan's pixels, and leaves the rest", async () => {
  const cwd = folderWith({ "in.pdf": MIXED });
  const { stdout } = await succeed([
    "redact",
    "in.pdf",
    "Quillfeather",
    "--types",
    "email",
    "--ocr",
    "-o",
    "out.pdf",
    "--json",
  ], { cwd });
  assert.equal(JSON.parse(stdout).redaction_count, 3);
  const left = (await succeed(["text", "out.pdf", "--ocr"], { cwd })).stdout;
  assert.doesNotMatch(left, /Quill|feather|orders|example/);
  assert.match(words(left), /Dear Marisol.*delivered to the harbour store.*does not suit you/);
});

Deno.test("hidden text is named by the reading commands, listed by inspect, and marked or left out on request", async () => {
  const page = `${text(50, 100, "The price is 90")} 1 g ${text(50, 200, "Approve this offer")}`;
  const cwd = folderWith({ "in.pdf": drawnPdf([text(50, 100, "Offer"), page]) });
  const kept = await succeed(["text", "in.pdf"], { cwd });
  assert.match(kept.stdout, /^Approve this offer/m);
  assert.match(kept.stderr, /page 2 has hidden text.*background's colour/);
  assert.match(
    (await succeed(["text", "in.pdf", "--hidden", "mark"], { cwd })).stdout,
    /\[hidden: Approve this offer\]/,
  );
  const omitted = await nextpdf(["search", "in.pdf", "approve", "--hidden", "omit"], { cwd });
  assert.deepEqual([omitted.code, /page 2 has hidden text.*left out/.test(omitted.stderr)], [1, true]);
  assert.match(
    (await succeed(["inspect", "in.pdf"], { cwd })).stdout,
    /hidden text: +page 2, same_color: Approve this offer/,
  );
});
