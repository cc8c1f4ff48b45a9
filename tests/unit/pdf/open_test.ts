import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { Failure } from "../../../src/base/failure.ts";
import { inOnePiece } from "../../../src/base/output.ts";
import * as pdf from "../../../src/pdf/mod.ts";
import { bytesOf, FORM, ONE_PAGE, pdfOf, replaced, stream, textOf, updated } from "../../support/revisions.ts";
import { seeded } from "../../support/seeded.ts";

const KINDS = ["table", "stream", "hybrid"];
const firstPage = (file) => pdf.listPages(file)[0];
const contentOf = (file) => textOf(pdf.decodeStream(pdf.getStream(firstPage(file).dict, "Contents")));
const amountOf = (file) => pdf.textOf(pdf.listFields(file)[0].value);

for (const kind of KINDS) {
  Deno.test(`the newest definition of an object stands, and earlier revisions can be opened (${kind})`, () => {
    const first = pdfOf(FORM, { kind });
    const second = updated(first, { 7: FORM[7].replace("(100)", "(200)"), 8: null }, { kind });
    const file = pdf.openPdf(second);
    assert.equal(file.damage, undefined);
    assert.equal(amountOf(file), "200");
    assert.deepEqual(pdf.listFields(file).map(({ name }) => name), ["Amount"]);
    assert.equal(amountOf(pdf.openPdf(second.subarray(0, first.length))), "100");
    assert.deepEqual(pdf.checkStructure(second), []);
  });

  Deno.test(`objects are found by scanning when the offsets are wrong or the end is lost (${kind})`, () => {
    const whole = pdfOf(FORM, { kind });
    const cut = whole.subarray(0, textOf(whole).search(/\nxref|\d+ 0 obj\n<<\/Type\/XRef/));
    for (const damaged of [replaced(whole, "1 0 obj", "% shifted\n1 0 obj"), cut]) {
      const file = pdf.openPdf(damaged);
      assert.ok(file.damage);
      assert.equal(amountOf(file), "100");
      assert.equal(pdf.checkStructure(damaged)[0].part, "cross-references");
    }
  });
}

Deno.test("an object that a hybrid file's table calls free is found in its stream", () => {
  const file = pdf.openPdf(replaced(pdfOf(FORM, { kind: "hybrid" }), "trailer", "7 1\n0000000000 65535 f \ntrailer"));
  assert.deepEqual([file.damage, amountOf(file)], [undefined, "100"]);
});

Deno.test("offsets count from the header when bytes precede it", () => {
  const file = pdf.openPdf(bytesOf(`junk\r\n${textOf(pdfOf(ONE_PAGE))}`));
  assert.equal(file.damage, undefined);
  assert.match(contentOf(file), /Pay 100/);
});

Deno.test("scanning does not take the objects of an attached PDF for the file's own", () => {
  const attached = stream(textOf(pdfOf({ ...ONE_PAGE, 4: "null" })));
  assert.match(
    contentOf(pdf.openPdf(replaced(pdfOf({ ...ONE_PAGE, 9: attached }), /startxref\n\d+\n%%EOF\n$/, ""))),
    /Pay/,
  );
});

Deno.test("an object is not parsed until it is asked for", () => {
  const bytes = pdfOf({ ...ONE_PAGE, 5: "<</Open (" });
  const file = pdf.openPdf(bytes);
  assert.match(contentOf(file), /Pay 100/);
  assert.throws(() => file.resolve(pdf.PDFRef.of(5)), /damaged: in object 5/);
  assert.match(pdf.checkStructure(bytes)[0].message, /in object 5/);
});

Deno.test("a stream's length may be indirect, wrong, or its own reference", () => {
  const withLength = (length, data) => ({
    ...ONE_PAGE,
    4: `<</Length ${length}>>stream\r\n${data}\r\nendstream`,
    6: "13",
  });
  assert.equal(contentOf(pdf.openPdf(pdfOf(withLength("6 0 R", "a endstream b")))), "a endstream b");
  for (const length of ["1", "99999", "-3", "2.5", "4 0 R"]) {
    assert.equal(contentOf(pdf.openPdf(pdfOf(withLength(length, "q Q q Q")))), "q Q q Q");
  }
});

Deno.test("a page inherits its boxes, rotation and resources", () => {
  const page = firstPage(pdf.openPdf(pdfOf({
    ...ONE_PAGE,
    2: "<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[595 842 0 0]/Rotate -90/Resources<</ProcSet[]>>>>",
    3: "<</Type/Page/Parent 2 0 R/CropBox[10 -5 700 500]>>",
  })));
  assert.deepEqual([page.mediaBox, page.cropBox, page.rotate], [[0, 0, 595, 842], [10, 0, 595, 500], 270]);
  assert.ok(pdf.getArray(page.resources, "ProcSet"));
});

