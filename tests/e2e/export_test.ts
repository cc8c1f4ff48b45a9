import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import { drawnPdf, image, lines, stream, text, utf16 } from "../support/drawn_pdf.ts";
import { folderWith, nextpdf, refuse, succeed } from "../support/program.ts";
import { ledger, LEDGER_HEAD, ledgerRows } from "../support/reviewed_pdf.ts";
import { dataUri, Session } from "../support/session.ts";

async function exported(pdf, format, ...options) {
  const cwd = folderWith({ "in.pdf": pdf });
  const { stdout } = await succeed(["export", "in.pdf", "--to", format, "-o", "out", "--json", ...options], { cwd });
  return JSON.parse(stdout).files.map((file) => ({
    ...file,
    file: basename(file.path),
    bytes: Deno.readFileSync(file.path),
  }));
}

Deno.test("a table over several pages is one CSV file with one head, and no cell is a formula", async () => {
  // The last page has one row, and only the first has a credit.
  for (const repeatsHead of [true, false]) {
    const [file, ...others] = await exported(ledger(81, { repeatsHead }), "csv"), rows = ledgerRows(81);
    rows[1][1] = "'=SUM(A1)";
    assert.deepEqual(Papa.parse(strFromU8(file.bytes).trim()).data, [LEDGER_HEAD, ...rows]);
    assert.deepEqual([file.file, file.page_start, file.page_end, others], ["in-table-1.csv", 1, 3, []]);
  }
});

Deno.test("export_pdf writes a workbook behind the gate, with numbers as numbers and codes as text", async () => {
  await using server = await Session.start();
  const args = { source: dataUri(ledger(100)), to: "xlsx", output_dir: "books" };
  assert.match((await server.call("export_pdf", args)).content[0].text, /Folder: .*books \(a new folder\)/);
  assert.ok(!existsSync(join(server.tempDir, "books")));
  const { files: [{ path, sheets }] } = await server.approved("export_pdf", args);
  assert.deepEqual([path, sheets.length, sheets[0].rows], [join(server.tempDir, "books", "document.xlsx"), 1, 101]);
  const sheet = strFromU8(unzipSync(Deno.readFileSync(path))["xl/worksheets/sheet1.xml"]);
  for (const cell of [/"A2"[^>]*><is><t>0000</, /"B3"[^>]*><is><t>=SUM/, /"C2"[^>]*><v>1100.5</, /"D4"[^>]*><v>-12</]) {
    assert.match(sheet, cell);
  }
  assert.match(
    await server.error("export_pdf", { ...args, output_dir: "../elsewhere" }),
    /rejected by security policy/,
  );
});

Deno.test("attachments stay in the folder, under names that replace nothing", async () => {
  const names = ["../../up.txt", "C:\\Windows\\up.txt", ".bashrc", "..", "NUL.txt", "mine.txt"];
  const entries = names.map((name, i) => `(${i})<</UF${utf16(name)}/EF<</F @file${i}>>>>`).join("");
  const objects = Object.fromEntries(names.map((_, i) => [`file${i}`, stream(`content ${i}`)]));
  const pdf = drawnPdf([""], { catalog: `/Names<</EmbeddedFiles<</Names[${entries}]>>>>`, objects });
  const cwd = folderWith({ "in.pdf": pdf, "out/mine.txt": "mine" });
  await succeed(["export", "in.pdf", "--to", "attachments", "-o", "out"], { cwd });
  const contents = [...Deno.readDirSync(join(cwd, "out"))].map((
    { name },
  ) => [name, Deno.readTextFileSync(join(cwd, "out", name))]);
  assert.deepEqual(Object.fromEntries(contents), {
    "up.txt": "content 0",
    "up-2.txt": "content 1",
    "bashrc": "content 2",
    "attachment-4": "content 3",
    "_NUL.txt": "content 4",
    "mine.txt": "mine",
    "mine-2.txt": "content 5",
  });
});

Deno.test("a link in the folder is not followed out of it, and nothing to export is exit 1", async () => {
  const cwd = folderWith({ "in.pdf": ledger(5), "kept.txt": "kept", "out/other": "" });
  Deno.symlinkSync("../kept.txt", join(cwd, "out", "in-table-1.csv"));
  await refuse(["export", "in.pdf", "--to", "csv", "-o", "out"], /link out of the folder/, { cwd });
  await refuse(["export", "in.pdf", "--to", "csv", "-o", "kept.txt"], /it is a file/, { cwd });
  assert.equal(Deno.readTextFileSync(join(cwd, "kept.txt")), "kept");
  const { code, stderr } = await nextpdf(["export", "in.pdf", "--to", "images", "-o", "new"], { cwd });
  assert.deepEqual([code, existsSync(join(cwd, "new"))], [1, false]);
  assert.match(stderr, /no image was found/);
});

Deno.test("a JPEG comes out as it went in, other images as PNG, and each only once", async () => {
  const jpeg = "ffd8ffdb004300" + "01".repeat(64) + "ffc0000b080001000101011100ffd9";
  const objects = {
    photo: stream(
      `${jpeg}>`,
      "/Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray/Filter[/ASCIIHexDecode/DCTDecode]",
    ),
    resources: "<</XObject<</Photo @photo>>>>",
  };
  const files = await exported(
    drawnPdf([`q 50 0 0 50 0 0 cm /Photo Do Q ${image(50, 50, 90, 90)}`, image(9, 9, 20, 20)], { objects }),
    "images",
  );
  assert.deepEqual(files.map(({ file, pages }) => [file, pages]), [["in-page-1-image-1.jpg", [1]], [
    "in-page-1-image-2.png",
    [1, 2],
  ]]);
  assert.equal(files[0].bytes.toHex(), jpeg);
});

const SENTENCE = "The tide is measured at the harbour wall twice a day, and the";
const REPORT = drawnPdf([
  text(50, 120, "Tides", { size: 20 }) + text(50, 160, "Method", { size: 14 }) + image(50, 180, 200, 100) +
  lines(50, 640, [SENTENCE, SENTENCE]),
  lines(50, 120, ["results are filed."]) + text(50, 160, "Results", { size: 14 }) + lines(50, 190, ["It rose."]),
]);

Deno.test("Markdown comes with its pictures", async () => {
  const [markdown, picture] = await exported(REPORT, "markdown");
  assert.match(
    strFromU8(markdown.bytes),
    /^# Tides\n\n## Method\n\n!\[Figure\]\(in-figure-1\.png\)\n.*and the results are filed/s,
  );
  assert.deepEqual([picture.file, new DataView(picture.bytes.buffer).getUint32(16)], ["in-figure-1.png", 556]);
});

Deno.test("chunks keep paragraphs whole over pages, and repeat the head of a long table", async () => {
  const chunksOf = async (pdf) =>
    strFromU8((await exported(pdf, "chunks", "--chunk-size", "500"))[0].bytes).trim().split("\n").map((line) =>
      JSON.parse(line)
    );
  assert.deepEqual((await chunksOf(REPORT)).map(({ headings, pages, boxes }) => [headings, pages, boxes.length]), [
    [["Tides", "Method"], [1, 2], 4],
    [["Tides", "Results"], [2], 2],
  ]);
  const parts = await chunksOf(ledger(60));
  assert.ok(parts.every(({ text }) => text.length <= 500 && text.startsWith("| Code | Item")));
  assert.deepEqual(parts.flatMap(({ text }) => text.match(/\b00\d\d\b/g)), ledgerRows(60).map(([code]) => code));
  assert.deepEqual([parts[0].pages, parts.at(-1).pages], [[1], [2]]);
});
