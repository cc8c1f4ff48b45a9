import assert from "node:assert/strict";
import { join } from "node:path";
import { assertConforms, greyPixels, judge } from "../support/judges.ts";
import { folderWith, folderWithExamples, ROOT, succeed } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";

async function example(folder, ...args) {
  const path = join(folderWith(), "out.pdf");
  await succeed(["create", ...args, "--strict", "-o", path], { cwd: join(ROOT, "examples", folder) });
  return { path, ...await readBack(Deno.readFileSync(path)) };
}

async function scanned(path, page) {
  await judge("pdftoppm", ["-r", "200", "-f", page, "-l", page, "-png", "-singlefile", path, path]);
  return `${path}.png`;
}

Deno.test("the invoice run, joined, passes veraPDF, and its payment code holds the total on the page", async () => {
  const run = "invoice.html --data seller.yaml --each export.csv --input-locale de --group-by invoice --join";
  const { path, pages, outline } = await example("run", ...run.split(" "), "--conformance", "pdfa-4,pdfua-2");
  assert.deepEqual(outline.map(({ title }) => title), [
    "Rechnung 2026-0201",
    "Invoice 2026-0202",
    "Rechnung 2026-0203",
  ]);
  assert.ok(pages[0].lines.some((line) => /^Gesamt 8\.363,31\s€$/.test(line)));
  assert.ok(pages[1].lines.includes("Total €940.10"));
  const image = await scanned(path, "1");
  assert.equal(
    (await judge("zbarimg", ["--quiet", "--nodbus", "--raw", image])).stdout,
    "BCD\n002\n1\nSCT\n\nExample Instruments GmbH\nDE50000000000123456789\nEUR8363.31\n\n\n2026-0201\n",
  );
  assert.match((await judge("ZXingReader", [image])).stdout, /EC Level: +M/);
  for (const flavour of ["4", "ua2"]) await assertConforms(flavour, [path]);
});

Deno.test("the label sheet has 21 labels a page on their grid, and its codes scan", async () => {
  const { path, pages } = await example("labels", "labels.html", "--data", "products.csv");
  const prices = pages.map(({ items }) => items.filter(({ text }) => text.startsWith("€")));
  assert.deepEqual(prices.map(({ length }) => length), [21, 6]);
  for (const page of prices) {
    for (const [at, { right, y }] of page.entries()) {
      assert.ok(Math.abs(right - (7.2 + 59.5 + 66 * (at % 3))) < 0.1, `${right}`);
      assert.ok(Math.abs(y - prices[0][0].y - 38.1 * Math.floor(at / 3)) < 0.1, `${y}`);
    }
  }
  const { stdout } = await judge("zbarimg", ["--quiet", "--nodbus", "--raw", await scanned(path, "2")]);
  assert.deepEqual([...new Set(stdout.trim().split("\n"))].sort(), ["2000000001074", "2000000001081", "2000000001098"]);
});

Deno.test("a joined record looks as it does alone, and its drawings are stored once", async () => {
  const cwd = folderWithExamples({ "r.jsonl": '{"number": "A"}\n{"number": "B"}\n{"number": "C"}' });
  const template = ["examples/branded/invoice.html", "--data", "examples/invoice.yaml"];
  const run = (...args) => succeed(["create", ...template, "--each", "r.jsonl", ...args], { cwd });
  await run("-o", "{{ number }}.pdf");
  await run("--join", "-o", "all.pdf");
  await run("--join", "--shard", "1/3", "-o", "one.pdf");
  for (const renderer of ["poppler", "mupdf"]) {
    const alone = await greyPixels(renderer, join(cwd, "B.pdf"));
    const joined = await greyPixels(renderer, join(cwd, "all.pdf"), 2);
    const apart = alone.pixels.filter((grey, at) => Math.abs(grey - joined.pixels[at]) > 24).length;
    assert.ok(apart < 50, `${renderer}: ${apart} pixels differ`);
  }
  const forms = (name) =>
    new TextDecoder("latin1").decode(Deno.readFileSync(join(cwd, name))).split("/Form/").length - 1;
  assert.ok(forms("one.pdf") > forms("A.pdf"));
  assert.equal(forms("all.pdf"), forms("one.pdf"));
});
