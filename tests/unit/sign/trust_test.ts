import assert from "node:assert/strict";
import { sequence } from "../../../src/sign/asn1.ts";
import * as chains from "../../support/chains.ts";
import { ONE_PAGE, pdfOf } from "../../support/revisions.ts";
import { extension, makeSigner, purposes } from "../../support/signers.ts";
import { clerk, signed, verified } from "./engine.ts";

const root = makeSigner("Root", { authority: true, days: [-99, 99] });
const under = (issuer, options = {}) => makeSigner("Leaf", { issuer, ...options });
const authority = (issuer, options = {}) => makeSigner("Middle", { issuer, authority: true, ...options });

async function trustOf(signer, roots = [root], at = new Date()) {
  const [report] = await verified(await signed(pdfOf(ONE_PAGE), { signer, at }), roots);
  assert.equal(report.integrity, "intact");
  return `${report.trust}: ${report.trust_detail}`;
}

Deno.test("a chain through embedded authorities of any kind of key is trusted", async () => {
  for (const kind of ["rsa", "p384", "ed25519"]) {
    assert.equal(await trustOf(under(authority(root, { kind })), [clerk, root]), 'trusted: chains to "Root"');
  }
});

Deno.test("any certificate that is given is a root", async () => {
  const middle = authority(root);
  assert.equal(await trustOf(under(middle), [middle]), 'trusted: chains to "Middle"');
  assert.equal(await trustOf(clerk, [clerk]), 'trusted: chains to "Clerk"');
});

Deno.test("with no roots, trust is not checked", async () => {
  assert.match(await trustOf(clerk, []), /^not_checked/);
});

Deno.test("a chain that does not hold is untrusted, with its reason", async () => {
  const cases = [
    [/ends at "Clerk", which is not among/, clerk],
    [/not signed by "Root"/, under(makeSigner("Root", { authority: true }))],
    [/not signed by "Root"/, makeSigner("Root")],
    [/ends at "Middle"/, {
      ...under(authority(root)),
      get chain() {
        return this.certificate;
      },
    }],
    [/"Leaf" may not issue/, makeSigner("Below", { issuer: under(root) })],
    [/"Middle" may not issue/, under(authority(root, { usage: 0x80 }))],
    [/longer than "Top" allows/, under(authority(makeSigner("Top", { issuer: root, authority: true, pathLength: 0 })))],
    [/"Middle" expired/, under(authority(root, { days: [-9, -2] }))],
    [/not for signing documents/, under(root, { usage: 0x20 })],
    [/extension 1.2.3.4/, under(root, { extensions: [extension("1.2.3.4", sequence())] })],
    [/extension 2.5.29.30/, under(authority(root, { extensions: [extension("2.5.29.30", sequence())] }))],
  ];
  for (const [reason, signer] of cases) {
    const trust = await trustOf(signer);
    assert.match(trust, /^untrusted/);
    assert.match(trust, reason);
  }
});

Deno.test("trusting a person's own certificate does not trust what they issue", async () => {
  assert.match(await trustOf(under(clerk), [clerk]), /^untrusted: "Clerk" may not issue/);
});

Deno.test("a claimed signing time does not revive an expired certificate", async () => {
  const then = new Date(Date.now() - 5 * 86_400_000);
  assert.match(await trustOf(under(root, { days: [-9, -2] }), [root], then), /^untrusted: .* expired on/);
});

for (const [what, [signer, objection]] of Object.entries({ ...chains.PATHS, ...chains.PURPOSES })) {
  Deno.test(`${what} is ${objection ? "untrusted" : "trusted"}`, async () => {
    const expected = objection ? new RegExp(`^untrusted: .*${objection.source}`) : /^trusted/;
    assert.match(await trustOf(signer, [chains.root]), expected);
  });
}

Deno.test("a root's own limits hold", async () => {
  const limited = makeSigner("Root", { authority: true, extensions: [purposes([1])] });
  assert.match(await trustOf(under(limited), [limited]), /^untrusted: .*"Root" above it is limited to serverAuth/);
});

Deno.test("an authority that is certified twice is trusted by whichever path holds", async () => {
  const free = authority(authority(root, { subject: clerk.subject }));
  for (const flaw of [{ days: [-9, -2] }, { extensions: [purposes([1])] }]) {
    const [leaf, flawed] = [under(free), authority(root, { pair: free.pair, ...flaw })];
    assert.match(await trustOf({ ...leaf, chain: leaf.certificate + flawed.certificate }), /^untrusted/);
    assert.match(await trustOf({ ...leaf, chain: flawed.certificate + leaf.chain }), /^trusted/);
  }
});

Deno.test("authorities that all certify each other end the search", async () => {
  const keys = Array.from({ length: 7 }, () => authority(undefined));
  const mesh = keys.flatMap(({ pair }) => keys.map((issuer) => authority(issuer, { pair }).certificate));
  const leaf = under(keys[0]);
  assert.match(
    await trustOf({ ...leaf, chain: leaf.certificate + mesh.join("") }),
    /^untrusted: no chain .* 200 tries/,
  );
});
