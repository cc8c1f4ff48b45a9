// Runs `nextpdf edit` on a PDF.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { assertSound, wordsOn } from "./edit_checks.ts";
import { folderWith, refuse, succeed } from "./program.ts";

const COMMAND = ["edit", "in.pdf", "ops.json", "-o", "out.pdf", "--json"];

function folderFor(pdf, operations, files) {
  return folderWith({ "in.pdf": pdf, "ops.json": JSON.stringify([operations].flat()), ...files });
}

/** Gives the result, the paths before and after, and the box that poppler finds for a word, in points from the top left. */
export async function applied(pdf, operations, { files = {}, args = [] } = {}) {
  const cwd = folderFor(pdf, operations, files), [before, after] = [join(cwd, "in.pdf"), join(cwd, "out.pdf")];
  const result = JSON.parse((await succeed([...COMMAND, ...args], { cwd })).stdout);
  await assertSound(after);
  const boxOf = async (word, path = after, page = 1) =>
    (await wordsOn(path, page)).find(({ text }) => text === word)?.box;
  return { warnings: [], ...result, cwd, before, after, bytes: Deno.readFileSync(after), boxOf };
}

/** Nothing may be written. */
export async function refused(pdf, operations, message, { files = {} } = {}) {
  const cwd = folderFor(pdf, operations, files);
  await refuse(COMMAND, message, { cwd });
  assert.ok(!existsSync(join(cwd, "out.pdf")));
}

export function assertNear(actual, expected, tolerance = 0.1) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}
