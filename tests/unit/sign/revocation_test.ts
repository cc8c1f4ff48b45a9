import assert from "node:assert/strict";
import { sign } from "node:crypto";
import { der, oid, sequence, smallInteger, TAG, tagged } from "../../../src/sign/asn1.ts";
import { readEvidence, verifyDocument } from "../../../src/sign/mod.ts";
import { bytesOf, FORM, pdfOf } from "../../support/revisions.ts";
import { seeded } from "../../support/seeded.ts";
import { signedData, token, withSignature, withTimestamp } from "../../support/signed_data.ts";
import { extension, makeSigner, purposes } from "../../support/signers.ts";
import { groundsOf } from "./engine.ts";

const inDays = (days) => new Date(Date.now() + days * 86_400_000);
const time = (days) => der(0x18, bytesOf(`${inDays(days).toISOString().replace(/\D/g, "").slice(0, 14)}Z`));
const root = makeSigner("Root", { authority: true, days: [-999, 999] });
const ann = makeSigner("Ann", { issuer: root, days: [-100, 100] });
const lapsed = makeSigner("Lapsed", { issuer: root, days: [-100, -10] });
const clockOf = (days) => makeSigner("Clock", { issuer: root, extensions: [purposes([8])], days });
const [clock, oldClock] = [clockOf([-99, 99]), clockOf([-99, -10])];
const [COMPROMISED, SUPERSEDED, ON_HOLD] = [1, 4, 6];

/** `revoked` has `[signer, day, reason, day of invalidity]`. */
function list({ days = [-1, 6], revoked = [], by = root, extensions = [] } = {}) {
  const algorithm = sequence(oid("1.2.840.10045.4.3.2"));
  const entries = revoked.map(([{ id }, day, reason = COMPROMISED, invalid]) =>
    sequence(
      id.slice(-5),
      time(day),
      sequence(
        extension("2.5.29.21", der(TAG.enumerated, Uint8Array.of(reason)), false),
        ...invalid ? [extension("2.5.29.24", time(invalid), false)] : [],
      ),
    )
  );
  const body = sequence(
    smallInteger(1),
    algorithm,
    root.subject,
    ...days.map(time),
    ...entries.length ? [sequence(...entries)] : [],
    ...extensions.length ? [der(tagged(0), sequence(...extensions))] : [],
  );
  return sequence(body, algorithm, der(TAG.bits, Uint8Array.of(0), sign("sha256", body, by.pair.privateKey)));
}

/** `stamped` and `archived` are `[authority, day]`. */
async function verdict(signer, lists, { stamped, archived } = {}) {
  const stamps = stamped && ((value) => [token(stamped[0], value, { time: inDays(stamped[1]) })]);
  let pdf = await withSignature(pdfOf(FORM), (bytes) => signedData(signer, bytes, { stamps }));
  if (archived) pdf = await withTimestamp(pdf, (bytes) => token(archived[0], bytes, { time: inDays(archived[1]) }));
  const [{ trust, revocation }] = verifyDocument(pdf, groundsOf([root], lists)).signatures;
  return `${trust}, ${revocation}`;
}

const scope = (...parts) => ({ extensions: [extension("2.5.29.28", sequence(...parts))] });
const YES = Uint8Array.of(0xff);
const earlier = { stamped: [clock, -20] };
const CASES = {
  "without data, nothing is known": [ann, [], {}, "trusted, not_checked"],
  "a current list that leaves it out": [ann, [list()], {}, "trusted, good"],
  "a list that names it": [ann, [list({ revoked: [[lapsed, -3], [ann, -2]] })], {}, "untrusted, revoked"],
  "an old list that names it": [
    ann,
    [list({ days: [-30, -20], revoked: [[ann, -40]] }), list()],
    {},
    "untrusted, revoked",
  ],
  "a hold that a later list has lifted": [
    ann,
    [list({ days: [-30, -20], revoked: [[ann, -40, ON_HOLD]] }), list()],
    {},
    "trusted, good",
  ],
  "a list that is out of date": [ann, [list({ days: [-30, -20] })], {}, "trusted, unknown"],
  "a list from the future": [ann, [list({ days: [3, 9] })], {}, "trusted, unknown"],
  "a forged list": [ann, [list({ by: ann })], {}, "trusted, unknown"],
  "a forged list that names it": [ann, [list({ by: lapsed, revoked: [[ann, -2]] })], {}, "trusted, unknown"],
  "a delta list": [ann, [list({ extensions: [extension("2.5.29.27", smallInteger(1))] })], {}, "trusted, unknown"],
  "a list of authorities alone": [ann, [list(scope(der(0x82, YES)))], {}, "trusted, unknown"],
  "a list of users alone": [ann, [list(scope(der(0x81, YES)))], {}, "trusted, good"],
  "a list of another distribution point": [
    ann,
    [list(scope(der(tagged(0), der(tagged(0), der(0x86, bytesOf("x:y"))))))],
    {},
    "trusted, unknown",
  ],
  "revoked after the proven time": [ann, [list({ revoked: [[ann, -5]] })], earlier, "trusted, good"],
  "revoked before the proven time": [ann, [list({ revoked: [[ann, -25]] })], earlier, "untrusted, revoked"],
  "revoked after it, for a loss before it": [
    ann,
    [list({ revoked: [[ann, -5, COMPROMISED, -25]] })],
    earlier,
    "untrusted, revoked",
  ],
  "expired, with no proof of time": [lapsed, [], {}, "untrusted, not_checked"],
  "expired since the proven time": [lapsed, [list({ days: [-21, -15] })], earlier, "trusted, good"],
  "expired, and left out of a list made since": [lapsed, [list()], earlier, "trusted, unknown"],
  "expired since a document timestamp": [lapsed, [], { archived: [clock, -20] }, "trusted, not_checked"],
  "stamped by an authority that has expired": [lapsed, [], { stamped: [oldClock, -20] }, "untrusted, not_checked"],
  "stamped again before that authority expired": [
    lapsed,
    [],
    { stamped: [oldClock, -50], archived: [clock, -11] },
    "trusted, not_checked",
  ],
  "stamped again too late": [lapsed, [], { stamped: [oldClock, -50], archived: [clock, -5] }, "untrusted, not_checked"],
  "stamped by an authority whose key was lost since": [
    lapsed,
    [list({ revoked: [[clock, -5]] })],
    earlier,
    "untrusted, not_checked",
  ],
  "stamped by an authority that was superseded since": [
    lapsed,
    [list({ revoked: [[clock, -5, SUPERSEDED]] })],
    earlier,
    "trusted, unknown",
  ],
};

for (const [what, [signer, lists, times, expected]] of Object.entries(CASES)) {
  Deno.test(`revocation and proven time: ${what}`, async () =>
    assert.equal(await verdict(signer, lists, times), expected));
}

Deno.test("a damaged list is read, or refused by name, and never clears a revoked signer", async () => {
  const [{ mutate }, sound] = [seeded(5), list({ revoked: [[ann, -2]] })];
  for (let round = 0; round < 60; round++) {
    const damaged = mutate(sound);
    try {
      readEvidence(damaged, "list.crl");
    } catch (error) {
      assert.match(error.message, /^cannot read list.crl/);
      continue;
    }
    assert.notEqual(await verdict(ann, [damaged]), "trusted, good");
  }
});
