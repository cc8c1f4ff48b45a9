// Compares what the program does with what release 0.1.0 did. The new may add to the old, and must keep all of it.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { folderWith, ROOT } from "../support/program.ts";

const HERE = join(ROOT, "tests", "released");
const IS_RECORDING = Deno.args.includes("--record");
/** Results give millimetres to two places. */
const TOLERANCE = 0.011;
const UNSAID = new Set(["additionalProperties", "minimum", "maxLength"]);

/** Fields that must stay, though their values may change: wording, bytes, times, and facts of the machine. */
const ANY_VALUE = new Set(
  ("document_id file_size base64 signed_pdf png version runtime granted_read granted_write time nonce private_key " +
    "note next message fix description trust_detail later_changes_detail").split(" "),
);
/** Lists that may gain members, in any order. */
const MAY_GROW = new Set("tools fonts algorithms scanned_types enum anyOf issues".split(" "));

/** A new folder that holds the files which that release's users stored. */
export function storedFiles() {
  const folder = folderWith();
  cpSync(join(HERE, "files"), folder, { recursive: true });
  return folder;
}

/** A result without what differs from run to run. Warnings are no part of the promise. */
export function stable(value, folder) {
  if (typeof value === "string") {
    return value.startsWith(folder)
      ? `.${value.slice(folder.length).replaceAll("\\", "/")}`
      : value.replace(/doc_\w{24}/g, "DOCUMENT");
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => stable(item, folder));
  return Object.fromEntries(
    Object.entries(value).filter(([key]) => key !== "warnings").map(([key, inner]) => [
      key,
      ANY_VALUE.has(key) && inner !== null && (typeof inner !== "object" || Array.isArray(inner))
        ? `any ${Array.isArray(inner) ? "list" : typeof inner}`
        : stable(inner, folder),
    ]),
  );
}

/** `observed` maps each step to what it gave. */
export function assertKept(name, observed) {
  const path = join(HERE, `${name}.json`);
  if (IS_RECORDING) {
    const lines = Object.entries(observed).map(([step, value]) => `${JSON.stringify(step)}: ${JSON.stringify(value)}`);
    Deno.writeTextFileSync(path, `{\n${lines.join(",\n")}\n}\n`);
    assert.fail(`recorded ${path}; run again without --record`);
  }
  const faults = breaks(JSON.parse(Deno.readTextFileSync(path)), observed, name);
  assert.ok(faults.length === 0, faults.join("\n"));
}

export function breaks(old, now, place, key = "") {
  const fault = (what = JSON.stringify(now)) => [`${place}: was ${JSON.stringify(old)}, is ${what}`];
  // The tool list may leave a limit unsaid, or a hint whose value is the protocol's default.
  if (now === undefined && (UNSAID.has(key) || (key === "idempotentHint" && old === false))) return [];
  if (typeof old === "number") return typeof now === "number" && Math.abs(old - now) <= TOLERANCE ? [] : fault();
  if (typeof old !== "object" || old === null) return old === now ? [] : fault();
  if (typeof now !== "object" || now === null || Array.isArray(old) !== Array.isArray(now)) return fault();
  // An argument may come to take other kinds of value too.
  if (old.type && now.anyOf) return breaks(old, { ...now, anyOf: undefined, ...now.anyOf[0] }, place, key);
  if (Array.isArray(old) && MAY_GROW.has(key)) {
    const isLost = (item) => now.every((other) => breaks(item, other, place).length > 0);
    return old.filter(isLost).map((item) => `${place}: has lost ${JSON.stringify(item)}`);
  }
  if (Array.isArray(old) && old.length !== now.length) return fault();
  return Object.entries(old).flatMap(([inner, value]) => breaks(value, now[inner], `${place} > ${inner}`, inner));
}