Deno.test("a field has its full name, what it inherits and its widgets, even in a tree with a loop", () => {
  const [field, ...rest] = pdf.listFields(pdf.openPdf(pdfOf({
    ...FORM,
    6: "<</Fields[7 0 R]>>",
    7: "<</T(a)/FT/Btn/Ff 32768/V/On/Kids[8 0 R 7 0 R]>>",
    8: "<</T<feff5c71>/Kids[<</Rect[0 0 1 1]>><</Rect[0 0 2 2]>>]>>",
  })));
  assert.deepEqual([field.name, field.type, field.flags, pdf.textOf(field.value)], ["a.山", "Btn", 32768, "On"]);
  assert.deepEqual([field.widgets.length, rest.length], [2, 0]);
});

Deno.test("each part of a file's frame is checked", () => {
  const good = pdfOf(ONE_PAGE);
  const parts = (bytes) => pdf.checkStructure(bytes).map(({ part }) => part);
  assert.deepEqual(parts(bytesOf("hello")), ["header"]);
  assert.deepEqual(parts(replaced(good, "1.7", "9.9")), ["header"]);
  assert.deepEqual(parts(replaced(good, "/Count 1", "/Count 2")), ["page tree"]);
  assert.deepEqual(parts(replaced(good, "[3 0 R]", "[2 0 R]")), ["page tree"]);
  assert.deepEqual(parts(replaced(good, "%%EOF", "")), ["end marker"]);
  assert.deepEqual(parts(replaced(good, "%%EOF", "%%EOF\nmore")), ["end marker"]);
});

Deno.test("nesting, object counts and inflation are refused past their limits", () => {
  const nested = (depth) => pdfOf({ ...ONE_PAGE, 1: `<</Pages 2 0 R/X${"[".repeat(depth)}${"]".repeat(depth)}>>` });
  assert.ok(pdf.openPdf(nested(99)));
  assert.throws(() => pdf.openPdf(nested(100_000)), /limit of 100/);
  const deep = Array.from({ length: 200 }, (_, index) => [index + 2, `<</Type/Pages/Kids[${index + 3} 0 R]>>`]);
  assert.throws(() => pdf.listPages(pdf.openPdf(pdfOf({ ...ONE_PAGE, ...Object.fromEntries(deep) }))), /limit of 100/);
  assert.throws(() => pdf.openPdf(replaced(pdfOf(ONE_PAGE), "xref\n0 1", "xref\n0 999999999")), /limit of 8388607/);
  const bombs = [[textOf(deflateSync(new Uint8Array(3 << 20))), "Fl"], ["\x81\0".repeat(30_000), "RunLengthDecode"]];
  for (const [data, filter] of bombs) {
    const file = pdf.openPdf(pdfOf({ ...ONE_PAGE, 4: stream(data, `/Filter/${filter}`) }));
    assert.throws(() => pdf.decodeStream(file.resolve(pdf.PDFRef.of(4)), 1 << 20), /past the limit/);
  }
});

Deno.test("a few compressed bytes that spell millions of values are refused", () => {
  const packed = textOf(deflateSync(`1 0 <</Type/Catalog/X[${"/A".repeat(3_000_000)}]>>`));
  const bombs = [
    stream(packed, "/Type/ObjStm/N 1/First 4/Filter/FlateDecode"),
    stream("", "/Type/ObjStm/N 8000000/First 0"),
    `${stream("", "/Type/XRef/W[0 0 0]/Size 8000000")}\nstartxref 9`,
  ];
  for (const bomb of bombs) {
    assert.throws(() => pdf.openPdf(bytesOf(`%PDF-1.7\n2 0 obj${bomb}`)), /more values than the limit/);
  }
});

Deno.test("objects that all run to the end of the file are refused, not each read to there", () => {
  const open = Array.from({ length: 2000 }, (_, index) => [index + 6, "("]);
  const file = pdf.openPdf(pdfOf({ ...ONE_PAGE, ...Object.fromEntries(open), 2006: ")".repeat(2000) }));
  assert.throws(() => file.storedRefs().forEach((ref) => file.resolve(ref)), /overlap/);
});

Deno.test("a mutated file is read and saved, or refused with a failure", () => {
  const random = seeded(1);
  const samples = KINDS.map((kind) => updated(pdfOf(FORM, { kind }), { 7: FORM[7] }, { kind }));
  let saved = 0;
  for (let round = 0; round < 3000; round++) {
    const bytes = random.mutate(random.pick(samples));
    pdf.checkStructure(bytes);
    let outputs;
    try {
      const file = pdf.openPdf(bytes);
      pdf.listPages(file);
      pdf.listFields(file);
      outputs = [inOnePiece(pdf.appendRevision(file)), pdf.rewrite(file)];
    } catch (error) {
      assert.ok(error instanceof Failure, `round ${round}: ${error.stack}`);
      continue;
    }
    for (const output of outputs) assert.equal(pdf.openPdf(output).damage, undefined, `round ${round}`);
    saved++;
  }
  assert.ok(saved > 1000);
});

Deno.test("a repair passes over a trailer that is left from another file", () => {
  const stray = "trailer\n<</Size 9/Root 3 0 R>>\nstartxref\n5\n%%EOF\n";
  assert.equal(pdf.listPages(pdf.openPdf(replaced(pdfOf(ONE_PAGE), "%%EOF\n", `%%EOF\n${stray}`))).length, 1);
});
