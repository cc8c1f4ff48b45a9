import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { drawnPdf, grid, image, lines, rule, stream, text, utf16 } from "../support/drawn_pdf.ts";
import { folderWith, refuse } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";
import { dataUri, Session } from "../support/session.ts";

const NAME = "Marisol Quiffenden";
const FILLER = "and so the long story of the lease went on";
const filler = (count) => Array(count).fill(FILLER);

/** Redacts a PDF, and gives the result with what pdf.js reads in the output. */
async function redact(server, pdf, args = { terms: [NAME] }) {
  const result = await server.ok("redact_pdf", { source: dataUri(pdf), ...args });
  const bytes = await server.bytesOf(result.document_id);
  await server.ok("close_document", { document_id: result.document_id });
  const read = await readBack(bytes);
  return {
    warnings: [],
    ...result,
    ...read,
    syntax: Buffer.from(bytes).toString("latin1"),
    text: read.lines.join("\n"),
  };
}

const letterhead = (number) => text(50, 40, "Case 12") + text(280, 770, `Page ${number}`);
const notes = rule(50, 640, 200, 640) + lines(50, 655, filler(9).map((line, at) => `${at + 1} ${line}`), { size: 8 });

/** The name once, parted in some way, and what must stay. */
const PARTED = {
  "by a page break, past footnotes, a footer and a header": [[
    letterhead(1) + lines(50, 500, [...filler(9), "it was then signed by Marisol"]) + notes,
    letterhead(2) + lines(50, 80, ["Quiffenden in the presence of counsel", ...filler(9)]),
  ], /Page 1\n[^]*signed by\n1 and[^]*Case 12\nPage 2\nin the presence/],
  "by a hyphen, and a page that holds only a figure": [[
    lines(50, 600, [...filler(3), "it was then signed by Marisol Quif-"]),
    rule(50, 100, 300, 300) + text(50, 320, "Figure 1", { size: 8 }),
    lines(50, 80, ["fenden in the presence of counsel", ...filler(3)]),
  ], /signed by\nFigure 1\nin the presence/],
  "in a footnote that goes on overleaf": [[
    lines(50, 80, filler(20)) + lines(50, 700, [FILLER, "as told by Marisol"], { size: 8 }) + letterhead(1),
    lines(50, 80, filler(20)) + lines(50, 700, ["Quiffenden in June", FILLER], { size: 8 }) + letterhead(2),
  ], /told by\n[^]*\nin June/],
  "by a column break, past footnotes": [[
    lines(50, 80, [...filler(44), "and it was then at last signed by Marisol"]) + notes +
    lines(320, 80, ["Quiffenden in the presence of her counsel", ...filler(50)]),
  ], /in the presence/],
  "in a cell that goes on overleaf, under the table's head": [
    [["Marisol", "Clerk"], ["Quiffenden", "since May"]].map(([name, post]) =>
      grid([50, 150, 300], [60, 80, 100]) + text(55, 74, "Name") + text(155, 74, "Post") + text(55, 94, name) +
      text(155, 94, post)
    ),
    /Clerk\nName Post\nsince May/,
  ],
  "in a cell of a table that is drawn row by row": [[
    [["Name", "Post", "Pay"], ["Marisol", "Clerk of the", "12"], ["Quiffenden", "court", ""], ["Lee", "Usher", "9"]]
      .flatMap((row, y) => row.map((cell, x) => text(50 + 90 * x, 100 + 12 * y, cell))).join(""),
  ], /Clerk of the 12\ncourt/],
  "by a transcript's line number": [[
    lines(50, 100, ["4   A. It was signed only by Marisol", "5   Quiffenden, that is by me"], { font: "mono" }),
  ], /only by\n5\s+, that is/],
  "by line numbers and a page break": [[
    lines(50, 700, ["24   Q. Who signed it?", "25   A. Only Marisol"], { font: "mono" }) + letterhead(1),
    letterhead(2) + lines(50, 80, ["1   Quiffenden did.", "2   Q. Thank you."], { font: "mono" }),
  ], /A\. Only\n[^]*\n1\s+did/],
  "by times in the right margin": [[
    lines(50, 100, ["4  It was signed by Marisol     10:42:13", "5  Quiffenden, that is by me    10:42:15"], {
      font: "mono",
    }),
  ], /by\s+10:42:13\n5/],
  "by quote marks": [[lines(50, 100, ["> > I spoke to Marisol", "> > Quiffenden today"])], /spoke to\n> >\s+today/],
  "after a drop cap that is drawn first": [[
    text(50, 124, "M", { size: 44 }) + text(50, 60, "Chapter one") +
    lines(89, 100, ["arisol Quiffenden came in May", FILLER, FILLER]) + lines(50, 136, filler(2)),
  ], /Chapter one\ncame in May(\nand so the long story of the lease went on){4}$/],
};

