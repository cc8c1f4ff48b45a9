import assert from "node:assert/strict";
import { join } from "node:path";
import { getDocumentProxy } from "unpdf";
import {
  assertRestUntouched,
  assertSamePixels,
  assertSound,
  decompressed,
  popplerText,
  qpdfFields,
  spells,
} from "../support/edit_checks.ts";
import { edit, fileOf, line, onePage, THREE_CHAPTERS } from "../support/edit_samples.ts";
import { assertConforms, judge } from "../support/judges.ts";
import { folderWith, refuse, succeed } from "../support/program.ts";
import { dataUri, Session } from "../support/session.ts";

/** The document as pdf.js sees it, with each link and bookmark as the page that it leads to. */
async function navigationOf(bytes) {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  const pageOf = async ({ dest }) => await pdf.getPageIndex(dest[0]) + 1;
  const flat = (items, depth = 0) =>
    (items ?? []).flatMap((
      item,
    ) => [{ ...item, title: "-".repeat(depth) + item.title }, ...flat(item.items, depth + 1)]);
  const pages = await Promise.all(Array.from({ length: pdf.numPages }, (_, index) => pdf.getPage(index + 1)));
  const leaves = (node) => node.alt ? [node.alt] : node.children?.flatMap(leaves) ?? [];
  return {
    labels: await pdf.getPageLabels(),
    rotations: pages.map(({ rotate }) => rotate),
    outline: await Promise.all(flat(await pdf.getOutline()).map(async (item) => `${item.title} ${await pageOf(item)}`)),
    links: await Promise.all(
      pages.map(async (page) => Promise.all((await page.getAnnotations()).filter(({ dest }) => dest).map(pageOf))),
    ),
    tags: await Promise.all(pages.map(async (page) => leaves(await page.getStructTree() ?? {}).join())),
  };
}

Deno.test("reordered and turned pages keep their links, bookmarks, labels, fields and tags", async () => {
  await using server = await Session.start();
  const parts = [{ pages: "last", rotate: -90 }, { pages: [1, 2] }];
  const { before, after, bytes, warnings } = await edit(server, "assemble_pdf", THREE_CHAPTERS, { parts });
  await assertSound(after);
  assert.deepEqual(warnings, []);
  assert.deepEqual(await navigationOf(bytes), {
    labels: ["2", "i", "1"],
    rotations: [270, 0, 0],
    outline: ["Gamma title 1", "Alpha title 2", "Beta title 3"],
    links: [[2], [1], [1]],
    tags: ["Gamma alt", "Alpha alt", "Beta alt"],
  });
  assert.deepEqual((await qpdfFields(after)).map(({ value }) => value), ["Gamma value", "Alpha value", "Beta value"]);
  await assertSamePixels(before, after, { page: 1, pageAfter: 2 });
});

Deno.test("nothing of a page that is left out stays in the file", async () => {
  await using server = await Session.start();
  const { after, bytes } = await edit(server, "assemble_pdf", THREE_CHAPTERS, { parts: [{ pages: "1-2" }] });
  await assertSound(after);
  assert.doesNotMatch(await decompressed(after), /Gamma/);
  assert.match(await popplerText(after), /Alpha text\s+Alpha figure[^]*Beta text\s+Beta figure/);
  const { outline, links, tags } = await navigationOf(bytes);
  assert.deepEqual([outline, links, tags], [["Alpha title 1", "Beta title 2"], [[], []], ["Alpha alt", "Beta alt"]]);
});

Deno.test("a file merged with itself has links, fields and tags of its own in each half", async () => {
  await using server = await Session.start();
  const { after, bytes, warnings } = await edit(server, "assemble_pdf", THREE_CHAPTERS, { parts: [{}, {}] });
  await assertSound(after);
  const { links, tags } = await navigationOf(bytes);
  assert.deepEqual(links, [[3], [3], [1], [6], [6], [4]]);
  assert.deepEqual(tags.slice(3), ["Alpha alt", "Beta alt", "Gamma alt"]);
  assert.deepEqual((await qpdfFields(after)).map(({ fullname }) => fullname), [
    "Alpha",
    "Beta",
    "Gamma",
    "Alpha_2",
    "Beta_2",
    "Gamma_2",
  ]);
  assert.match(warnings.join(), /renamed/);
  assert.equal((await decompressed(after)).match(/Alpha text/g).length, 1);
});

Deno.test("a file with only an owner password gives its pages, and losses are reported", async () => {
  await using server = await Session.start();
  const { bytes: locked } = await judge("qpdf", [
    "--encrypt",
    "",
    "owner",
    "256",
    "--",
    fileOf(onePage(line("Locked"))),
    "-",
  ]);
  const { after, warnings } = await edit(server, "assemble_pdf", THREE_CHAPTERS, {
    parts: [{ source: dataUri(locked) }, {}],
  });
  assert.match(await popplerText(after), /^Locked[^]*Alpha text/);
  assert.match(warnings.join("\n"), /is encrypted; the output is not[^]*have no tags, though the others do/);
});

