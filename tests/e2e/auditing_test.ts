import assert from "node:assert/strict";
import { fromMarkdown } from "../support/documents.ts";
import { drawnPdf, image, text } from "../support/drawn_pdf.ts";
import { folderWith, nextpdf, refuse, succeed } from "../support/program.ts";
import { bodyOf, FORM, pdfOf, stream, updated } from "../support/revisions.ts";
import { dataUri, Session } from "../support/session.ts";

const json = async (pdf, ...args) =>
  JSON.parse((await succeed([args[0], "-", "--json", ...args.slice(1)], { stdin: pdf })).stdout);
const saying = (words) => stream(`BT /F 12 Tf 72 700 Td (${words}) Tj ET`);

Deno.test("forensics tells what each revision changed, and gives an earlier one back", async () => {
  const resources = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";
  const page = (annotations) =>
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 40 0 R${resources}/Annots[${annotations}]>>`;
  const first = pdfOf({ ...FORM, 3: page(""), 40: saying("Pay 100") });
  const second = updated(first, { 40: saying("Pay 900") });
  const field = Object.keys(FORM).find((number) => FORM[number].includes("(Amount)"));
  const third = updated(second, {
    3: page("41 0 R"),
    41: "<</Type/Annot/Subtype/Text/Rect[9 9 29 29]/Contents(Check this)>>",
    [field]: bodyOf(second, field).replace(/\/V ?\([^)]*\)/, "").replace(/>>\s*$/, "/V(12)>>"),
  });
  const { revisions } = await json(third, "forensics");
  assert.deepEqual(revisions.map(({ bytes }) => bytes), [first, second, third].map(({ length }) => length));
  assert.deepEqual(revisions[1].text, [{ page: 1, removed: ["Pay 100"], added: ["Pay 900"] }]);
  assert.deepEqual([revisions[2].pages.changed, revisions[2].fields.map((each) => [each.field, each.new_value])], [[], [
    ["Amount", "12"],
  ]]);
  assert.deepEqual(revisions[2].annotations, [{ change: "added", page: 1, type: "Text", text: "Check this" }]);

  const cwd = folderWith({ "in.pdf": third });
  assert.match(
    (await succeed(["forensics", "in.pdf"], { cwd })).stdout,
    /Revision 2 of 3[^]*page 1 - Pay 100\n +page 1 \+ Pay 900/,
  );
  assert.deepEqual((await succeed(["forensics", "in.pdf", "--revision", "1", "-o", "-"], { cwd })).bytes, first);
  await refuse(["forensics", "in.pdf", "--revision", "4", "-o", "out.pdf"], /has 3 revisions/, { cwd });
});

Deno.test("forensics finds text under a box, orphans, scripts and dates that disagree", async () => {
  const pdf = drawnPdf([`${text(50, 50, "Shown")}${text(50, 100, "Secret sum")} 0 g 40 690 200 25 re f`], {
    catalog: "/OpenAction<</S/JavaScript/JS(app.beep\\(\\))>>",
    trailer: "/Info @info",
    objects: { info: "<</CreationDate(D:20240301000000Z)/ModDate(D:20230301000000Z)>>", loose: stream("old words") },
  });
  const found = await json(pdf, "forensics");
  assert.deepEqual(found.covered_text.map(({ page, text }) => [page, text]), [[1, "Secret sum"]]);
  assert.deepEqual([found.orphans.map(({ type }) => type), found.scripts[0].excerpt], [["stream"], "app.beep()"]);
  assert.match(found.disagreements.join(), /modified on 2023.*before it was created on 2024/);
});

Deno.test("a new document has nothing for forensics to find, and gets an A", async () => {
  const { bytes } = await fromMarkdown("---\ntitle: Notes\nlanguage: en\n---\n# Notes\n\nText.", [
    "--conformance",
    "pdfa-2b",
  ]);
  const { revision_count, disagreements, covered_text, orphans } = await json(bytes, "forensics");
  assert.deepEqual([revision_count, disagreements, covered_text, orphans], [1, [], [], []]);
  const { grade, score } = await json(bytes, "check", "--ai");
  assert.deepEqual([grade, score], ["A", 100]);
});

Deno.test("a scan gets an F whatever else it has, with the fix", async () => {
  const scan = drawnPdf([image(0, 0, 600, 800)]);
  const { grade, scores, checks } = await json(scan, "check", "--ai");
  assert.deepEqual([grade, scores.integrity, scores.machine_readability], ["F", 100, 0]);
  assert.match(checks.find(({ area }) => area === "machine_readability").fix, /ocr_pdf/);
  assert.equal((await nextpdf(["check", "-", "--ai", "--min-score", "40"], { stdin: scan })).code, 1);
});

Deno.test("a file whose page tree only PDFium can follow is graded, and marked down for it", async () => {
  await using server = await Session.start();
  const pdf = pdfOf({ ...FORM, 2: FORM[2].replace("[3 0 R]", " 1 0 R") });
  const { grade, scores } = await server.ok("ai_readiness", { source: dataUri(pdf) });
  assert.match(grade, /^[A-F]$/);
  assert.ok(scores.integrity < 100);
});
