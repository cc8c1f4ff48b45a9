import assert from "node:assert/strict";
import { Failure } from "../../../src/base/failure.ts";
import { checkCms } from "../../../src/sign/cms/check_cms.ts";
import { writeCms } from "../../../src/sign/cms/write_cms.ts";
import { loadCredentials, verifyDocument } from "../../../src/sign/mod.ts";
import { resigned } from "../../support/resigned.ts";
import {
  AMOUNT,
  bodyOf,
  BUYER,
  bytesOf,
  FORM,
  ONE_PAGE,
  pdfOf,
  replaced,
  stream,
  textOf,
  updated,
} from "../../support/revisions.ts";
import { seeded } from "../../support/seeded.ts";
import { makeSigner } from "../../support/signers.ts";
import { clerk, groundsOf, signed, verified } from "./engine.ts";

const form = await signed(pdfOf(FORM));
const SIGNATURE_FIELD = Number(/(\d+) 0 obj\n[^\n]*\(Signature1\)/.exec(textOf(form))[1]);
const SIGNATURE = Number(/\/V (\d+) 0 R/.exec(bodyOf(form, SIGNATURE_FIELD))[1]);
const edited = (number, from, to, pdf = form) => ({ [number]: bodyOf(pdf, number).replace(from, to) });
const withWidget = (body) => ({ ...edited(3, "[7", "[90 0 R 7"), ...edited(6, "[7", "[90 0 R 7"), 90: body });
const FILLED = { 7: `<<${AMOUNT}/V(200)/AP<</N 91 0 R>>>>`, 91: stream("", "/BBox[0 0 9 9]") };

async function changesIn(pdf) {
  const [report] = await verified(pdf);
  assert.deepEqual([report.integrity, report.covers_whole_file], ["intact", false]);
  return `${report.later_changes}: ${report.later_changes_detail.join("; ")}`;
}

Deno.test("a flipped byte breaks the signature, and an unknown algorithm does not", async () => {
  const integrity = async (from, to) => (await verified(replaced(form, from, to)))[0].integrity;
  assert.equal(await integrity("Pay 100", "Pay 900"), "broken");
  assert.equal(await integrity("Agreed", "Denied"), "broken");
  assert.equal(await integrity(/(?<=\/Contents <)3082/, "0000"), "broken");
  assert.equal(await integrity(/(?<=\/ByteRange \[0 \d+ \d+ \d+)\] /, "9]"), "broken");
  assert.equal(await integrity(/2a8648ce3d040302(?=04)/, "2a8648ce3d04037f"), "unsupported");
  assert.equal(await integrity("ETSI.CAdES.detached", "adbe.x509.rsa_sha1 "), "unsupported");
});

Deno.test("later signatures and form values are told from other changes", async () => {
  assert.match(
    await changesIn(updated(form, FILLED)),
    /^signatures_or_form_values: the value of field "Amount" was changed from "100" to "200"$/,
  );
  assert.match(
    await changesIn(updated(form, { ...FILLED, 7: FILLED[7].replace("200", "100") })),
    /^sig.*"Amount" was redrawn/,
  );
  for (const where of [{}, { field: "Buyer" }, { placement: {} }]) {
    assert.match(await changesIn(await signed(form, where)), /^signatures_or_form_values: a signature was added/);
  }
  assert.match(await changesIn(updated(form, { 4: FORM[4] })), /^none: a revision was added that changes nothing/);
});

const TAMPERED = {
  "page content replaced": [{ 4: stream("BT (Pay 900) Tj ET") }, /content of a page/],
  "page content freed": [{ 4: null }, /content of a page/],
  "page content pointed elsewhere": [{ ...edited(3, "4 0 R", "90 0 R"), 90: stream("") }, /content of a page/],
  "a font swapped": [edited(5, "Helvetica", "Symbol"), /content of a page/],
  "a page added": [{ ...edited(2, "[3 0 R]", "[3 0 R 90 0 R]"), 90: "<</Type/Page/Parent 2 0 R>>" }, /pages were/],
  "a page cropped": [edited(3, "/Parent", "/CropBox[0 0 9 9]/Parent"), /pages were/],
  "an annotation added": [{ ...edited(3, "[7", "[90 0 R 7"), 90: "<</Subtype/FreeText>>" }, /annotation/],
  "a script added": [edited(1, "/Pages", "/OpenAction<</S/JavaScript/JS(1)>>/Pages"), /OpenAction/],
  "a field moved": [edited(7, "72 600", "0 0"), /form was changed/],
  "a field hidden": [edited(7, "/F 4", "/F 2"), /form was changed/],
  "a field removed": [edited(6, "7 0 R", ""), /form was changed/],
  "a text field added": [withWidget(`<<${AMOUNT.replace("Amount", "Cover")}>>`), /"Cover" was added/],
  "an empty signature field over the page": [withWidget(`<<${BUYER.replace("Buyer", "Cover")}>>`), /no signer answers/],
  "a picture put in an empty signature field": [{ ...FILLED, 8: `<<${BUYER}/AP<</N 91 0 R>>>>` }, /form was changed/],
  "the signature's reason rewritten": [edited(SIGNATURE, "Agreed", "Denied"), /not as it was/],
  "the signature's widget enlarged": [edited(SIGNATURE_FIELD, "[0 0 0 0]", "[0 0 99 99]"), /form was changed/],
};

for (const [what, [objects, detail]] of Object.entries(TAMPERED)) {
  Deno.test(`${what} is another change, even beside a form value and a new signature`, async () => {
    const alone = updated(form, objects);
    for (const pdf of [alone, await signed(updated(form, { ...FILLED, ...objects }))]) {
      const changes = await changesIn(pdf);
      assert.match(changes, /^other/);
      assert.match(changes, detail);
    }
  });
}