Deno.test("search finds a parted name, and redaction removes it in silence", async (t) => {
  await using server = await Session.start();
  for (const [way, [pages, rest]] of Object.entries(PARTED)) {
    await t.step(way, async () => {
      const pdf = drawnPdf(pages);
      const { matches } = await server.ok("search_pdf", { source: dataUri(pdf), query: NAME });
      const { text, warnings, redactions } = await redact(server, pdf);
      assert.doesNotMatch(text, /M\b|arisol|Quif|fenden/);
      assert.match(text, rest);
      assert.deepEqual(warnings, []);
      assert.equal(matches.length, 1);
      assert.deepEqual(
        [matches[0], matches[0].continued ?? []].flat().map(({ page_index }) => page_index),
        redactions.map(({ page_index }) => page_index),
      );
    });
  }
});

Deno.test("words that only happen to end and start lines on two pages are not joined", async () => {
  await using server = await Session.start();
  const pdf = drawnPdf([
    lines(50, 80, [...filler(3), "there was the notice", ...filler(20)]),
    lines(50, 80, ["period costume was worn", ...filler(3)]),
  ]);
  assert.equal((await server.ok("search_pdf", { source: dataUri(pdf), query: "notice period" })).total_matches, 0);
});

Deno.test("a name goes without its accents, and with accents that are drawn apart", async () => {
  await using server = await Session.start();
  const loose = "BT /plain 10 Tf 50 600 Td [(by Ren)-110(\\264)443(ee M)-110(\\250)443(uller today)] TJ ET";
  const pdf = drawnPdf([lines(50, 100, ["by RENEE MULLER today", "by Renee Mueller today"]) + loose]);
  const { lines: left, warnings } = await redact(server, pdf, { terms: ["Renée Müller"] });
  assert.deepEqual([left, warnings], [Array(3).fill("by today"), []]);
});