Deno.test("a hidden layer stays hidden", async () => {
  await using server = await Session.start();
  const layered = onePage(`/OC/L BDC ${line("Draft")}EMC`, {
    catalog: "/OCProperties<</OCGs[10 0 R]/D<</BaseState/OFF/Order[10 0 R]>>>>",
    resources: "/Properties<</L 10 0 R>>",
    objects: { 10: "<</Type/OCG/Name(Notes)>>" },
  });
  const { after } = await edit(server, "assemble_pdf", layered, { parts: [{ source: dataUri(onePage("")) }, {}] });
  await assertSamePixels(fileOf(onePage("")), after, { pageAfter: 2 });
});

Deno.test("our own documents still conform after merging, picking and redacting", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf", {
    title: "Zorblatt's report",
    conformance: ["pdfa-4", "pdfua-2"],
  });
  const markdown =
    "# On Zorblatt\n\nAsk Zorblatt, 山田太郎, שלום עולם or مرحبا بالعالم about नमस्ते दुनिया.[^1]\n\n[^1]: A note.\n\n" +
    "| a | b |\n|---|---|\n| Zorblatt | |\n\n- [A link](https://example.com/zorblatt)\n";
  await server.ok("add_markdown", { document_id, markdown });
  await server.ok("add_page", { document_id });
  await server.ok("add_markdown", { document_id, markdown: "# Appendix\n\nSee [the start](#on-zorblatt)." });
  const pdf = await server.bytesOf(document_id);

  const merged = await edit(server, "assemble_pdf", pdf, { parts: [{}, { source: document_id, pages: "2,1" }] });
  const picked = await edit(server, "assemble_pdf", pdf, { parts: [{ pages: "2" }] });
  const terms = ["zorblatt", "山田", "עולם", "بالعالم", "दुनिया"];
  const redacted = await edit(server, "redact_pdf", pdf, { terms });
  assert.deepEqual([merged, picked].flatMap(({ warnings }) => warnings), []);
  assert.deepEqual(redacted.warnings, []);
  await assertRestUntouched(redacted.before, redacted.after, redacted.redactions);
  // A font program keeps its glyphs, and its table of them.
  const objects = (await decompressed(redacted.after)).replace(/\/Length1[^]*?endstream/g, "");
  for (const term of terms) assert.ok(!spells(objects, term), term);
  assert.doesNotMatch(objects, /<5c71>/i, "the font still lists 山");
  const { text } = await server.ok("extract_text", { source: redacted.after });
  for (const word of ["太郎", "שלום", "مرحبا", "नमस्ते"]) assert.ok(text.includes(word), word);
  await Promise.all(
    ["4", "ua2"].map((flavour) => assertConforms(flavour, [merged.after, picked.after, redacted.after])),
  );
});

const PHOTO = (await judge("pdftoppm", ["-png", "-r", "150", fileOf(onePage(line("Photo")))])).bytes;
const read = (cwd, name) => Deno.readFileSync(join(cwd, name));

Deno.test("a bundle opens with a linked index, has a bookmark a part, and keeps the tags that it was given", async () => {
  const cwd = folderWith({
    "Claim 請求.pdf": THREE_CHAPTERS,
    "letter.pdf": onePage(line("Letter")),
    "photo.png": PHOTO,
  });
  const parts = ["photo.png", "Claim 請求.pdf:2-3", "letter.pdf", "Claim 請求.pdf:1"];
  const { stderr } = await succeed(["merge", ...parts, "--bookmarks", "--toc", "-o", "all.pdf"], { cwd });
  assert.match(stderr, /the pages of letter.pdf have no tags/);
  await assertSound(join(cwd, "all.pdf"));
  const { outline, links, tags } = await navigationOf(read(cwd, "all.pdf"));
  assert.deepEqual(outline, [
    "Contents 1",
    "photo 2",
    "Claim 請求 3",
    "-Beta title 3",
    "-Gamma title 4",
    "letter 5",
    "Claim 請求 6",
    "-Alpha title 6",
  ]);
  assert.deepEqual([...new Set(links[0])], [2, 3, 5, 6]);
  assert.deepEqual(tags, ["", "photo", "Beta alt", "Gamma alt", "", "Alpha alt"]);
  assert.match(
    await popplerText(join(cwd, "all.pdf"), "-layout", "-l", "1"),
    /1 +photo +2\s+2 +Claim 請求 +3\s+3 +letter +5/,
  );
  await succeed(["merge", "letter.pdf", "photo.png", "--toc", "--strict", "-o", "untagged.pdf"], { cwd });
  assert.doesNotMatch(await decompressed(join(cwd, "untagged.pdf")), /StructTreeRoot|StructParent|invalid/);
  await refuse(["merge", "letter.pdf", "photo.png", "--title", "One", "-o", "x.pdf"], /2 parts and 1 title/, { cwd });
});

