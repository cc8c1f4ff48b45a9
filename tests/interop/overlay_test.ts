import assert from "node:assert/strict";
import { join } from "node:path";
import { fromMarkdown } from "../support/documents.ts";
import { assertSamePixels, decompressed, popplerText, qpdfFields } from "../support/edit_checks.ts";
import { EVERY_FIELD, line, onePage, THREE_CHAPTERS } from "../support/edit_samples.ts";
import { assertConforms, greyPixels, judge, tryJudge } from "../support/judges.ts";
import { applied, assertNear, refused } from "../support/operations.ts";
import { folderWith, refuse, succeed } from "../support/program.ts";
import { stream } from "../support/revisions.ts";
import { makeSigner } from "../support/signers.ts";

const MM = 72 / 25.4;
const SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40"/></svg>';
const files = { "square.svg": SQUARE, "data.csv": "a,b\n" };

/** The box around what is dark, in points. */
async function inkOn(path, renderer = "mupdf") {
  const { width, pixels } = await greyPixels(renderer, path);
  const dark = [...pixels.keys()].filter((at) => pixels[at] < 128);
  const [xs, ys] = [dark.map((at) => at % width), dark.map((at) => Math.floor(at / width))];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
}

async function qpdfJson(path, key) {
  return JSON.parse((await judge("qpdf", ["--json", `--json-key=${key}`, path])).stdout)[key];
}

Deno.test("millimetres count from the top left as shown, on turned, cropped and scaled pages", async () => {
  for (const page of ["", "/Rotate 90", "/Rotate 180/CropBox[30 20 280 190]", "/Rotate 270/UserUnit 2"]) {
    const square = { op: "image", source: "square.svg", x: 10, y: 20, width: 10, height: 30 };
    const { after } = await applied(onePage("", { page }), square, { files });
    (await inkOn(after)).forEach((edge, side) => assertNear(edge, [10, 20, 20, 30][side] * MM, 1));
    const cropped = await applied(onePage("", { page }), [square, { op: "crop", left: 5, top: 15 }], { files });
    (await inkOn(cropped.after)).forEach((edge, side) => assertNear(edge, [5, 5, 15, 15][side] * MM, 1));
  }
});

Deno.test("whatever state a page's content leaves, an addition is in its place", async () => {
  for (const content of ["2 0 0 2 9 9 cm 1 g", "q q 0 0 1 1 re W n", "Q 3 0 0 3 0 0 cm", "BT 3 Tr /P BMC"]) {
    const { after } = await applied(onePage(content), { op: "image", source: "square.svg", at: "bottom-right" }, {
      files,
    });
    assertNear((await inkOn(after, "poppler"))[2], 300 - 10 * MM, 1);
  }
});

Deno.test("a value stands after its label, on its baseline and in its size", async () => {
  const pdf = onePage(line("Name of employer:", 20, 170) + line("Surname:", 20, 150) + line("Name: ______", 20, 130));
  const { boxOf, warnings } = await applied(pdf, { op: "text", text: "Ann", after: "name" });
  const [label, value] = [await boxOf("Name:"), await boxOf("Ann")];
  assert.deepEqual(warnings, []);
  assertNear(value[0], label[2] + 6, 0.5);
  for (const side of [1, 3]) assertNear(value[side], label[side], 0.5);
  const twice = onePage(line("Date:") + line("Date: today", 20, 100));
  assert.match(
    (await applied(twice, { op: "text", text: "x", after: "Date" })).warnings[0],
    /2 times, and occurrence 1/,
  );
  const second = await applied(twice, { op: "text", text: "1 May", after: "Date", occurrence: 2 });
  assert.match(second.warnings[0], /covers ".*day"/);
});

Deno.test("text in any script and HTML can be read back", async () => {
  const { after, boxOf } = await applied(onePage(""), [
    { op: "text", text: "東京 Привет ✓", x: 5, y: 5 },
    { op: "html", html: "<div style='padding:10mm;border:1px solid'>Paid</div>", x: 20, y: 20, width: 50 },
  ]);
  assert.match(await popplerText(after), /東京 Привет ✓/);
  assertNear((await boxOf("Paid"))[0], 30 * MM + 0.75);
  await refused(onePage(""), { op: "html", html: "<p>a<p>b<p>c<p>d", x: 5, y: 60 }, /does not fit/);
});