Deno.test("a name goes from metadata, destinations, links and internal names, however it is escaped", async () => {
  await using server = await Session.start();
  const bookmark = "/Ren25C325A9e2520Quiffenden";
  const pdf = drawnPdf([{
    content: "/Renee_Quiffenden BMC /Renee#20Quiffenden Do EMC",
    entries: `/Annots[<</Subtype/Link/Rect[0 0 9 9]/Contents(see ren%C3%A9e%20quiffenden.pdf)>>]`,
  }], {
    catalog: `/Dests<<${bookmark}[@page1/Fit]>>/Outlines<</First @item/Last @item>>`,
    trailer: "/Info @info",
    objects: {
      resources:
        "<</XObject<</Renee#20Quiffenden @form>>/Font<</plain<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>",
      form: stream(text(50, 100, "Statement"), "/Subtype/Form/BBox[0 0 600 800]"),
      item: `<</Title(Renee-Quiffenden)/Dest${bookmark}>>`,
      info: `<</Title${utf16("Renée_Quiffenden_statement.docx")}/Author(renee.quiffenden)/Subject(ReneeQuiffenden)>>`,
    },
  });
  const { syntax, info, outline, text: left, warnings } = await redact(server, pdf, { terms: ["Renée Quiffenden"] });
  assert.doesNotMatch(syntax, /quiffenden/i);
  assert.deepEqual([info.Title, outline[0].title, left, warnings], ["***_statement.docx", "***", "Statement", []]);
  assert.match(syntax, /\/Dests ?<<\s*(\/[^\s[]+)[^]*\/Dest ?\1/, "the outline still leads to the destination");
});

Deno.test("a name that two fields spell together goes with both", async () => {
  await using server = await Session.start();
  const field = (x, name, value) =>
    `<</Type/Annot/Subtype/Widget/FT/Tx/T(${name})/V(${value})/Rect[${x} 696 ${x + 60} 710]>>`;
  const pdf = drawnPdf([{ content: text(50, 100, "Name:"), entries: "/Annots[@first @last]" }], {
    catalog: "/AcroForm<</Fields[@first @last]/DA(/plain 10 Tf)/DR @resources>>",
    objects: { first: field(90, "first", "Marisol"), last: field(152, "last", "Quiffenden") },
  });
  const { syntax, text: left } = await redact(server, pdf);
  assert.doesNotMatch(syntax, /Marisol|Quiffenden/);
  assert.equal(left, "Name:");
});

Deno.test("what is left of a name is warned of, with its page or place", async () => {
  await using server = await Session.start();
  const pdf = drawnPdf([text(50, 100, `By ${NAME}`), text(50, 100, "Quiffenden, M."), text(50, 100, "a Quitfenden")], {
    trailer: "/Info @info",
    objects: { info: "<</Author(Quiffenden)>>" },
  });
  const { warnings } = await redact(server, pdf);
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /"Quiffenden" on page 2 and in the document information; "Quitfenden" on page 3/);
});

Deno.test("a clean redaction is silent, though a page is blank or PDF's own names hold the term", async () => {
  await using server = await Session.start();
  const pdf = drawnPdf([
    { content: text(50, 100, "Ann runs Project Falcon and Project Kite"), entries: "/Annots[]" },
    "",
  ]);
  assert.deepEqual((await redact(server, pdf, { terms: ["Ann", "Project Falcon"] })).warnings, []);
});

Deno.test("a page that is mostly a picture is warned of, however much text is stamped on it", async () => {
  await using server = await Session.start();
  const strips = [0, 1, 2, 3].map((at) => image(40, 60 + 160 * at, 520, 160)).join("");
  const pdf = drawnPdf([image(50, 200, 300, 300) + text(50, 100, NAME), strips + lines(50, 20, filler(3))]);
  const source = dataUri(pdf);
  const results = [
    await redact(server, pdf),
    await server.ok("search_pdf", { source, query: NAME }),
    await server.ok("redact_pii", { source }),
  ];
  for (const { warnings } of results) {
    assert.equal(warnings.filter((warning) => /page 2\b/.test(warning) && /scan/.test(warning)).length, 1);
    assert.doesNotMatch(warnings.join(), /page 1/);
  }
});

Deno.test("over a scan, the box takes in the cell of the space that recognition fits into a word", async () => {
  await using server = await Session.start();
  // In the picture, "Wu" runs from 118 to 136.
  const layer = text(100, 100, "Li ", { font: "mono" }) + text(118, 100, "Wu ", { font: "mono" }) +
    text(142, 100, "said ", { font: "mono" });
  const scan = stream(
    "80>",
    "/Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray/Filter/ASCIIHexDecode",
  );
  const objects = {
    scan,
    resources: "<</XObject<</Scan @scan>>/Font<</mono<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>",
  };
  const picture = "q 600 0 0 800 0 0 cm /Scan Do Q ";
  const rightOf = ({ bbox }) => (bbox.x + bbox.width) * 72 / 25.4;
  const [over, under] = [`${picture} 3 Tr ${layer}`, layer + picture].map((page) => drawnPdf([page], { objects }));
  for (const pdf of [over, under]) {
    const { redactions, warnings, text: left } = await redact(server, pdf, { terms: ["Li Wu"] });
    assert.ok(rightOf(redactions[0]) > 136 && rightOf(redactions[0]) < 140, `${rightOf(redactions[0])}`);
    assert.equal(left, "said");
    assert.match(warnings.join(), pdf === over ? /scan on page 1 was searched by its OCR text/ : /scan .* page 1/);
  }
  const { matches } = await server.ok("search_pdf", { source: dataUri(over), query: "Li Wu" });
  assert.ok(rightOf(matches[0]) > 135.5);
});

