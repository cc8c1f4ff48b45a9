// The folder of PDFs that is named on the command line.
import assert from "node:assert/strict";
import { join } from "node:path";
import { fileOf } from "../support/edit_samples.ts";
import { judge, tryJudge } from "../support/judges.ts";

export const [corpus] = Deno.args;
const [header, ...rows] = Deno.readTextFileSync(join(corpus, "SOURCES.tsv")).trim().split("\n").map((row) =>
  row.split("\t")
);
export const files = rows.map((row) => ({ name: row[0], password: row[header.indexOf("password")] || undefined }));

/** The file's bytes, and a path at which the judges can read it without a password. */
export async function open({ name, password = "" }) {
  const path = join(corpus, name);
  const encrypted = (await tryJudge("qpdf", ["--is-encrypted", path])).code === 0;
  const plain = encrypted
    ? fileOf((await judge("qpdf", [`--password=${password}`, "--decrypt", path, "-"])).bytes)
    : path;
  return { bytes: Deno.readFileSync(path), plain };
}

/** An output passes qpdf's check, unless it holds a stream that could not be decoded in the input either. */
export async function assertSound(before, after, password = "") {
  const { code, stderr } = await tryJudge("qpdf", ["--check", `--password=${password}`, after]);
  if (code === 0) return;
  const faults = stderr.split("\n").filter((line) => line.startsWith("WARNING"));
  assert.ok(faults.length > 0 && faults.every((fault) => /error decoding stream|re-processed/.test(fault)), stderr);
  assert.match((await tryJudge("qpdf", ["--check", before])).stderr, /error decoding stream/);
}

export const WORD = /[\p{sc=Han}\p{sc=Hiragana}]{2}|\p{Lu}?\p{Ll}{3,}|[\p{sc=Arabic}\p{sc=Hebrew}]{3,}/gu;