Deno.test("a mistake names its operation, and nothing is written", async () => {
  const good = { op: "text", text: "a", x: 1, y: 1 };
  for (
    const [operation, message] of [
      [{ ...good, colour: "red" }, /operation 2 \(text\): unknown key "colour"\n.*did you mean color/],
      [{ ...good, color: "rouge" }, /not a colour/],
      [{ ...good, x: 500 }, /outside page 1, which is 106 x 71 mm/],
      [{ ...good, pages: "2" }, /no page 2/],
      [{ op: "text", text: "a" }, /no place/],
      [{ op: "text", text: "a", after: "Fax" }, /label "Fax" was not found/],
      [{ op: "highlight", find: "Fax" }, /"Fax" was not found/],
      [{ op: "stamp", text: "{pgae}" }, /did you mean \{page\}/],
      [{ op: "link", find: "Name", url: "javascript:alert(1)" }, /not a web/],
      [{ op: "crop", margin: 90 }, /nothing would be left/],
      [{ op: "erase" }, /must be one of text, image/],
    ]
  ) await refused(onePage(line("Name")), [good, operation], message);
});

Deno.test("Bates numbers run on across files", async () => {
  const cwd = folderWith({ "a.pdf": THREE_CHAPTERS, "b.pdf": onePage(""), "old/a.pdf": onePage("") });
  const options = ["--text", "ACME-{bates} {file} {page}/{pages}", "--bates-start", "9", "-o", "stamped/{file}"];
  const { stdout } = await succeed(["stamp", "a.pdf", "b.pdf", ...options, "--json"], { cwd });
  assert.equal(JSON.parse(stdout).next_bates, 13);
  assert.match(await popplerText(join(cwd, "stamped/a.pdf")), /ACME-000009 a.pdf 1\/3[^]*ACME-000011 a.pdf 3\/3/);
  assert.match(await popplerText(join(cwd, "stamped/b.pdf")), /ACME-000012 b.pdf 1\/1/);
  await refuse(["stamp", "a.pdf", "old/a.pdf", ...options], /would both be written/, { cwd });
  await refuse(["stamp", "a.pdf", "b.pdf", "--text", "x", "-o", "one.pdf"], /a file for each/, { cwd });
});

Deno.test("a letterhead goes over or under the page, and a watermark lets it show through", async () => {
  const pdf = onePage("1 g 0 0 150 200 re f"), head = { "head.pdf": onePage("0 0 300 50 re f") };
  const ink = async (under) =>
    inkOn((await applied(pdf, { op: "stamp", source: "head.pdf", under }, { files: head })).after);
  assert.deepEqual([await ink(false), await ink(true)], [[0, 150, 300, 200], [150, 150, 300, 200]]);
  const { after } = await applied(onePage(""), { op: "watermark", text: "DRAFT" });
  const darkest = (await greyPixels("poppler", after)).pixels.reduce((least, level) => Math.min(least, level));
  assertNear(darkest, 255 - 0.3 * 127, 2);
});

Deno.test("marks on words show in poppler and MuPDF, only there, and flatten to the same", async () => {
  for (const page of ["", "/Rotate 90"]) {
    const pdf = onePage(line("keep this word"), { page });
    for (const op of ["highlight", "strike"]) {
      const { before, after, bytes, boxOf } = await applied(pdf, { op, find: "THIS", color: "red" });
      const box = (await boxOf("this")).map((edge, side) => edge + (side < 2 ? -4 : 4));
      await assertSamePixels(before, after, { except: [box] });
      for (const renderer of ["poppler", "mupdf"]) {
        assert.notDeepEqual(await greyPixels(renderer, after), await greyPixels(renderer, before));
      }
      const flat = await applied(bytes, { op: "flatten" });
      assert.doesNotMatch(await decompressed(flat.after), /QuadPoints/);
      await assertSamePixels(after, flat.after, { tolerance: 2 });
    }
  }
});

Deno.test("new fields can be filled and signed", async () => {
  const { key, certificate } = makeSigner("Ann");
  const { cwd, after } = await applied(onePage(line("City:")), [
    { op: "field", name: "city", after: "City" },
    { op: "field", name: "ok", type: "checkbox", value: true, x: 5, y: 30 },
    { op: "field", name: "size", type: "choice", options: ["S", "M"], value: "M", x: 15, y: 30 },
    { op: "field", name: "buyer", type: "signature", x: 5, y: 45 },
  ], { files: { key, certificate } });
  assert.deepEqual((await qpdfFields(after)).map(({ value }) => value), [null, "Yes", "M", null]);
  await succeed(["fill", "out.pdf", "--set", "city=Oslo", "-o", "filled.pdf"], { cwd });
  assert.match(await popplerText(join(cwd, "filled.pdf"), "-layout"), /City: +Oslo/);
  await succeed(
    ["sign", "filled.pdf", "--key", "key", "--cert", "certificate", "--field", "buyer", "-o", "signed.pdf"],
    { cwd },
  );
  await refused(Deno.readFileSync(after), { op: "field", name: "city", x: 1, y: 1 }, /already has a field/);
  assert.deepEqual(await qpdfFields((await applied(EVERY_FIELD, { op: "flatten" })).after), []);
});

