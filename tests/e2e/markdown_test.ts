import assert from "node:assert/strict";
import { created, fromMarkdown } from "../support/documents.ts";

Deno.test("every construct is drawn and tagged, and no markup is left", async () => {
  const pdf = await fromMarkdown(
    "# Title\n\n*a* **b** ~~c~~ `d` List<String>\n\n3. three\n4. four\n   - inner\n\n- [x] done\n\n> quoted\n\n```\nif (a < b)\n```\n\n| H |\n|---|\n| e\\|f |\n\n---\n",
  );
  assert.deepEqual(pdf.lines, [
    "Title",
    "a b c d List<String>",
    "3. three",
    "4. four",
    "– inner",
    "done",
    "quoted",
    "if (a < b)",
    "H",
    "e|f",
  ]);
  for (const role of ["H1", "P", "L", "LI", "Lbl", "LBody", "BlockQuote", "Code", "Table", "TH", "TD"]) {
    assert.ok(pdf.roles.includes(role), role);
  }
});

Deno.test("emphasis works beside CJK punctuation, and a wrapped source line adds no space", async () => {
  const pdf = await fromMarkdown("**重要：**これは\n続きます");
  assert.deepEqual(pdf.items.map(({ text }) => text), ["重要：", "これは続きます"]);
});

Deno.test("a footnote stands at the foot of the page that cites it, and a long one runs on", async () => {
  const pdf = await fromMarkdown(
    `one[^a]\n\n\\newpage\n\ntwo[^b] again[^a]\n\n[^a]: first note\n[^b]: ${"long ".repeat(3000)}end\n[^c]: unused`,
  );
  assert.deepEqual([pdf.find("first note").page, pdf.find("long").page], [0, 1]);
  assert.ok(pdf.find("first note").y > 265 && pdf.find("end").page > 1);
  assert.equal(pdf.lines.join(" ").match(/long/g).length, 3000);
  assert.deepEqual(pdf.pages[1].links.map(({ page }) => page), [2, 1]);
  assert.match(pdf.stderr, /\[\^c\] is never cited/);
});

Deno.test("the contents give each heading's page and link to it, as the outline does", async () => {
  const pdf = await fromMarkdown(
    "# Book\n\n## One\n\ntext\n\n### Sub\n\n<!-- pagebreak -->\n\n## One\n\n[back](#sub)\n\n\\newpage\n",
    ["--toc"],
  );
  assert.deepEqual(pdf.pages[0].lines, ["Book", "Contents", "One 2", "Sub 2", "One 3"]);
  assert.deepEqual(pdf.pages.map(({ links }) => links.map(({ page }) => page)), [[2, 2, 3], [], [2]]);
  const tree = (entries) => entries.map(({ title, items }) => items.length ? [title, tree(items)] : title);
  assert.deepEqual(tree(pdf.outline), [["Book", ["Contents", ["One", ["Sub"]], "One"]]]);
});

Deno.test("safe links are live; unsafe and dead ones are text, with a warning", async () => {
  const pdf = await fromMarkdown(
    "[a](https://example.com/é(1)) <mailto:a@example.com> [b](javascript:alert(1)) [c](#nowhere) ![d](https://example.com/d.png)",
  );
  assert.deepEqual(pdf.pages[0].links.map(({ url }) => url), ["https://example.com/%C3%A9(1)", "mailto:a@example.com"]);
  for (const warning of [/javascript.*not safe/, /#nowhere/, /no network/]) assert.match(pdf.stderr, warning);
});

Deno.test("headers and footers are filled on every page, clear of the text", async () => {
  const pdf = await fromMarkdown(
    `---\ntitle: T\nheader: {left: "{title}", right: 日本}\nfooter: "{page} of {pages}"\n---\n${"text\n\n".repeat(50)}`,
  );
  assert.deepEqual(pdf.pages.map(({ lines }) => [lines[0], lines.at(-1)]), [["T 日本", "1 of 2"], [
    "T 日本",
    "2 of 2",
  ]]);
  for (const { y, artifact } of pdf.items) assert.equal(artifact, y < 22 || y > 275);
  await assert.rejects(fromMarkdown("a", ["--margins", "3", "--footer", "f"]), /footer needs a margin of 6 mm/);
});

Deno.test("front matter as people type it sets the page, and a flag wins", async () => {
  const matter =
    "\ufeff---\r\nTitle: 2024\r\nAuthor: [A, B]\r\nlang: de_ch\r\npage: letter Landscape\r\nmargins: 30mm\r\nfont-size: 14pt\r\nfooter: {page}\r\ntags: [x]\r\n---\r\ntext\r\n";
  const pdf = await fromMarkdown(matter, ["--author", "C"]);
  assert.deepEqual([pdf.info.Title, pdf.info.Author, pdf.info.Language, pdf.lines], ["2024", "C", "de-CH", [
    "text",
    "1",
  ]]);
  assert.deepEqual([pdf.pages[0].width, pdf.items[0].x, pdf.items[0].size].map(Math.round), [279, 30, 14]);
  assert.match(pdf.stderr, /"tags" is ignored/);
  await assert.rejects(fromMarkdown("---\ntitle: a\nauthor: b: c\n---\ntext"), /in\.md, line 3/);
});

Deno.test("a cell that GFM would drop is reported", async () => {
  assert.match((await fromMarkdown("---\ntitle: t\n---\n| a |\n|---|\n| b | c |")).stderr, /line 6 has more cells/);
});

Deno.test("nesting past the limit is refused, not dropped", async () => {
  await assert.rejects(fromMarkdown(`${">".repeat(5000)} deep`), /limit of 100 levels/);
});

Deno.test("HTML keeps its title and language, and plain text its lines and its asterisks", async () => {
  const html = await created("a.HTML", {
    "a.HTML": "<!doctype html><html lang=fr><title>Titre</title><script>x</script><h2>Un</h2>\n<p>a\n  b<br>c",
  });
  assert.deepEqual([html.info.Title, html.info.Language, html.lines], ["Titre", "fr", ["Un", "a b", "c"]]);
  const plain = await created("a.txt", { "a.txt": "# *a*\r\n<b>\r\n\fnext" });
  assert.deepEqual(plain.pages.map(({ lines }) => lines), [["# *a*", "<b>"], ["next"]]);
});

Deno.test("what would break a standard is refused with the fix", async () => {
  const image = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw==";
  await assert.rejects(fromMarkdown("text", ["--conformance", "pdfua-2"]), /needs a title/);
  await assert.rejects(
    fromMarkdown(`![](${image})`, ["--conformance", "pdfua-2", "--title", "t"]),
    /needs alt text[^]*hint/,
  );
});

Deno.test("with SOURCE_DATE_EPOCH the output is the same byte for byte", async () => {
  const make = (epoch) => created("a.md", { "a.md": "# 日本\n\n[a](#日本) مرحبا" }, [], { SOURCE_DATE_EPOCH: epoch });
  const [first, second] = [await make("1700000000"), await make("1700000000")];
  assert.deepEqual(first.bytes, second.bytes);
  assert.equal(first.info.CreationDate, "D:20231114221320Z");
  await assert.rejects(make("yesterday"), /SOURCE_DATE_EPOCH is "yesterday"/);
});

Deno.test("nesting below the limit stops indenting, and keeps its text", async () => {
  const list = Array.from({ length: 45 }, (_, at) => `${"  ".repeat(at)}- item${at}`).join("\n");
  const pdf = await fromMarkdown(`${list}\n\n${">".repeat(90)} deep words`);
  assert.equal(pdf.find("item44").x, pdf.find("item43").x);
  assert.equal(pdf.lines.at(-1), "deep words");
});
