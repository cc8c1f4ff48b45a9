import assert from "node:assert/strict";
import { join } from "node:path";
import { assertConforms, judge } from "../support/judges.ts";
import { folderWithExamples, refuse, succeed } from "../support/program.ts";

const AWKWARD = `<!doctype html><html lang="en"><title>Awkward</title>
<style>
  @page { @top-center { content: element(top) } }
  header { position: running(top) }
  .note { float: footnote }
  .faded { opacity: .5; background: linear-gradient(red, transparent); box-shadow: 0 0 4px black }
</style>
<header><a href="https://example.com">In the margin</a></header>
<!-- toc -->
<h2>Opens too deep</h2><h5>Skips two</h5><h3>Comes back</h3><h1>Top</h1>
<p>One<span class="note">A note</span> and two<span class="note">Another</span>, 日本語.</p>
<div class="faded"><p>Faded <a href="#end">link</a></p><p>text</p></div>
<table><caption>Spans</caption><tr><th colspan="2">A<tr><th>B<td>1</table>
<ul><li>Item<ol><li>Inner</ol></ul><p id="end">End</p>`;

const cwd = folderWithExamples({
  "a.html": AWKWARD,
  "a.md": "# A",
  "Größe (1).csv": "a,b\n1,2\n",
  "z": "",
  "sub/Z": "other",
});

async function create(input, name, conformance, ...more) {
  const path = join(cwd, `${name}.pdf`);
  const standards = conformance ? ["--conformance", conformance] : [];
  await succeed(["create", input, "--title", "T", "--language", "en", ...standards, "-o", path, ...more], { cwd });
  return path;
}

Deno.test("documents and their attachments pass veraPDF under each standard", async () => {
  const inputs = ["a.html", "examples/report.md"];
  const files = ["--attach", "Größe (1).csv", "--attach", "z"];
  const [two, three] = [[], []];
  for (const [at, input] of inputs.entries()) {
    two.push(await create(input, `two${at}`, "pdfa-2b,pdfua-1"));
    three.push(await create(input, `three${at}`, "pdfa-3b,pdfua-1", ...files));
  }
  const holder = await create("a.md", "holder", "pdfa-2b", "--attach", two[0]);
  const four = await create("a.md", "four", "pdfa-4,pdfua-2", "--attach", two[0]);
  const any = await create("a.html", "any", "pdfa-4f,pdfua-2", ...files);
  await assertConforms("2b", [...two, holder]);
  await assertConforms("3b", three);
  await assertConforms("ua1", [...two, ...three, await create("a.html", "alone", "pdfua-1")]);
  await assertConforms("4", [four]);
  await assertConforms("4f", [any]);
  await assertConforms("ua2", [four, any]);

  const { stdout } = await judge("pdfinfo", ["-struct", two[0]]);
  assert.deepEqual(stdout.match(/\bH\d\b/g), ["H1", "H2", "H2", "H1"]);
  assert.match((await judge("pdfinfo", [two[0]])).stdout, /PDF version: +1\.7/);
});

Deno.test("an attachment comes out as it went in, and the default stays PDF 2.0", async () => {
  const path = await create("a.md", "plain", "", "--attach", "Größe (1).csv", "--attach", "z");
  const { stdout } = await judge("qpdf", ["--show-attachment=Größe (1).csv", path]);
  assert.equal(stdout, "a,b\n1,2\n");
  assert.match((await judge("qpdf", ["--list-attachments", "--verbose", path])).stdout, /mime type: text\/csv/);
  assert.match((await judge("pdfinfo", [path])).stdout, /PDF version: +2\.0/);
});

Deno.test("what no file can be is refused with the reason", async () => {
  for (
    const [options, reason] of [
      ["--conformance pdfa-2b,pdfa-3b", /only one of PDF\/A-2b and PDF\/A-3b/],
      ["--conformance pdfua-1,pdfua-2", /only one of PDF\/UA-1 and PDF\/UA-2/],
      ["--conformance pdfa-3b,pdfua-2", /PDF\/A-3b is PDF 1\.7 and PDF\/UA-2 is PDF 2\.0/],
      ["--conformance pdfua-1", /PDF\/UA-1 needs a title/],
      ["--conformance pdfa-2b --attach a.md", /only files that are PDF\/A-1 or PDF\/A-2.*\n.*pdfa-3b/],
      ["--conformance pdfa-4 --attach z", /z does not claim to be\n.*pdfa-4f/],
      ["--conformance pdfa-4f", /needs an attachment/],
      ["--attach z --attach sub/Z", /two attachments are named "Z"/],
      ["--attach missing.csv", /missing\.csv/],
    ]
  ) await refuse(["create", "a.md", "-o", "no.pdf", ...options.split(" ")], reason, { cwd });
});
