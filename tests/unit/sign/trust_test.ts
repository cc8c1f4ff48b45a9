import assert from "node:assert/strict";
import { oid, sequence } from "../../../src/sign/asn1.ts";
import { ONE_PAGE, pdfOf } from "../../support/revisions.ts";
import { extension, makeSigner } from "../../support/signers.ts";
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
  const tlsOnly = extension("2.5.29.37", sequence(oid("1.3.6.1.5.5.7.3.1")));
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
    [/not for signing documents/, under(root, { extensions: [tlsOnly] })],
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
