import assert from "node:assert/strict";
import { drawnPdf, text } from "../support/drawn_pdf.ts";
import { folderWith, nextpdf, succeed } from "../support/program.ts";
import { contract } from "../support/reviewed_pdf.ts";
import { dataUri, Session } from "../support/session.ts";

const cwd = folderWith({ "reviewed.pdf": contract(), "plain.pdf": contract({ reviewed: false }) });

Deno.test("parse_pdf gives each comment with its author, page, words, state and thread", async () => {
  await using server = await Session.start();
  const { comments } = await server.ok("parse_pdf", { source: dataUri(contract()) });
  const place = { page_index: 1, page: 2, page_label: "A-1" };
  assert.deepEqual(comments.map(({ bbox: _, ...comment }) => comment), [
    {
      type: "highlight",
      ...place,
      author: "Ann",
      date: "2026-03-01T10:00:00Z",
      text: "Too high",
      marked: "500 euros",
      status: "Accepted",
      replies: [
        { author: "山田", date: "2026-03-02T10:00:00Z", text: "Costs & tax rose" },
        { author: "Ann", date: "2026-03-03T10:00:00Z", text: "Then 450" },
      ],
    },
    { type: "replacement", ...place, author: "Bo", text: "up to the fee", marked: "without limit", replies: [] },
    {
      type: "note",
      ...place,
      author: "Bo",
      text: "Ask for sixty",
      near: "Notice takes thirty days.",
      replies: [],
    },
  ]);
  assert.deepEqual(comments[0].bbox, { x: 40.9, y: 32.5, width: 19, height: 3.5 });

  const loop = (name, other) => `<</Type/Annot/Subtype/Text/Rect[0 0 9 9]/IRT @${other}/Contents(${name})>>`;
  const pdf = drawnPdf([{ content: text(50, 100, "Text"), entries: "/Annots[@a @b]" }], {
    objects: { a: loop("a", "b"), b: loop("b", "a") },
  });
  const [first, ...others] = (await server.ok("parse_pdf", { source: dataUri(pdf) })).comments;
  assert.deepEqual([first.text, first.replies, others], ["a", [{ text: "b" }], []]);
});

Deno.test("comments prints threads, Markdown strikes words out, and plain text warns", async () => {
  const listed = await succeed(["comments", "reviewed.pdf"], { cwd });
  assert.match(
    listed.stdout,
    /^page 2 \(A-1\): highlight by Ann on "500 euros" \(Accepted\): Too high\n {2}reply by 山田/,
  );
  const markdown = await succeed(["text", "reviewed.pdf", "-f", "markdown"], { cwd });
  assert.match(markdown.stdout, /liable ~~without limit~~\./);
  assert.match(markdown.stdout, /^> \*\*Comment:\*\* replacement by Bo on "without limit": up to the fee$/m);
  assert.equal(markdown.stderr, "");
  assert.match(
    (await succeed(["text", "reviewed.pdf"], { cwd })).stderr,
    /page 2 has comments, and words that they strike/,
  );
});

Deno.test("search looks in comments and tells struck words, and compare counts comments", async () => {
  const found = async (phrase) => (await succeed(["search", "reviewed.pdf", phrase], { cwd })).stdout;
  assert.equal(await found("tax rose"), "page 2 (A-1), reply by 山田: Costs & tax rose\n");
  assert.match(await found("without limit"), /^page 2 \(A-1\), struck out: /);
  const { code, stdout } = await nextpdf(["compare", "plain.pdf", "reviewed.pdf"], { cwd });
  assert.equal(code, 1);
  assert.match(stdout, /^\+\[comment: note by Bo: Ask for sixty\]$/m);
});
