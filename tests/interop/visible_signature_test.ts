import assert from "node:assert/strict";
import { join } from "node:path";
import { assertConforms, greyPixels, judge } from "../support/judges.ts";
import { folderWith, succeed } from "../support/program.ts";
import { assertAccepted, pyhankoReports } from "../support/pyhanko.ts";
import { FORM, ONE_PAGE, pdfOf } from "../support/revisions.ts";
import { Session } from "../support/session.ts";
import { makeSigner } from "../support/signers.ts";

const signer = makeSigner("経理部長");
const blank = (rotate) => pdfOf({ ...ONE_PAGE, 3: `<</Type/Page/Parent 2 0 R/Resources<<>>/Rotate ${rotate}>>` });
const cwd = folderWith({ "me.pem": signer.key + signer.certificate, "form.pdf": pdfOf(FORM) });
const sign = (input, output, ...flags) => succeed(["sign", input, "--key", "me.pem", "-o", output, ...flags], { cwd });

async function assertAllAccepted(names) {
  for (const [index, { signatures, error }] of (await pyhankoReports(cwd, "me.pem", names)).entries()) {
    assert.ok(signatures?.length > 0, error);
    for (const signature of signatures) assertAccepted(signature, names[index]);
    await succeed(["verify", names[index], "--trust", "me.pem"], { cwd });
  }
}

/** The bounds of the ink, in millimetres. */
function inkOf({ width, pixels }) {
  const dark = [...pixels.keys()].filter((index) => pixels[index] < 160);
  const [columns, rows] = [dark.map((index) => index % width), dark.map((index) => Math.floor(index / width))];
  return [Math.min(...columns), Math.min(...rows), Math.max(...columns), Math.max(...rows)].map((at) => at * 25.4 / 72);
}

Deno.test("a visible signature stands upright in its box on a page of any rotation", async () => {
  for (const rotate of [0, 90, 180, 270]) {
    Deno.writeFileSync(join(cwd, "blank.pdf"), blank(rotate));
    await sign("blank.pdf", "turned.pdf", "--box", "20,30,150,60");
    for (const renderer of ["poppler", "mupdf"]) {
      const [left, top, right, bottom] = inkOf(await greyPixels(renderer, join(cwd, "turned.pdf")));
      // The text starts at the top left of the box, and is wider than it is tall.
      assert.ok(left >= 20 && left < 25 && top >= 30 && top < 35, `${rotate}: ${left}, ${top}`);
      assert.ok(right < 170 && right - left > 2 * (bottom - top), `${rotate}: ${right}, ${bottom}`);
    }
  }
});

Deno.test("a field is filled and a second signature placed, in any script, and both hold", async () => {
  await sign("form.pdf", "scripts.pdf", "--field", "Buyer", "--reason", "承認 Одобрено");
  await sign("scripts.pdf", "scripts.pdf", "--visible", "--name", "חיפה", "--location", "القاهرة");
  const { stdout } = await judge("pdftotext", ["scripts.pdf", "-"], { cwd });
  for (const word of ["経理部長", "承認", "Одобрено", "חיפה"]) assert.ok(stdout.includes(word), `${word} in ${stdout}`);
  await sign("form.pdf", "later.pdf");
  await sign("later.pdf", "later.pdf", "--field", "Buyer");
  await assertAllAccepted(["scripts.pdf", "later.pdf"]);
});

Deno.test("a PDF/A-4 and PDF/UA-2 file still conforms, signed once or twice, visibly or not", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf", {
    title: "Deed",
    language: "en",
    conformance: ["pdfa-4", "pdfua-2"],
  });
  await server.ok("add_text", { document_id, text: "The parties agree." });
  Deno.writeFileSync(join(cwd, "deed.pdf"), await server.bytesOf(document_id));
  await Promise.all([sign("deed.pdf", "i.pdf"), sign("deed.pdf", "v.pdf", "--visible")]);
  await Promise.all([sign("v.pdf", "vi.pdf"), sign("i.pdf", "iv.pdf", "--visible")]);
  const names = ["i.pdf", "v.pdf", "vi.pdf", "iv.pdf"];
  const paths = names.map((name) => join(cwd, name));
  await Promise.all([assertConforms("4", paths), assertConforms("ua2", paths), assertAllAccepted(names)]);
});