Deno.test("marks that were never applied are, with or without a term", async () => {
  await using server = await Session.start();
  const quads = "/QuadPoints[79 710 117 710 79 697 117 697 49 697 86 697 49 685 86 685]";
  const pdf = drawnPdf([{
    content: lines(50, 100, ["keep secret", "matter keep", "", "hidden"], { font: "mono" }),
    entries: `/Annots[<</Subtype/Redact/Rect[49 685 120 710]${quads}/Contents(secret matter)>> @plain]`,
  }], { objects: { plain: "<</Subtype/Redact/Rect[49 660 90 674]/OverlayText(exempt)>>" } });
  for (const args of [{}, { types: ["email"] }]) {
    const { lines: left, syntax, redactions, warnings } = await redact(server, pdf, args);
    assert.deepEqual(left, ["keep", "keep"]);
    assert.doesNotMatch(syntax, /\/Redact|secret/);
    assert.deepEqual(redactions.map(({ target }) => target), ["mark", "mark", "mark"]);
    assert.match(warnings.join(), /page 1 became plain black boxes, without their overlay text/);
  }
});

/** A page of 1200 by 1600 points, whose dictionary is in a compressed object stream. */
function packedLargePage(content) {
  const page = "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/UserUnit 2/Contents 4 0 R" +
    "/Resources<</Font<</plain<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>";
  const bodies = {
    1: "<</Type/Catalog/Pages 2 0 R>>",
    2: "<</Type/Pages/Count 1/Kids[3 0 R]>>",
    4: stream(content),
    5: stream(deflateSync(`3 0 ${page}`).toString("latin1"), "/Type/ObjStm/N 1/First 4/Filter/FlateDecode"),
  };
  let file = "%PDF-1.7\n";
  const rows = ["00000000", "", "", "02000500"];
  for (const [number, body] of Object.entries(bodies)) {
    rows[number] = `01${file.length.toString(16).padStart(4, "0")}00`;
    file += `${number} 0 obj\n${body}\nendobj\n`;
  }
  const table = stream(Buffer.from(rows.join(""), "hex").toString("latin1"), "/Type/XRef/Size 6/W[1 2 1]/Root 1 0 R");
  return Buffer.from(`${file}6 0 obj\n${table}\nendobj\nstartxref\n${file.length}\n%%EOF\n`, "latin1");
}

Deno.test("a page's UserUnit scales its size, its picture, boxes and areas", async () => {
  await using server = await Session.start();
  const content = text(72, 72, "SECRET") + text(144, 144, "public");
  for (const pdf of [drawnPdf([{ content, entries: "/UserUnit 2" }]), packedLargePage(content)]) {
    const source = dataUri(pdf);
    const [{ width, height }] = (await server.ok("parse_pdf", { source })).pages;
    assert.deepEqual([width, height], [423.3, 564.4]);
    assert.match(JSON.stringify(await server.call("render_page", { source, dpi: 9 })), /150 x 200 pixels at 9 dpi/);
    const [{ bbox }] = (await server.ok("search_pdf", { source, query: "secret" })).matches;
    assert.equal(bbox.x, 50.8);
    assert.equal((await redact(server, pdf, { areas: [{ page: 1, ...bbox }] })).text, "public");
    assert.equal((await redact(server, pdf, { terms: ["secret"] })).redactions[0].bbox.x, 50.8);
  }
});

Deno.test("a term that every cell of a table could start is refused, and does not hang", async () => {
  const ones = Array.from({ length: 400 }, (_, n) => text(50 + 50 * (n % 10), 50 + 16 * Math.floor(n / 10), "1")).join(
    "",
  );
  const cwd = folderWith({ "ones.pdf": drawnPdf([ones, ones, ones]) });
  await refuse(["search", "ones.pdf", "1 1 1 1 2"], /could start in too many places on page/, { cwd });
});
