import assert from "node:assert/strict";
import * as pdf from "../../../src/pdf/mod.ts";
import { planSignature } from "../../../src/sign/mod.ts";
import { BUYER, bytesOf, FORM, ONE_PAGE, pdfOf, replaced, textOf } from "../../support/revisions.ts";
import { signed, verified } from "./engine.ts";

const summary = ({ integrity, trust, coverage, later_changes }) => `${integrity} ${trust} ${coverage} ${later_changes}`;
const newField = (bytes) => pdf.listFields(pdf.openPdf(bytes)).at(-1).dict;

const SOURCES = {
  "a table": pdfOf(ONE_PAGE),
  "a stream": pdfOf(FORM, { kind: "stream" }),
  "a hybrid": pdfOf(FORM, { kind: "hybrid" }),
  "bytes before its header": bytesOf(`junk\n${textOf(pdfOf(FORM))}`),
  "no last line end": pdfOf(FORM).subarray(0, -1),
  "damaged cross-references": replaced(pdfOf(FORM), "1 0 obj", "%\n1 0 obj"),
  "a direct form": pdfOf({ ...FORM, 1: "<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[7 0 R]>>>>" }),
  "indirect arrays": pdfOf({
    ...FORM,
    3: FORM[3].replace("[7 0 R 8 0 R]", " 9 0 R"),
    6: "<</Fields 10 0 R>>",
    9: "[7 0 R]",
    10: "[7 0 R]",
  }),
};

for (const [what, original] of Object.entries(SOURCES)) {
  Deno.test(`a file with ${what} is signed twice over, and keeps its bytes`, async () => {
    const once = await signed(original);
    const twice = await signed(once);
    assert.deepEqual(once.subarray(0, original.length), original);
    assert.deepEqual(twice.subarray(0, once.length), once);
    assert.deepEqual((await verified(twice)).map(summary), [
      "intact trusted earlier_revision signatures_or_form_values",
      "intact trusted whole_file none",
    ]);
  });
}

Deno.test("signing reads no page but its own", async () => {
  const objects = { ...ONE_PAGE, 2: "<</Type/Pages/Kids[3 0 R 6 0 R]/Count 2>>", 6: "<</Unreadable (" };
  assert.deepEqual((await verified(await signed(pdfOf(objects)))).map(summary), ["intact trusted whole_file none"]);
});

Deno.test("pages that share an array of annotations do not share the signature", async () => {
  const page = "<</Type/Page/Parent 2 0 R/Annots 7 0 R>>";
  const objects = { ...ONE_PAGE, 2: ONE_PAGE[2].replace("3 0 R", "3 0 R 6 0 R"), 3: page, 6: page, 7: "[]" };
  const pages = pdf.listPages(pdf.openPdf(await signed(pdfOf(objects), { placement: {} })));
  assert.deepEqual(pages.map(({ dict }) => pdf.getList(dict, "Annots").length), [0, 1]);
});

Deno.test("a place counts from the top left of the page as it is shown", async () => {
  const expected = {
    0: [172, 484, 244, 556],
    90: [244, 172, 316, 244],
    180: [456, 244, 528, 316],
    270: [384, 556, 456, 628],
  };
  for (const [rotate, rectangle] of Object.entries(expected)) {
    const page = `<</Type/Page/Parent 2 0 R/MediaBox[100 100 600 700]/Rotate ${rotate}>>`;
    const placement = { x: 25.4, y: 50.8, width: 25.4, height: 25.4 };
    const field = newField(await signed(pdfOf({ ...ONE_PAGE, 3: page }), { placement }));
    assert.deepEqual(pdf.getRectangle(field, "Rect"), rectangle);
  }
});

Deno.test("a visible signature joins the structure and the parent tree of a tagged file", async () => {
  const bytes = await signed(
    pdfOf({
      ...ONE_PAGE,
      1: "<</Type/Catalog/Pages 2 0 R/StructTreeRoot 6 0 R>>",
      6: "<</Type/StructTreeRoot/K 7 0 R/ParentTree<</Kids[8 0 R]>>>>",
      7: "<</S/Document/P 6 0 R>>",
      8: "<</Limits[4 4]/Nums[4[]]>>",
    }),
    { placement: {} },
  );
  const file = pdf.openPdf(bytes);
  const [document, leaf] = [7, 8].map((number) => file.resolve(pdf.PDFRef.of(number)));
  const [element] = pdf.getList(document, "K");
  assert.equal(pdf.getName(element, "S"), "Form");
  assert.equal(pdf.getNumber(pdf.get(pdf.get(element, "K"), "Obj"), "StructParent"), 5);
  assert.deepEqual(pdf.getNumbers(leaf, "Limits"), [4, 5]);
  assert.equal(pdf.getList(leaf, "Nums")[3], element);
});

Deno.test("what a document does not allow is refused with its cause", async () => {
  const certified = (level) =>
    pdfOf({
      ...FORM,
      1: FORM[1].replace(">>", "/Perms<</DocMDP 9 0 R>>>>"),
      9: `<</Reference[<</TransformMethod/DocMDP/TransformParams<</P ${level}>>>>]>>`,
    });
  const form = pdfOf(FORM);
  const seller = `<<${BUYER.replace("Buyer", "Seller")}/Lock<</Action/All>>>>`;
  const cases = [
    [/encrypted/, pdfOf(ONE_PAGE, { trailer: "/Encrypt<<>>" }), {}],
    [/forbids any change/, certified(1), { field: "Buyer" }],
    [/would break the certification/, certified(2), { placement: {} }],
    [/"Byer" does not exist/, form, { field: "Byer" }],
    [/not a signature field/, form, { field: "Amount" }],
    [/already signed/, await signed(form, { field: "Buyer" }), { field: "Buyer" }],
    [/locked/, await signed(pdfOf({ ...FORM, 7: seller }), { field: "Seller" }), { field: "Buyer" }],
    [/has its own place/, form, { field: "Buyer", placement: {} }],
    [/no page 2/, form, { placement: { page: 2 } }],
    [/leaves the page/, form, { placement: { x: 200 } }],
    [/no pages/, pdfOf({ ...ONE_PAGE, 2: "<</Type/Pages/Kids[]/Count 0>>" }), {}],
    [/not a PDF/, bytesOf("hello"), {}],
  ];
  for (const [message, bytes, where] of cases) assert.throws(() => planSignature(bytes, where), message);
  for (const where of [{}, { field: "Buyer" }]) assert.ok(planSignature(certified(2), where));
});
