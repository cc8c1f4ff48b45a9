import assert from "node:assert/strict";
import { join } from "node:path";
import { extractText } from "unpdf";
import { drawnPdf, lines, text } from "../support/drawn_pdf.ts";
import { folderWith, nextpdf } from "../support/program.ts";
import { contract } from "../support/reviewed_pdf.ts";
import { dataUri, Session } from "../support/session.ts";

/** As pdf.js reads it. */
async function textOf(path) {
  return (await extractText(Deno.readFileSync(path), { mergePages: true })).text.replace(/\s+/g, " ");
}

const version = (...paragraphs) =>
  drawnPdf([
    text(50, 120, "Terms", { size: 18 }) + paragraphs.map((said, i) => lines(50, 160 + 40 * i, [said])).join(""),
  ]);

Deno.test("a redline has the later text, with each deletion where it stood", async () => {
  const cwd = folderWith({
    "a.pdf": version(
      "Pay within 45 days.",
      "We may subcontract.",
      "The law of Hamburg applies to the whole agreement.",
    ),
    "b.pdf": version(
      "Pay within 15 days.",
      "The law of <b>Bremen</b> applies to the whole agreement.",
      "Nothing else counts.",
    ),
  });
  assert.equal((await nextpdf(["compare", "a.pdf", "b.pdf", "-o", "redline.pdf"], { cwd })).code, 1);
  const said = await textOf(join(cwd, "redline.pdf"));
  assert.match(said, /Redline of b\.pdf against a\.pdf 3 insertions ?, 3 deletions/);
  const body =
    "Terms Pay within 45 15 days. We may subcontract. The law of Hamburg <b>Bremen</b> applies to the whole agreement. Nothing else counts.";
  assert.ok(said.includes(body), said);
});

Deno.test("compare_pdfs stores a redline, in which new comments follow the text", async () => {
  await using server = await Session.start();
  const sources = { source_a: dataUri(contract({ reviewed: false })), source_b: dataUri(contract()) };
  const { document_id } = await server.ok("compare_pdfs", { ...sources, redline: true });
  const { file_path } = await server.approved("output_pdf", { document_id, file_path: "redline.pdf" });
  assert.match(await textOf(file_path), /thirty days\. Changes in comments .*note by Bo: Ask for sixty/);
});

Deno.test("a rewritten sentence is one change, though it shares a word with the old one", async () => {
  await using server = await Session.start();
  const { words } = await server.ok("compare_pdfs", {
    source_a: dataUri(version("Either side pays all costs of any audit in full.")),
    source_b: dataUri(version("Either side gives written notice of delay in full.")),
  });
  assert.deepEqual(words.map(({ removed, added }) => [removed.text, added.text]), [[
    "pays all costs of any audit",
    "gives written notice of delay",
  ]]);
});
