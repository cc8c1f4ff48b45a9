import assert from "node:assert/strict";
import { join } from "node:path";
import { getDocumentProxy } from "unpdf";
import { brokenRules, popplerText, qpdfFields } from "../support/edit_checks.ts";
import { fileOf } from "../support/edit_samples.ts";
import { judge } from "../support/judges.ts";
import { dataUri, Session } from "../support/session.ts";
import { assertSound, corpus, files, open } from "./files.ts";

const PASSWORD = "sésame 開";
/** Files and their changed copies without a password, for veraPDF. */
const changed = [];

async function made(server, tool, file, args) {
  const source = dataUri(Deno.readFileSync(join(corpus, file.name)));
  const { document_id } = await server.ok(tool, { source, password: file.password, ...args });
  const bytes = await server.bytesOf(document_id);
  await server.ok("close_document", { document_id });
  return bytes;
}

/** A digest of each page as MuPDF draws it. */
async function pixelsOf(path, password = "") {
  const args = ["draw", "-q", "-p", password, "-r", "40", "-s", "5", path];
  const { stderr } = await judge("mutool", args), digests = stderr.match(/\b[0-9a-f]{32}\b/g);
  assert.ok(digests, stderr);
  return digests;
}

/** What pdf.js finds on the first page, and the outline's top. */
async function pdfJsView(bytes, password) {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { password, verbosity: 0 }), page = await pdf.getPage(1);
  return {
    pages: pdf.numPages,
    text: (await page.getTextContent()).items.map(({ str }) => str).join(""),
    links: (await page.getAnnotations()).filter(({ subtype }) => subtype === "Link").map(({ url }) => url),
    outline: (await pdf.getOutline())?.map(({ title }) => title),
  };
}

async function decrypted(path, password = "") {
  return fileOf((await judge("qpdf", [`--password=${password}`, "--decrypt", "--warning-exit-0", path, "-"])).bytes);
}

Deno.test("qpdf, MuPDF and pdf.js open every file that we encrypt, and find it unchanged", async (t) => {
  await using server = await Session.start();
  for (const file of files) {
    await t.step(file.name, async () => {
      const { bytes: original, plain } = await open(file);
      const bytes = await made(server, "protect_pdf", file, { new_password: PASSWORD, drop_signatures: true });
      const locked = fileOf(bytes), after = await decrypted(locked, PASSWORD);
      await judge("qpdf", ["--requires-password", locked]);
      await assertSound(plain, locked, PASSWORD);
      assert.deepEqual(await pixelsOf(locked, PASSWORD), await pixelsOf(plain));
      assert.deepEqual(await pdfJsView(bytes, PASSWORD), await pdfJsView(original, file.password));
      changed.push({ name: `${file.name}, encrypted`, before: plain, after, isEncrypted: true });
    });
  }
});

Deno.test("optimizing changes no pixel, word or field, and the total is smaller than qpdf's best", async (t) => {
  await using server = await Session.start();
  const totals = { original: 0, qpdf: 0, ours: 0, oursKeepingSignatures: 0 };
  for (const file of files) {
    await t.step(file.name, async () => {
      const { bytes: original, plain } = await open(file), { name, password = "" } = file;
      const bytes = await made(server, "optimize_pdf", file, { drop_signatures: true }), after = fileOf(bytes);
      assert.ok(bytes.length <= original.length);
      await assertSound(plain, after, password);
      assert.deepEqual(await pixelsOf(after, password), await pixelsOf(plain));
      assert.deepEqual(await pdfJsView(bytes, password), await pdfJsView(original, password));
      assert.equal(await popplerText(after, "-upw", password), await popplerText(plain));
      const readable = password ? await decrypted(after, password) : after;
      const [old, fresh] = [await qpdfFields(plain), await qpdfFields(readable)].map((fields) =>
        fields.filter(({ fieldtype }) => fieldtype !== "/Sig").map(({ fullname, value }) => [fullname, value])
      );
      assert.deepEqual(fresh, old);
      changed.push({ name: `${name}, optimized`, before: plain, after: readable });

      const best = ["--object-streams=generate", "--recompress-flate", "--compression-level=9", "--warning-exit-0"];
      totals.qpdf += (await judge("qpdf", [...best, `--password=${password}`, join(corpus, name), "-"])).bytes.length;
      totals.original += original.length;
      totals.ours += bytes.length;
      totals.oursKeepingSignatures += (await made(server, "optimize_pdf", file, {})).length;
    });
  }
  console.log(totals);
  assert.ok(totals.oursKeepingSignatures < totals.qpdf);
});

Deno.test("veraPDF finds no new fault in a tagged or PDF/A file, but that encrypting ends PDF/A", async () => {
  const claimed = [];
  for (const pair of changed) {
    const [, part, level] = /pdfaid:part\W+(\d)[^]*?pdfaid:conformance\W+(\w)/.exec(
      (await judge("pdfinfo", ["-meta", pair.before])).stdout,
    ) ?? [];
    if (part && !pair.isEncrypted) claimed.push({ ...pair, flavour: part + level.toLowerCase() });
    if (/^Tagged: +yes/m.test((await judge("pdfinfo", [pair.before])).stdout)) {
      claimed.push({ ...pair, flavour: "ua1" });
    }
  }
  assert.ok(claimed.length > 0, "no file is tagged or claims PDF/A");
  for (const [flavour, pairs] of Map.groupBy(claimed, ({ flavour }) => flavour)) {
    const rules = await brokenRules(flavour, [
      ...pairs.map(({ before }) => before),
      ...pairs.map(({ after }) => after),
    ]);
    pairs.forEach(({ name }, at) => {
      if (rules[at][0] === "unreadable") return console.log(`${name}: veraPDF cannot read the original`);
      assert.deepEqual(rules[pairs.length + at].filter((rule) => !rules[at].includes(rule)), [], `${name}: ${flavour}`);
    });
  }
});
