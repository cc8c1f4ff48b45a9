import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { decodePng } from "../support/rendered_png.ts";
import { greyPixels, judge } from "../support/judges.ts";
import { folderWith } from "../support/program.ts";
import { Session } from "../support/session.ts";

const corpus = resolve(Deno.args[0]);

function startServer() {
  return Session.start({ cwd: corpus, env: { NEXTPDF_MCP_TEMP_DIR: folderWith() } });
}

/** SOURCES.tsv describes the files, one a row. */
function listFiles() {
  const [head, ...rows] = Deno.readTextFileSync(join(corpus, "SOURCES.tsv")).trim().split("\n").map((row) =>
    row.split("\t")
  );
  return rows.map((row) => Object.fromEntries(head.map((key, i) => [key, row[i]])))
    .map(({ file, pages, password }) => ({
      file,
      source: join(corpus, file),
      pages: Number(pages),
      password: password || undefined,
    }));
}

/** Over the multisets of words: runs of letters and digits, normalised and in lower case. */
function wordF1(found, expected) {
  const [ours, theirs] = [found, expected].map((text) =>
    text.normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  );
  const wanted = Map.groupBy(theirs, (word) => word);
  const shared = ours.filter((word) => wanted.get(word)?.pop()).length;
  return ours.length + theirs.length === 0 ? 1 : 2 * shared / (ours.length + theirs.length);
}

Deno.test("every file opens in every tool, and most have the words that pdftotext finds", async () => {
  await using server = await startServer();
  const files = listFiles(), disputed = [], hiding = [];
  for (const { file, source, pages, password } of files) {
    const { text, page_count, warnings } = await server.ok("extract_text", { source, password, max_chars: 0 });
    assert.equal(page_count, pages, file);
    if (warnings?.some((warning) => warning.includes("hidden text"))) hiding.push(file);
    const score = wordF1(text, (await judge("pdftotext", ["-upw", password ?? "", source, "-"])).stdout);
    if (score < 0.95) disputed.push(`${file} ${score.toFixed(2)}`);
    for (
      const tool of [
        "segment_document",
        "parse_pdf",
        "diagnostic_inspect",
        "diagnostic_verify",
        "extract_form_data",
        "check_accessibility",
      ]
    ) {
      await server.ok(tool, { source, password });
    }
  }
  console.log(
    `F1 of at least 0.95 on ${files.length - disputed.length} of ${files.length}; below: ${disputed.join(", ")}`,
  );
  assert.ok(disputed.length <= 0.15 * files.length);
  console.log(`hidden text in: ${hiding.join(", ")}`);
  assert.ok(hiding.length <= 0.05 * files.length);
});

Deno.test("every file renders, with about as much ink as Poppler or MuPDF puts on its first page", async () => {
  await using server = await startServer();
  for (const { file, source, password } of listFiles()) {
    const { content: [picture] } = await server.call("render_page", { source, password, dpi: 72 });
    const { data, channels } = decodePng(Uint8Array.fromBase64(picture.data));
    let ours = 0;
    for (let at = 1; at < data.length; at += channels) ours += 255 - data[at];
    assert.ok(ours > 0, file);
    if (password) continue;
    // MuPDF draws no link borders, and Poppler no CJK font that the system lacks.
    const judged = await Promise.all(["poppler", "mupdf"].map((renderer) => greyPixels(renderer, source)));
    const inks = judged.map(({ pixels }) => pixels.reduce((sum, grey) => sum + 255 - grey, 0));
    assert.ok(inks.some((ink) => ours > ink / 2 && ours < ink * 2), `${file}: ${ours} against ${inks}`);
  }
});

Deno.test("the book has the words of its ground truth", async () => {
  await using server = await startServer();
  const { text } = await server.ok("extract_text", { source: "long-geotopo-book.pdf", max_chars: 0 });
  const score = wordF1(text, Deno.readTextFileSync(join(corpus, "long-geotopo-book.txt")));
  console.log(`F1 ${score.toFixed(3)}`);
  assert.ok(score >= 0.97);
});
