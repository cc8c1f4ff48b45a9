// Our documents before outside validators, renderers and scanners.
import assert from "node:assert/strict";
import { join } from "node:path";
import { fromMarkdown, fromOperations } from "../support/documents.ts";
import { assertConforms, greyPixels, judge } from "../support/judges.ts";
import { folderWith, ROOT, succeed } from "../support/program.ts";

const BOTH = ["--conformance", "pdfa-4,pdfua-2"];
const RENDERERS = ["poppler", "mupdf"];
const SCRIPTS = [
  "Latin",
  "Ελληνικά",
  "Русский",
  "請求書を送ります",
  "这是简体",
  "這說國體",
  "한국어",
  "مرحبا بالعالم",
  "שלום",
  "क्षत्रिय",
  "น้ำที่นี่",
  "✓★∑",
  "😀👍🏽",
];

/** The pixels within a box given in millimetres, at 144 dpi. */
function crop({ width, pixels }, box) {
  const [left, top, right, bottom] = box.map((mm) => Math.round(mm / 25.4 * 144));
  return Array.from(
    { length: bottom - top },
    (_, row) => [...pixels.subarray((top + row) * width + left, (top + row) * width + right)],
  ).flat();
}

const ink = (pixels) => pixels.reduce((sum, value) => sum + (255 - value) / 255, 0);

Deno.test("the examples and a document of everything pass veraPDF under both standards, and qpdf", async () => {
  const folder = folderWith();
  const paths = [];
  for (const args of [["invoice.md", "--data", "invoice.yaml"], ["report.md"], ["japanese.md"], ["hello.yaml"]]) {
    paths.push(join(folder, `${args[0]}.pdf`));
    await succeed(["create", ...args, ...BOTH, "-o", paths.at(-1)], { cwd: join(ROOT, "examples") });
  }
  const everything = `# All\n\n${SCRIPTS.map((script) => `**${script}** *${script}*`).join("\n\n")}\n\n` +
    `note[^1] again[^1] [${
      "a long link ".repeat(20)
    }](https://example.com) soft\u00adhyphen\n\n1. a\n   - [ ] b\n2.\n\n` +
    `<table><caption>c</caption><tr><th rowspan=2>h<th colspan=2>i<tr><th>j<th>k<tr><th rowspan=3>l<td rowspan=2>${
      "tall ".repeat(2500)
    }` +
    "<td rowspan=2><ul><li>m</ul><tr><tr><td><table><tr><td>n[^1]</table></table>\n\n[^1]: one\n\n    - two";
  paths.push((await fromMarkdown(everything, [...BOTH, "--title", "t", "--toc", "--header", "{page}"])).path);
  const font = { "a.otf": Deno.readFileSync(join(ROOT, "node_modules/bwip-js/fonts/Inconsolata.otf")) };
  paths.push(
    (await fromMarkdown("own **font** e\u0301\u00a0x", [...BOTH, "--title", "t", "--font", "a.otf"], font)).path,
  );
  for (const flavour of ["4", "ua2"]) await assertConforms(flavour, paths);
  for (const path of [...paths, (await fromMarkdown("plain")).path]) await judge("qpdf", ["--check", path]);
});

Deno.test("poppler and MuPDF draw every script, alike and not as empty boxes", async () => {
  const rows = [...SCRIPTS, "\u{13000}".repeat(3)];
  const operations = ["", "B"].flatMap((style, column) => [
    { op: "set_font", style, size: 16 },
    ...rows.map((text, row) => ({
      op: "add_text",
      text,
      x: 10 + 90 * column,
      y: 10 + 12 * row,
      width: 80,
      align: "left",
    })),
  ]);
  const { path } = await fromOperations(operations);
  const pages = await Promise.all(RENDERERS.map((renderer) => greyPixels(renderer, path, 1, 144)));
  const cell = (page, row, column) => crop(page, [9 + 90 * column, 7 + 12 * row, 90 + 90 * column, 19 + 12 * row]);
  for (const [row, script] of SCRIPTS.entries()) {
    const [regular, other, bold] = [cell(pages[0], row, 0), cell(pages[1], row, 0), cell(pages[0], row, 1)].map(ink);
    assert.ok(regular > 200 && Math.abs(other / regular - 1) < 0.15, `${script}: ${regular} and ${other}`);
    assert.ok(bold > 1.1 * regular, `${script} in bold`);
    // A row of boxes would start with the same ink as the row that is known to be one.
    const first = (at) => ink(crop(pages[0], [9, 7 + 12 * at, 18, 19 + 12 * at]));
    assert.ok(Math.abs(first(row) - first(SCRIPTS.length)) > 1, script);
  }
});

Deno.test("Arabic letters join, and poppler reads every script back in logical order", async () => {
  const { path } = await fromOperations([
    { op: "add_text", text: "سسس", font_size: 40, align: "left" },
    ...SCRIPTS.map((text) => ({ op: "add_text", text })),
  ]);
  const page = await greyPixels("mupdf", path, 1, 144);
  const inked = Array.from({ length: 120 }, (_, step) => ink(crop(page, [10 + step / 2, 10, 10.5 + step / 2, 27])) > 1);
  assert.equal(inked.filter((here, at) => here && !inked[at - 1]).length, 1);
  const { stdout } = await judge("pdftotext", [path, "-"]);
  for (const script of SCRIPTS) assert.ok(stdout.includes(script), script);
});

Deno.test("zbar reads the codes that it knows, and every code is a vector", async () => {
  const codes = {
    qr: "https://example.com/請求?^a",
    code128: "Order 12/ab",
    code39: "AB-12",
    ean13: "400638133393",
    upca: "0 36000 29145 2",
  };
  const { path } = await fromOperations(
    Object.entries({ ...codes, datamatrix: "é", pdf417: "a longer text" }).map(([type, data]) => ({
      op: "generate_barcode",
      type,
      data,
    })),
  );
  await judge("pdftoppm", ["-r", "300", "-png", "-singlefile", path, path]);
  const { stdout } = await judge("zbarimg", ["--quiet", "--nodbus", "-Supca.enable", `${path}.png`]);
  assert.deepEqual(stdout.trim().split("\n").sort(), [
    "CODE-128:Order 12/ab",
    "CODE-39:AB-12",
    "EAN-13:4006381333931",
    `QR-Code:${codes.qr}`,
    "UPC-A:036000291452",
  ]);
  assert.equal((await judge("pdfimages", ["-list", path])).stdout.trim().split("\n").length, 2);
  await assert.rejects(
    fromOperations([{ op: "generate_barcode", type: "ean13", data: "4006381333930" }]),
    /check digit/,
  );
});

Deno.test("ZXing reads Data Matrix and PDF417", async () => {
  const data = "Sample 請求 12345";
  for (const type of ["datamatrix", "pdf417"]) {
    const { path } = await fromOperations([{ op: "generate_barcode", type, data }]);
    await judge("pdftoppm", ["-r", "200", "-W", "700", "-H", "450", "-png", "-singlefile", path, path]);
    assert.ok((await judge("ZXingReader", [`${path}.png`])).stdout.includes(`"${data}"`), type);
  }
});
