import assert from "node:assert/strict";
import { der, sequence, tagged } from "../../../src/sign/asn1.ts";
import { verifyDocument } from "../../../src/sign/mod.ts";
import { bodyOf, bytesOf, FORM, pdfOf, stream, textOf, updated } from "../../support/revisions.ts";
import { signedData, token, withSignature, withTimestamp } from "../../support/signed_data.ts";
import { extension, makeSigner, purposes } from "../../support/signers.ts";
import { groundsOf } from "./engine.ts";

const root = makeSigner("Root", { authority: true, days: [-99, 99] });
const ann = makeSigner("Ann", { issuer: root });
const clockWith = (extensions, options = {}) => makeSigner("Clock", { issuer: root, extensions, ...options });
const clock = clockWith([purposes([8])], { days: [-9, 9] });
const under = (...ids) =>
  clockWith([purposes([8])], {
    issuer: makeSigner("CA", { issuer: root, authority: true, extensions: [purposes(ids)] }),
  });
const inDays = (days) => new Date(Date.now() + days * 86_400_000);

const verify = (pdf) => verifyDocument(pdf, groundsOf([root]));
const signedWith = (options, where) => withSignature(pdfOf(FORM), (bytes) => signedData(ann, bytes, options), where);
const reportWith = async (options, where) => (await verify(await signedWith(options, where))).signatures[0];
const verdict = ({ integrity, integrity_detail, trust, trust_detail }) =>
  integrity === "intact" ? `${trust}: ${trust_detail}` : `${integrity}: ${integrity_detail}`;

const UNFIT = /^untrusted: .* not for making timestamps/;
const TOKENS = {
  "from an authority": [clock, {}, /^trusted/],
  "from an authority under one for timestamps": [under(4, 8), {}, /^trusted/],
  "that names its authority": [clock, { more: [der(tagged(0), der(tagged(4), clock.subject))] }, /^trusted/],
  "from an ordinary signer": [ann, {}, UNFIT],
  "from a certificate for mail": [clockWith([purposes([4])]), {}, UNFIT],
  "from a certificate for any purpose": [clockWith([purposes(["2.5.29.37.0"])]), {}, UNFIT],
  "whose purpose is not critical": [clockWith([purposes([8], false)]), {}, UNFIT],
  "whose purpose is one of two": [clockWith([purposes([4, 8])]), {}, UNFIT],
  "from a key for encryption": [clockWith([purposes([8])], { usage: 0x20 }), {}, UNFIT],
  "from under an authority for mail": [under(4), {}, UNFIT],
  "from under another root": [clockWith([purposes([8])], { issuer: undefined }), {}, /^untrusted: the chain ends/],
  "older than its certificate": [clock, { time: inDays(-20) }, /^untrusted: .*"Clock" was not valid at the time/],
  "from the future": [clock, { time: inDays(2) }, /^untrusted: .* in the future/],
  "over SHA-1": [clock, { hash: "sha1" }, /^untrusted: .*SHA-1/],
  "that names another authority": [clock, { more: [der(tagged(0), der(tagged(4), ann.subject))] }, /another authority/],
  "that does not name its certificate": [clock, { named: false }, /^untrusted: .* do not name/],
  "without signed attributes": [clock, { bare: true }, /^broken: it has no signed attributes/],
  "without its certificate": [clock, { certificates: [] }, /^unsupported/],
  "with a critical extension": [clock, { more: [der(tagged(1), extension("1.2.3", sequence()))] }, /^unsupported/],
  "signed with another key": [{ ...clock, pair: ann.pair }, {}, /^broken: the signature value/],
};

for (const [what, [authority, options, expected]] of Object.entries(TOKENS)) {
  Deno.test(`a timestamp ${what} is judged alike in a signature and after it`, async () => {
    const make = (bytes) => token(authority, bytes, options);
    const found = await verify(await withTimestamp(await signedWith({ stamps: (value) => [make(value)] }), make));
    assert.match(verdict(found.signatures[0]), /^trusted/);
    assert.match(verdict(found.signatures[0].timestamps[0]), expected);
    assert.match(verdict(found.document_timestamps[0]), expected);
  });
}

Deno.test("every timestamp in a signature is reported, and a bad one leaves the signature intact", async () => {
  const time = new Date(Math.floor(Date.now() / 1000) * 1000);
  const stamps = (value) => [
    token(clock, value, { time: new Date(time.getTime() + 250) }),
    token(clock, bytesOf("another signature")),
    signedData(clock, value),
    sequence(),
  ];
  const report = await reportWith({ stamps });
  assert.deepEqual(report.timestamps.map(verdict).sort(), [
    "broken: it holds no timestamp",
    "broken: it was made for other bytes than these",
    "broken: its ASN.1 encoding is malformed",
    'trusted: chains to "Root"',
  ]);
  assert.deepEqual(new Date(report.timestamps.find(({ trust }) => trust === "trusted").time), time);
  assert.equal(report.integrity, "intact");
  assert.deepEqual((await reportWith({})).timestamps, []);
});

Deno.test("a timestamp of the content is checked against the content", async () => {
  for (const [other, expected] of [[undefined, /^trusted/], [bytesOf("other"), /^broken/]]) {
    const make = (bytes) => signedData(ann, bytes, { contentStamp: token(clock, other ?? bytes) });
    const [timestamp] = (await verify(await withSignature(pdfOf(FORM), make))).signatures[0].timestamps;
    assert.equal(timestamp.covers, "content");
    assert.match(verdict(timestamp), expected);
  }
});

Deno.test("a signature that was stamped before its certificate began is untrusted", async () => {
  const report = await reportWith({ stamps: (value) => [token(clock, value, { time: inDays(-5) })] });
  assert.match(verdict(report), /^untrusted: .*"Ann" was not valid at the time of the timestamp/);
});

Deno.test("the document's security store completes a chain", async () => {
  const authority = under(8);
  const pdf = await signedWith({ stamps: (value) => [token(authority, value, { certificates: [] })] });
  const stored = updated(pdf, {
    1: bodyOf(pdf, 1).replace("/Pages", "/DSS<</Certs[70 0 R 71 0 R 72 0 R]>>/Pages"),
    70: stream("no certificate"),
    71: stream(textOf(authority.raws[0])),
    72: stream(textOf(authority.raws[1])),
  });
  assert.match(verdict((await verify(stored)).signatures[0].timestamps[0]), /^trusted/);
});

Deno.test("a timestamp does not pass for a signature", async () => {
  const { signatures } = await verify(await withSignature(pdfOf(FORM), (bytes) => token(ann, bytes)));
  assert.equal(verdict(signatures[0]), "broken: it is a timestamp posing as a signature");
});

Deno.test("CAdES needs signed attributes that name the certificate, and PKCS#7 does not", async () => {
  assert.match(verdict(await reportWith({ bare: true })), /^broken: it has no signed attributes/);
  assert.match(verdict(await reportWith({ named: false })), /^untrusted: .* do not name the signer's certificate/);
  for (const options of [{ bare: true }, { named: false }]) {
    assert.match(verdict(await reportWith(options, { format: "adbe.pkcs7.detached" })), /^trusted/);
  }
});
