import assert from "node:assert/strict";
import { assertSamePixels, brokenRules, popplerText, wordsOn } from "../support/edit_checks.ts";
import { fileOf } from "../support/edit_samples.ts";
import { judge } from "../support/judges.ts";
import { dataUri, Session } from "../support/session.ts";
import { assertSound, files, open, WORD } from "./files.ts";

/** Pairs of a file and its edited copy, for veraPDF. */
const edited = [];

async function apply(server, file, operation) {
  const { bytes, plain } = await open(file);
  const args = { source: dataUri(bytes), password: file.password, drop_signatures: true, operations: [operation] };
  const result = await server.call("edit_pdf", args);
  if (result.isError) return { refusal: result.content[0].text };
  const { document_id, warnings = [], operations: [report] } = result.structuredContent;
  const after = fileOf(await server.bytesOf(document_id));
  await server.ok("close_document", { document_id });
  await assertSound(plain, after);
  edited.push({ name: `${file.name}, ${operation.op}`, before: plain, after });
  return { before: plain, after, warnings, report };
}

Deno.test("every page of every file takes a Bates number, and nothing else changes", async (t) => {
  await using server = await Session.start();
  for (const file of files) {
    await t.step(file.name, async () => {
      const { before, after, report, refusal } = await apply(server, file, { op: "stamp", text: "ACME-{bates}" });
      assert.equal(refusal, undefined);
      assert.equal(new Set((await popplerText(after, "-raw")).match(/ACME-\d{6}/g)).size, report.count);
      const { box: [left, top, right, bottom] } = (await wordsOn(after, 1)).find(({ text }) =>
        text.includes("ACME-000001")
      );
      await assertSamePixels(before, after, { except: [[left - 1, top - 1, right + 1, bottom + 1]] });
    });
  }
});

/** One that poppler reads as a word of its own, from the middle of the first page, and a longer one of its letters. */
async function wordsFor(path) {
  const words = (await wordsOn(path, 1)).flatMap(({ text }) => {
    const [word] = text.match(WORD) ?? [];
    return word && (word === text || /[^\0-\u2e7f]/.test(word)) ? [word] : [];
  });
  const found = words[words.length >> 1];
  // Poppler lists a word's letters from the left.
  const find = found && /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(found) ? [...found].reverse().join("") : found;
  return { find, found, replacement: find && find[0] + find.at(-1) + find.slice(1, -1) + find[0] };
}

Deno.test("a word is replaced in nine files of ten, only its lines change, and the rest say why not", async (t) => {
  await using server = await Session.start();
  const outcomes = { own: [], substituted: [], refused: [], wordless: [] };
  for (const file of files) {
    await t.step(file.name, async () => {
      const { find, found, replacement } = await wordsFor((await open(file)).plain);
      if (!find) return void outcomes.wordless.push(file.name);
      const { before, after, warnings, refusal } = await apply(server, file, {
        op: "replace",
        find,
        with: replacement,
      });
      if (refusal) return void outcomes.refused.push(`${file.name}, ${find}: ${refusal}`);
      const text = (await popplerText(after, "-l", "1")).normalize("NFKC");
      assert.ok(text.replace(/\s/g, "").includes(replacement.normalize("NFKC")), `${replacement} is not read`);
      assert.ok(!(await wordsOn(after, 1)).some(({ text }) => text === found), `${find} is still read`);
      const lines = (await wordsOn(before, 1)).filter(({ text }) => text.includes(found)).map(
        ({ box: [left, top, right, bottom] }) => {
          const isAcross = right - left > bottom - top, reach = Math.min(right - left, bottom - top) / 2;
          return isAcross
            ? [-Infinity, top - reach, Infinity, bottom + reach]
            : [left - reach, -Infinity, right + reach, Infinity];
        },
      );
      await assertSamePixels(before, after, { except: lines });
      outcomes[warnings.some((warning) => /stands in/.test(warning)) ? "substituted" : "own"].push(file.name);
    });
  }
  const { own, substituted, refused, wordless } = outcomes, done = own.length + substituted.length;
  console.log({ own: own.length, substituted, refused, wordless });
  assert.ok(done >= 0.9 * (done + refused.length));
});

Deno.test("no edited file breaks a rule of its standard that it kept before", async () => {
  const claimed = [];
  for (const pair of edited) {
    const xmp = (await judge("pdfinfo", ["-meta", pair.before])).stdout;
    const value = (name) => xmp.match(new RegExp(`${name}(?:>|=["'])(\\w)`))?.[1].toLowerCase();
    if (value("pdfaid:part")) {
      claimed.push({ ...pair, flavour: value("pdfaid:part") + (value("pdfaid:conformance") ?? "") });
    }
    const isTagged = /Tagged: +yes/.test((await judge("pdfinfo", [pair.before])).stdout);
    if (isTagged) claimed.push({ ...pair, flavour: `ua${value("pdfuaid:part") ?? 1}` });
  }
  assert.ok(claimed.length > 0, "no file is tagged or claims PDF/A");
  const worse = [];
  for (const [flavour, pairs] of Map.groupBy(claimed, ({ flavour }) => flavour)) {
    const [old, fresh] = [
      await brokenRules(flavour, pairs.map(({ before }) => before)),
      await brokenRules(flavour, pairs.map(({ after }) => after)),
    ];
    pairs.forEach(({ name }, at) =>
      worse.push(
        ...fresh[at].filter((rule) => !old[at].includes(rule) && old[at][0] !== "unreadable").map((rule) =>
          `${name}: ${flavour} ${rule}`
        ),
      )
    );
  }
  assert.deepEqual(worse, []);
});
