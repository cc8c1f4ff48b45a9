import assert from "node:assert/strict";
import { join } from "node:path";
import { judge } from "./judges.ts";
import { ROOT } from "./program.ts";

/** One report a file: `{signatures}` or `{error}`. Python is slow to start, so hand it every file at once. */
export async function pyhankoReports(cwd, roots, paths, password = "") {
  const script = join(ROOT, "tests/support/pyhanko_report.py");
  return JSON.parse(
    (await judge("python", [script, roots, ...paths], { cwd, env: { PDF_PASSWORD: password } })).stdout,
  );
}

/** A signature that pyHanko accepts, and that keeps the rules of PAdES B-B. */
export function assertAccepted(signature, what) {
  const { accepted, intact, trusted, format, attributes, has_time, modification } = signature;
  assert.ok(accepted && intact && trusted && has_time, `${what}: ${JSON.stringify(signature)}`);
  assert.match(modification, /^(NONE|FORM_FILLING)$/, what);
  assert.equal(format, "/ETSI.CAdES.detached");
  assert.deepEqual(attributes, ["content_type", "message_digest", "signing_certificate_v2"]);
}

/** Our report and pyHanko's, in the terms that both have. */
export function assertAgrees(ours, theirs, what) {
  const COVERAGE = { ENTIRE_FILE: "whole_file", ENTIRE_REVISION: "earlier_revision" };
  const CHANGES = { NONE: "none", LTA_UPDATES: "signatures_or_form_values", FORM_FILLING: "signatures_or_form_values" };
  assert.deepEqual(
    ours.map((
      each,
    ) => [each.field, each.integrity === "intact", each.trust === "trusted", each.coverage, each.later_changes]),
    theirs.map((each) => [
      each.field,
      each.intact,
      each.intact && each.trusted,
      COVERAGE[each.coverage] ?? "partial",
      CHANGES[each.modification] ?? "other",
    ]),
    `${what}: ${JSON.stringify([ours, theirs])}`,
  );
}
