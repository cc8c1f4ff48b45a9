import assert from "node:assert/strict";
import { dirname } from "node:path";
import { assertSamePixels, assertSound, popplerText, qpdfFields } from "../support/edit_checks.ts";
import { edit, EVERY_FIELD, fileOf } from "../support/edit_samples.ts";
import { greyPixels, judge } from "../support/judges.ts";
import { assertAccepted, pyhankoReports } from "../support/pyhanko.ts";
import { dataUri, Session } from "../support/session.ts";
import { makeSigner } from "../support/signers.ts";

const VALUES = {
  "person.name": "山田太郎",
  notes: "Т (a) \\ b\nשלום and a line that is long enough to wrap",
  zip: "10115",
  agree: true,
  size: "large",
  allergy: "no 無",
  days: ["Mon", "Wed"],
  side: "Sideways",
};

/** The inside of each widget that shows a value, in user space. */
const INSIDES = {
  "person.name": [22, 162, 138, 176],
  notes: [22, 107, 138, 153],
  zip: [104, 83, 116, 97],
  agree: [22, 57, 34, 69],
  size: [84, 59, 92, 67],
  allergy: [162, 162, 278, 176],
  side: [262, 22, 278, 93],
};

function inkIn({ width, pixels }, [left, bottom, right, top]) {
  let count = 0;
  for (let y = 200 - top; y < 200 - bottom; y++) {
    for (let x = left; x < right; x++) count += pixels[y * width + x] < 170;
  }
  return count;
}

Deno.test("every kind of field is stored, and drawn by poppler and MuPDF, in any script", async () => {
  await using server = await Session.start();
  const { after, warnings } = await edit(server, "fill_form", EVERY_FIELD, { fields: VALUES });
  await assertSound(after);
  assert.deepEqual(warnings, []);
  const stored = Object.fromEntries((await qpdfFields(after)).map(({ fullname, value }) => [fullname, value]));
  assert.deepEqual(stored, { ...VALUES, agree: "Yes", size: "1", allergy: "n", signature: null });
  for (const renderer of ["poppler", "mupdf"]) {
    const page = await greyPixels(renderer, after);
    for (const [name, inside] of Object.entries(INSIDES)) assert.ok(inkIn(page, inside) > 8, `${name} in ${renderer}`);
    assert.equal(inkIn(page, [54, 59, 62, 67]), 0, "the other radio button");
  }
});

Deno.test("a flattened form looks the same, its values are text, and its fields are gone", async () => {
  await using server = await Session.start();
  const filled = await edit(server, "fill_form", EVERY_FIELD, { fields: VALUES });
  const { after } = await edit(server, "fill_form", filled.bytes, { fields: {}, flatten: true });
  await assertSound(after);
  assert.deepEqual(await qpdfFields(after), []);
  await assertSamePixels(filled.after, after, { tolerance: 2 });
  const text = (await judge("mutool", ["draw", "-q", "-F", "text", "-o", "-", after])).stdout;
  for (const value of ["山田太郎", "no 無", "Sideways"]) assert.ok(text.includes(value), value);
});

Deno.test("a signed form is filled by appending, and pyHanko still accepts its signature", async () => {
  await using server = await Session.start();
  const root = makeSigner("Root", { authority: true });
  const { chain: certificate, key: private_key } = makeSigner("Clerk", { issuer: root });
  const blank = await edit(server, "fill_form", EVERY_FIELD, { fields: {} });
  const { signed_pdf } = await server.approved("sign_pdf", { source: dataUri(blank.bytes), certificate, private_key });
  const signed = Uint8Array.fromBase64(signed_pdf);

  // pyHanko allows no change to a widget that is apart from its field, as radio buttons are.
  const { size, ...fields } = VALUES;
  const radio = await edit(server, "fill_form", signed, { fields: { size } });
  const [ours] = (await server.ok("verify_signatures", { source: radio.after })).signatures;
  assert.deepEqual([ours.integrity, ours.later_changes], ["intact", "signatures_or_form_values"]);
  assert.match(radio.warnings.join(), /signatures hold, but some validators.*"size"/);

  const { after, bytes, warnings } = await edit(server, "fill_form", signed, { fields });
  assert.deepEqual([bytes.subarray(0, signed.length), warnings], [signed, []]);
  assert.match(await popplerText(after), /山田太郎/);
  const [{ signatures }] = await pyhankoReports(dirname(after), fileOf(root.certificate), [after]);
  assert.equal(signatures.length, 1);
  assertAccepted(signatures[0], "after filling");

  for (
    const [tool, args] of [["fill_form", { fields: {}, flatten: true }], ["redact_pdf", { terms: ["x"] }], [
      "assemble_pdf",
      { parts: [{}] },
    ]]
  ) {
    const result = await edit(server, tool, signed, args);
    assert.match(result.warnings.join(), /signatures do not carry over/, tool);
    assert.equal((await server.ok("verify_signatures", { source: result.after })).signatures.length, 0, tool);
  }
});
