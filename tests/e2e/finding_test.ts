import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { drawnPdf, image, lines, rule, text } from "../support/drawn_pdf.ts";
import { folderWith, nextpdf, succeed } from "../support/program.ts";
import { contract, ledger } from "../support/reviewed_pdf.ts";
import { dataUri, Session } from "../support/session.ts";

const saying = (...pages) => drawnPdf(pages.map((page) => text(50, 200, page)));
const LIBRARY = {
  "out/apart.pdf": saying("A crane stands here.", "The harbour is calm."),
  "out/both.pdf": saying("The harbour has, among many other things that nobody needs, a crane."),
  "out/deep/best.PDF": saying("Harbour cranes."),
  "out/one.pdf": saying("The harbour, and a supercrane."),
  "out/japanese.pdf": saying("契約の解除には通知が必要です"),
  "out/broken.pdf": "no PDF",
  "out/.hidden/both.pdf": saying("harbour crane"),
  "private/secret.pdf": saying("harbour crane"),
};

Deno.test("a folder is searched for all words, best first, past a bad file and within what may be read", async () => {
  const cwd = folderWith(LIBRARY);
  Deno.symlinkSync("../private/secret.pdf", join(cwd, "out", "link.pdf"));
  await using server = await Session.start({ cwd, env: { NEXTPDF_MCP_READ_DIRS: join(cwd, "out") } });
  const listed = (await server.ok("list_pdfs")).files.map(({ path }) => basename(path));
  assert.deepEqual(listed, ["apart.pdf", "both.pdf", "broken.pdf", "best.PDF", "japanese.pdf", "one.pdf"]);
  assert.match(await server.error("list_pdfs", { folder: join(cwd, "private") }), /not a folder that may be read/);
  assert.match(
    await server.error("search_pdf", { source: join(cwd, "private"), query: "crane" }),
    /rejected by security/,
  );

  const search = (query) => server.ok("search_pdf", { source: server.tempDir, query, all_words: true });
  const { matches, files, skipped, files_searched, warnings } = await search("crane harbour");
  assert.deepEqual(files.map(({ file }) => basename(file)), ["best.PDF", "both.pdf", "apart.pdf"]);
  assert.deepEqual(matches.slice(2).map(({ page, missing }) => [page, missing]).sort(), [[1, ["harbour"]], [2, [
    "crane",
  ]]]);
  assert.deepEqual([files_searched, skipped.map(({ file }) => basename(file))], [5, ["broken.pdf"]]);
  assert.match(warnings[0], /skipped .*broken.pdf: it is not a PDF/);
  assert.deepEqual((await search("通知と契約")).files.map(({ file }) => basename(file)), ["japanese.pdf"]);
});

Deno.test("a second search gives the same, sees a changed file, and needs the password again", async () => {
  const locked = Deno.readFileSync(new URL("../released/files/locked.pdf", import.meta.url));
  await using server = await Session.start({ cwd: folderWith({ "out/a.pdf": contract() }) });
  const search = () => server.ok("search_pdf", { source: "a.pdf", query: "thirty days" });
  const first = await search();
  assert.deepEqual([first.matches[0].page, first.matches[0].page_label], [2, "A-1"]);
  assert.deepEqual(await search(), first);
  Deno.writeFileSync(join(server.tempDir, "a.pdf"), saying("sixty days"));
  assert.equal((await search()).total_matches, 0);
  await server.ok("search_pdf", { source: dataUri(locked), query: "a", password: "open sesame" });
  assert.match(await server.error("search_pdf", { source: dataUri(locked), query: "a" }), /needs a password/);
});

Deno.test("the search command takes several files and names each", async () => {
  const { stdout, stderr } = await succeed(["search", "out/one.pdf", "out/broken.pdf", "out/deep", "harbour"], {
    cwd: folderWith(LIBRARY),
  });
  assert.match(stdout, /^out.one\.pdf: page 1: The harbour.*\nout.deep.best\.PDF: page 1: Harbour cranes\.\n$/);
  assert.match(stderr, /skipped out.broken\.pdf/);
});