Deno.test("bookmarks, labels, metadata, links and attachments are read by qpdf and poppler", async () => {
  const { after } = await applied(THREE_CHAPTERS, [
    { op: "bookmarks", items: [{ title: "Één", page: 1 }, { title: "Two", page: 3, level: 2 }] },
    { op: "bookmarks", append: true, items: [{ title: "End", page: 2 }] },
    { op: "page_labels", items: [{ page: 1, style: "lower-roman" }, { page: 3, prefix: "A-", start: 5 }] },
    { op: "metadata", title: "題", author: "Zoë" },
    { op: "link", x: 1, y: 1, width: 20, height: 5, url: "https://example.com/é" },
    { op: "attach", source: "data.csv" },
  ], { files });
  const outline = (items) =>
    items.map(({ title, destpageposfrom1, kids }) => [title, destpageposfrom1, ...outline(kids)]);
  assert.deepEqual(outline(await qpdfJson(after, "outlines")), [["Één", 1, ["Two", 3]], ["End", 2]]);
  assert.deepEqual((await qpdfJson(after, "pagelabels")).at(-1), {
    index: 2,
    label: { "/P": "u:A-", "/S": "/D", "/St": 5 },
  });
  assert.match((await judge("pdfinfo", [after])).stdout, /Title: +題\nAuthor: +Zoë/);
  assert.match((await judge("pdfinfo", ["-url", after])).stdout, /https:\/\/example.com\/%C3%A9/);
  assert.equal((await judge("qpdf", ["--show-attachment=data.csv", after])).stdout, "a,b\n");
});