Deno.test("a new title, new metadata alone, loose bytes and a damaged update are other changes", async () => {
  const cases = [
    [updated(form, { ...FILLED, 90: "<</Title(Void)>>" }, { trailer: "/Info 90 0 R" }), /title was changed/],
    [updated(form, { ...edited(1, "/Pages", "/Metadata 90 0 R/Pages"), 90: stream("<x/>") }), /metadata/],
    [bytesOf(`${textOf(form)}\n`), /belong to no revision/],
    [bytesOf(`${textOf(form)}4 0 obj null endobj\n${/startxref\n\d+\n%%EOF\n$/.exec(textOf(form))}`), /no revision/],
    [bytesOf(`${textOf(updated(form, FILLED))}more`), /belong to no revision/],
    [replaced(updated(form, FILLED), "91 0 obj", "%\n91 0 obj"), /damaged/],
  ];
  for (const [pdf, detail] of cases) assert.match(await changesIn(pdf), new RegExp(`^other: .*${detail.source}`));
});

Deno.test("a field's appearance that the page also draws cannot be refilled", async () => {
  const page = FORM[3].replace("/Font", "/XObject<</X 91 0 R>>/Font");
  const pdf = await signed(pdfOf({ ...FORM, ...FILLED, 3: page }));
  assert.match(await changesIn(updated(pdf, { 91: stream("0 0 9 9 re f", "/BBox[0 0 9 9]") })), /^other: the content/);
});

Deno.test("a signature copied into a second field covers nothing there", async () => {
  const reports = await verified(updated(form, { 8: `<<${BUYER}/V ${SIGNATURE} 0 R>>` }));
  assert.equal(reports.find(({ field }) => field === "Buyer").coverage, "partial");
});

Deno.test("what calls itself a timestamp must be one, and may not draw on the page", async () => {
  const posing = replaced(
    await signed(form, { field: "Buyer" }),
    /ETSI.CAdES.detached(?![^]*CAdES)/,
    "ETSI.RFC3161       ",
  );
  const found = await verifyDocument(await resigned(posing, clerk), groundsOf([]));
  assert.equal(found.document_timestamps[0].integrity_detail, "it holds no timestamp");
  assert.match(found.signatures[0].later_changes_detail[0], /no signer answers/);
});

Deno.test("a byte range that leaves out more than /Contents is partial, though intact", async () => {
  const ranges = [
    (start, end, length) => [0, start - 40, end, length - end],
    (start, end, length) => [0, start, end + 9, length - end - 9],
    (start, end, length) => [9, start - 9, end, length - end],
  ];
  for (const choose of ranges) {
    const [report] = await verified(await resigned(form, clerk, choose));
    assert.deepEqual([report.integrity, report.coverage, report.later_changes], ["intact", "partial", "other"]);
  }
});

Deno.test("a value changed against a lock or a certification is another change", async () => {
  const locking = (lock) => signed(pdfOf({ ...FORM, 8: `<<${BUYER}/Lock<<${lock}>>>>` }), { field: "Buyer" });
  for (const lock of ["/Action/All", "/Action/Include/Fields[(Amount)]", "/Action/Exclude/Fields[(Other)]"]) {
    assert.match(await changesIn(updated(await locking(lock), FILLED)), /^other: .*locks it/);
  }
  assert.match(await changesIn(updated(await locking("/Action/Exclude/Fields[(Amount)]"), FILLED)), /^signatures/);
  const locked = await locking("/Action/Include/Fields[]/P 1");
  const certified = await resigned(replaced(locked, "/FieldMDP", "/DocMDP  "), clerk);
  assert.equal((await verified(certified))[0].certifies, true);
  assert.match(await changesIn(updated(certified, FILLED)), /^other: .*forbids any change/);
});

Deno.test("a mutated CMS is never intact under another signer, digest or content", async () => {
  const random = seeded(5);
  const content = [bytesOf("content")];
  for (const [kind, algorithm] of [["p256"], ["ed25519"], ["rsa", "rsa_pss_sha256"], ["rsa", "rsa_sha3_256"]]) {
    const { key, certificate, raw } = makeSigner("Clerk", { kind });
    const cms = await writeCms(await loadCredentials({ key, certificate, algorithm }, new Date()), content);
    assert.equal(checkCms(cms, content).integrity, "intact");
    for (const fromEnd of [1, 40, 64]) {
      assert.equal(checkCms(cms.with(-fromEnd, cms.at(-fromEnd) ^ 0x80), content).integrity, "broken");
    }
    for (let round = 0; round < 400; round++) {
      const mutated = random.mutate(cms);
      const check = checkCms(mutated, content);
      if (check.integrity !== "intact") continue;
      assert.equal(check.signer.raw.toHex(), raw.toHex());
      assert.equal(checkCms(mutated, [bytesOf("another")]).integrity, "broken");
    }
  }
});

Deno.test("a mutated signed file never passes with other content, and never crashes", async () => {
  const random = seeded(6);
  const first = await signed(pdfOf(ONE_PAGE, { kind: "stream" }));
  const twice = await signed(first);
  for (let round = 0; round < 600; round++) {
    const mutated = random.mutate(twice);
    const reports = await verified(mutated).catch((error) => {
      assert.ok(error instanceof Failure, `round ${round}: ${error.stack}`);
      return [];
    });
    if (reports.some(({ integrity }) => integrity === "intact")) {
      assert.equal(textOf(mutated).slice(0, 900), textOf(first).slice(0, 900), `round ${round}`);
    }
  }
});