Deno.test("pages are marked and labelled, and a table that goes on says so", async () => {
  await using server = await Session.start();
  const marked = async (format) =>
    (await server.ok("extract_text", { source: dataUri(contract()), page_marks: true, format })).text;
  assert.match(await marked("plain"), /^\[page 1 \(iv\)\]\nPreface\n\f\n\[page 2 \(A-1\)\]\n/);
  assert.match(await marked("markdown"), /^<!-- page 1 \(iv\) -->\n\nPreface\n\n<!-- page 2 \(A-1\) -->/);
  const source = dataUri(ledger(50));
  const [table] = (await server.ok("segment_document", { source, page_start: 2 })).segments;
  assert.deepEqual([table.page, table.page_label, table.continued, table.repeated_rows], [2, "2", true, 1]);
  assert.equal((await server.ok("extract_text", { source, format: "markdown" })).text.match(/\| Code \|/g).length, 1);
});

Deno.test("fields have boxes and their printed labels, and render_page shows an area and their names", async () => {
  const field = (name, type, x, y, width) =>
    `<</Subtype/Widget/FT/${type}/T(${name})/Rect[${x} ${796 - y} ${x + width} ${810 - y}]>>`;
  const objects = {
    a: field("a", "Tx", 150, 100, 100),
    b: field("b", "Tx", 350, 100, 100),
    c: field("c", "Tx", 50, 166, 200),
    d: field("d", "Btn", 50, 200, 14),
    e: field("e", "Btn", 150, 200, 14),
    f: field("f", "Tx", 50, 100, 100),
  };
  const content = text(50, 100, "Family name: ____") + text(280, 100, "Given name") + text(50, 152, "Street") +
    text(68, 200, "Married") + text(168, 200, "Single");
  const source = dataUri(
    drawnPdf([{ content, entries: "/Annots[@a @b @c @d @e]" }, { content: "", entries: "/Annots[@f]" }], {
      objects,
      catalog: "/AcroForm<</Fields[@a @b @c @d @e @f]>>",
    }),
  );
  await using server = await Session.start();
  const { details } = await server.ok("extract_form_data", { source, page_end: 1 });
  assert.deepEqual(details.map(({ label }) => label), ["Family name", "Given name", "Street", "Married", "Single"]);
  assert.deepEqual(details[0].bbox, { x: 52.9, y: 31.7, width: 35.3, height: 4.9 });

  const render = async (args) =>
    (await server.call("render_page", { source, area: details[0].bbox, dpi: 144, ...args })).content;
  const [bare, named] = [await render({}), await render({ field_names: true })];
  assert.match(bare.find(({ type }) => type === "text").text, /200 x 28 pixels/);
  assert.notDeepEqual(bare, named);
  assert.match(
    await server.error("render_page", { source, area: { x: 900, y: 0, width: 9, height: 9 } }),
    /outside the page/,
  );
});

Deno.test("compare gives the changed words with their boxes", async () => {
  await using server = await Session.start();
  const version = (...said) => dataUri(drawnPdf([lines(50, 200, said, { font: "mono" })]));
  const { words } = await server.ok("compare_pdfs", {
    source_a: version("Pay within 45 days. Fees are", "refundable in full."),
    source_b: version("Pay within 15 days. Fees are not", "refundable in full."),
  });
  assert.deepEqual(words.map(({ type, removed, added }) => [type, removed?.text, added.text]), [
    ["changed", "45", "15"],
    ["added", undefined, "not"],
  ]);
  const [{ page, bbox }] = words[0].added.boxes;
  assert.deepEqual([page, bbox.x, bbox.width], [1, 40.9, 4.2]);
});

Deno.test("compare says when only a picture or a drawing differs, and not when one moves", async () => {
  const page = (drawn) =>
    drawnPdf([text(50, 100, "The same words stand on each of these pages, above a picture.") + drawn]);
  const cwd = folderWith({
    "grey.pdf": page(image(50, 200, 80, 80)),
    "moved.pdf": page(image(70.3, 260.7, 80, 80)),
    "black.pdf": page(image(50, 200, 80, 80, "00")),
    "bar.pdf": page(image(50, 200, 80, 80) + rule(50, 400, 90, 400)),
  });
  const said = async (other) => (await nextpdf(["compare", "grey.pdf", other], { cwd })).stderr;
  assert.equal(await said("moved.pdf"), "");
  for (const other of ["black.pdf", "bar.pdf"]) {
    assert.match(await said(other), /text is the same, but pictures .* on page 1/);
  }
});