Deno.test("sanitize leaves no script, launch action, attachment or metadata, and keeps web links", async () => {
  const script = "<</S/JavaScript/JS(Zorblatt)>>", link = (action) => `<</Subtype/Link/Rect[0 0 9 9]/A${action}>>`;
  const pdf = onePage(line("Kept"), {
    catalog:
      `/OpenAction${script}/Metadata 11 0 R/Names<</JavaScript<</Names[(a)${script}]>>/EmbeddedFiles<</Names[(f)<</F(Zorblatt)/EF<</F 11 0 R>>>>]>>>>`,
    page:
      `/AA<</O${script}>>/Annots[${link("<</S/Launch/F(Zorblatt)>>")}${
        link(`<</S/URI/URI(https://example.com)/Next[${script}]>>`)
      }` +
      "<</Subtype/Text/Rect[0 0 9 9]/T(Zorblatt)>>]",
    objects: { 10: "<</Author(Zorblatt)>>", 11: stream("Zorblatt"), 12: "(Zorblatt)" },
    trailer: "/Info 10 0 R",
  });
  const objects = await decompressed((await applied(pdf, { op: "sanitize" })).after);
  assert.doesNotMatch(objects, /Zorblatt|JavaScript|Launch/);
  assert.match(objects, /example.com/);
  assert.match(
    (await judge("pdfinfo", [(await applied(pdf, { op: "sanitize", keep: "metadata" })).after])).stdout,
    /Zorblatt/,
  );
});

const EVERYTHING = [
  { op: "replace", find: "Monday", with: "Friday 4" },
  { op: "text", text: "Ann 東京", after: "Name" },
  { op: "image", source: "square.svg", alt: "A square", at: "top-right" },
  { op: "html", html: "<h3>Paid</h3><ul><li><a href='https://example.com'>in full</a></ul>", x: 20, y: 100 },
  { op: "stamp", text: "{bates}" },
  { op: "watermark", text: "DRAFT" },
  { op: "highlight", find: "Friday" },
  { op: "strike", find: "Due" },
  { op: "comment", find: "Due", text: "Why?" },
  { op: "link", find: "Terms", to_page: 1 },
  { op: "field", name: "a", value: "b", x: 20, y: 150 },
  { op: "field", name: "c", type: "checkbox", x: 20, y: 160 },
  { op: "field", name: "d", type: "signature", x: 20, y: 170 },
  { op: "bookmarks", items: [{ title: "Start", page: 1 }] },
  { op: "metadata", title: "New", author: "Ann", keywords: ["a", "b"] },
  { op: "crop", margin: 2 },
];

async function conforming(conformance) {
  const markdown = "---\ntitle: Terms\nlanguage: en\n---\n# Terms\n\nDue Monday\n\nName:";
  return (await fromMarkdown(markdown, ["--conformance", conformance])).bytes;
}

Deno.test("PDF/A and PDF/UA files stay so through every operation", async () => {
  for (const [conformance, flavours] of [["pdfa-4,pdfua-2", ["4", "ua2"]], ["pdfa-2b,pdfua-1", ["2b", "ua1"]]]) {
    const { after, bytes, warnings } = await applied(await conforming(conformance), EVERYTHING, { files });
    const flat = await applied(bytes, [{ op: "flatten" }, { op: "sanitize" }, { op: "metadata", title: "Clean" }]);
    assert.deepEqual([warnings, flat.warnings], [[], []]);
    for (const flavour of flavours) await assertConforms(flavour, [after, flat.after]);
    assert.match((await judge("pdfinfo", ["-struct", after])).stdout, /Figure[^]*LBody[^]*Annot[^]*Form/);
  }
});

Deno.test("a claim that an operation would make false is removed, with a warning", async () => {
  const pdf = await conforming("pdfa-2b,pdfua-1");
  for (
    const [operation, gone, kept] of [
      [{ op: "image", source: "square.svg", at: "center" }, "pdfuaid", "pdfaid"],
      [{ op: "sanitize" }, "pdfuaid", "pdfaid"],
      [{ op: "attach", source: "data.csv" }, "pdfaid", "pdfuaid"],
    ]
  ) {
    const { after, warnings } = await applied(pdf, operation, { files });
    const xmp = (await judge("pdfinfo", ["-meta", after])).stdout;
    assert.match(warnings.join(), /no longer claims/);
    assert.deepEqual([xmp.includes(`${gone}:part`), xmp.includes(`${kept}:part`)], [false, true]);
  }
});

Deno.test("a signed file takes what its signatures allow by appending, and the rest only without them", async () => {
  const { key, certificate } = makeSigner("Ann"),
    cwd = folderWith({ "in.pdf": onePage(line("Due Monday")), key, certificate });
  const signed = async () =>
    (await succeed(["sign", "in.pdf", "--key", "key", "--cert", "certificate", "-o", "-"], { cwd })).bytes;
  const certified = async () => {
    const command =
      "sign addsig --certify --field S pemder --no-pass --key key --cert certificate in.pdf certified.pdf";
    await judge("pyhanko", command.split(" "), { cwd });
    return Deno.readFileSync(join(cwd, "certified.pdf"));
  };
  const pdf = await signed(), stamp = { op: "stamp", text: "Copy" }, mark = { op: "highlight", find: "Due" };
  for (const operation of [mark, { op: "field", type: "signature", name: "next", x: 5, y: 40 }]) {
    const { bytes, after, warnings } = await applied(pdf, operation);
    assert.match(warnings[0], /appended .* nextpdf verify/);
    assert.deepEqual(bytes.subarray(0, pdf.length), pdf);
    assert.match((await tryJudge("pdfsig", ["-nocert", after])).stdout, /Signature is Valid/);
  }
  await refused(pdf, [mark, stamp], /stamp would break its signatures/);
  await refused(await certified(), mark, /highlight would break/);
  const { after, warnings } = await applied(pdf, stamp, { args: ["--drop-signatures"] });
  assert.match(warnings[0], /signatures do not carry over/);
  assert.doesNotMatch(await decompressed(after), /ByteRange/);
});

Deno.test("an encrypted file can keep its protection", async () => {
  const cwd = folderWith({ "plain.pdf": onePage(line("Due Monday")) }), env = { NEXTPDF_PASSWORD: "user" };
  await judge("qpdf", ["--encrypt", "user", "owner", "256", "--", "plain.pdf", "in.pdf"], { cwd });
  await succeed(["replace", "in.pdf", "Monday", "Friday", "--keep-encryption", "--strict", "-o", "out.pdf"], {
    cwd,
    env,
  });
  await judge("qpdf", ["--requires-password", "out.pdf"], { cwd });
  assert.match(await popplerText(join(cwd, "out.pdf"), "-upw", "user"), /Due Friday/);
});

Deno.test("a value on a line of underscores is read beside its label, and the line still shows", async () => {
  const pdf = onePage(line(`Name: ${"_".repeat(30)}`));
  const { before, after, boxOf } = await applied(pdf, { op: "text", text: "Ann Lee", after: "Name" });
  assert.match(await popplerText(after, "-layout"), /Name: +Ann Lee *_+/);
  await assertSamePixels(before, after, { except: [[(await boxOf("Ann"))[0], 40, (await boxOf("Lee"))[2], 49.5]] });
});
