import assert from "node:assert/strict";
import { join } from "node:path";
import { openPdf, rewrite } from "../../src/pdf/mod.ts";
import { greyPixels, tryJudge } from "../support/judges.ts";
import { folderWith } from "../support/program.ts";

const [corpus] = Deno.args;

Deno.test("a rewritten file draws as the original does, and qpdf finds no new fault in it", async () => {
  const folder = folderWith();
  let rewritten = 0;
  for (const { name } of Deno.readDirSync(corpus)) {
    const [original, copy] = [join(corpus, name), join(folder, name)];
    const file = name.endsWith(".pdf") && openPdf(Deno.readFileSync(original));
    if (!file || file.encrypted) continue;
    Deno.writeFileSync(copy, rewrite(file));
    const check = await tryJudge("qpdf", ["--check", copy]);
    if (check.code !== 0) assert.notEqual((await tryJudge("qpdf", ["--check", original])).code, 0, check.stderr);
    const [before, after] = await Promise.all([original, copy].map((path) => greyPixels("mupdf", path, 1, 36)));
    assert.ok(before.pixels.toHex() === after.pixels.toHex(), name);
    rewritten++;
  }
  assert.ok(rewritten > 0);
});