Deno.test("an index of several pages counts itself, and a bundle of conforming parts conforms", async () => {
  const cwd = folderWith({ "a.md": "# Plan\n\nText" });
  for (const [conformance, flavours] of [["pdfa-4,pdfua-2", ["4", "ua2"]], ["pdfa-2b,pdfua-1", ["2b", "ua1"]]]) {
    await succeed([
      "create",
      "a.md",
      "--title",
      "Plan",
      "--language",
      "en",
      "--conformance",
      conformance,
      "-o",
      "a.pdf",
    ], { cwd });
    await succeed(["merge", ...Array(40).fill("a.pdf"), "--bookmarks", "--toc", "--strict", "-o", "all.pdf"], { cwd });
    assert.match(await popplerText(join(cwd, "all.pdf"), "-layout", "-l", "2"), /^ *1 +a +3$[^]*^ *40 +a +42$/m);
    for (const flavour of flavours) await assertConforms(flavour, [join(cwd, "all.pdf")]);
  }
});

Deno.test("a font or a picture that several parts hold is stored once", async () => {
  const cwd = folderWith({ "a.md": "Привет\n\n![Logo](logo.png)", "logo.png": PHOTO, "ids.csv": "id\n1\n2\n3" });
  await succeed(["create", "a.md", "--each", "ids.csv", "-o", "{{ id }}.pdf"], { cwd });
  await succeed(["merge", "1.pdf", "2.pdf", "3.pdf", "-o", "all.pdf"], { cwd });
  const stored = async (name) =>
    (await judge("qpdf", ["--json", "--json-key=qpdf", name], { cwd })).stdout.match(/"\/(Image|FontFile2)"/g).sort();
  assert.deepEqual(await stored("all.pdf"), await stored("1.pdf"));
  assert.equal(new Set(await stored("all.pdf")).size, 2);
  await assertSamePixels(join(cwd, "3.pdf"), join(cwd, "all.pdf"), { pageAfter: 3 });
});

Deno.test("over MCP, {page} makes a file a page that holds nothing of the others, once all are approved", async () => {
  await using server = await Session.start();
  const args = { parts: [{ source: dataUri(THREE_CHAPTERS), pages: "3,2" }], file_path: "p{page}.pdf" };
  assert.match(JSON.stringify(await server.call("assemble_pdf", args)), /Files: 2, as [^ ]*p{page}.pdf \(all new\)/);
  const { files } = await server.approved("assemble_pdf", args);
  assert.deepEqual(files.map((path) => path.slice(-6)), ["p3.pdf", "p2.pdf"]);
  await assertSound(files[1]);
  assert.doesNotMatch(await decompressed(files[1]), /Alpha|Gamma/);
  const { labels, outline, tags } = await navigationOf(Deno.readFileSync(files[1]));
  assert.deepEqual([labels, outline, tags], [["1"], ["Beta title 1"], ["Beta alt"]]);
  assert.deepEqual((await qpdfFields(files[1])).map(({ value }) => value), ["Beta value"]);
  assert.match(JSON.stringify(await server.call("assemble_pdf", args)), /overwrites [^ ]*p3.pdf, [^ ]*p2.pdf/);
});

Deno.test("{bookmark} makes a file a chapter, under a name that is safe and its own", async () => {
  const page = (html) => `<div style="break-before: page">${html}</div>`;
  const pages = ["Cover", "<h2>../Up: A/B</h2>", "More", "<h2>Notes</h2><h2>notes</h2>", "End"];
  const cwd = folderWith({ "a.html": pages.map(page).join(""), "flat.pdf": onePage("") });
  await succeed(["create", "a.html", "-o", "a.pdf"], { cwd });
  await succeed(["pages", "a.pdf", "-o", "out/{bookmark}.pdf"], { cwd });
  const texts = {};
  for (const { name } of Deno.readDirSync(join(cwd, "out"))) {
    texts[name] = (await popplerText(join(cwd, "out", name))).replace(/\s+/g, " ").trim();
  }
  assert.deepEqual(texts, {
    "front.pdf": "Cover",
    "_Up_ A_B.pdf": "../Up: A/B More",
    "Notes.pdf": "Notes notes",
    "notes 2.pdf": "Notes notes End",
  });
  await refuse(["pages", "flat.pdf", "-o", "{bookmark}.pdf"], /no bookmarks to split at/, { cwd });
});
