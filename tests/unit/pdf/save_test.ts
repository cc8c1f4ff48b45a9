import assert from "node:assert/strict";
import { extractText, getDocumentProxy } from "unpdf";
import { inOnePiece } from "../../../src/base/output.ts";
import * as pdf from "../../../src/pdf/mod.ts";
import { bytesOf, FORM, ONE_PAGE, pdfOf, replaced, stream, textOf, updated } from "../../support/revisions.ts";

async function textRead(bytes) {
  return (await extractText(await getDocumentProxy(bytes.slice(), { verbosity: 0 }), { mergePages: true })).text;
}

function withNewContent(bytes) {
  const file = pdf.openPdf(bytes);
  const content = file.makeStream({}, bytesOf("BT /F 12 Tf 72 720 Td (Pay 200) Tj ET"));
  pdf.put(pdf.listPages(file)[0].dict, "Contents", file.add(content));
  pdf.listFields(file);
  return file;
}

for (const kind of ["table", "stream", "hybrid"]) {
  Deno.test(`an appended revision keeps every byte and holds only what changed (${kind})`, async () => {
    const original = pdfOf(FORM, { kind });
    const saved = inOnePiece(pdf.appendRevision(withNewContent(original)));
    assert.deepEqual(saved.subarray(0, original.length), original);
    const added = textOf(saved.subarray(original.length));
    assert.equal(added.match(/^\d+ 0 obj/gm).length, kind === "stream" ? 3 : 2);
    assert.equal(added.includes("\nxref\n"), kind !== "stream");
    assert.match(added, /\/ID\[<01><[0-9a-f]{32}>\]/);
    assert.deepEqual(pdf.checkStructure(saved), []);
    assert.equal(await textRead(saved), "Pay 200");
  });

  Deno.test(`a rewrite leaves out earlier revisions and whatever is unreachable (${kind})`, async () => {
    const original = updated(pdfOf({ ...FORM, 9: stream("orphan") }, { kind }), { 7: FORM[7] }, { kind });
    const saved = pdf.rewrite(withNewContent(original));
    assert.doesNotMatch(textOf(saved), /Pay 100|orphan|\/Prev/);
    assert.deepEqual(pdf.checkStructure(saved), []);
    assert.equal(await textRead(saved), "Pay 200");
  });

  Deno.test(`a revision appended to a damaged file mends it (${kind})`, async () => {
    const saved = inOnePiece(
      pdf.appendRevision(withNewContent(replaced(pdfOf(FORM, { kind }), "1 0 obj", "%\n1 0 obj"))),
    );
    assert.deepEqual(pdf.checkStructure(saved), []);
    assert.equal(await textRead(saved), "Pay 200");
  });
}

Deno.test("a rewrite's header has the catalog's version if that is later", () => {
  const file = pdf.openPdf(pdfOf({ ...ONE_PAGE, 1: "<</Type/Catalog/Version/2.0/Pages 2 0 R>>" }));
  assert.match(textOf(pdf.rewrite(file)), /^%PDF-2\.0\n/);
});

Deno.test("objects given as syntax join the file", () => {
  const file = pdf.emptyPdf("1.7");
  const [dict, data] = [file.reserve(), file.reserve()];
  file.object(dict, `<</Data ${data} 0 R>>`);
  file.stream(data, "/Filter/ASCIIHexDecode", bytesOf("6869>"));
  pdf.put(file.catalog, "Extra", file.parse(`${dict} 0 R`));
  const { catalog } = pdf.openPdf(pdf.rewrite(file));
  assert.equal(textOf(pdf.decodeStream(pdf.getStream(pdf.getDict(catalog, "Extra"), "Data"))), "hi");
});

Deno.test("an encrypted file is not saved", () => {
  const file = pdf.openPdf(pdfOf(ONE_PAGE, { trailer: "/Encrypt<</Filter/Standard>>" }));
  for (const save of [pdf.appendRevision, pdf.rewrite]) assert.throws(() => save(file), /encrypted/);
});
