import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Failure, PasswordFailure } from "../../../src/base/failure.ts";
import { loadCredentials } from "../../../src/sign/mod.ts";
import { seeded } from "../../support/seeded.ts";
import { encryptedKey, makeSigner, pkcs12 } from "../../support/signers.ts";
import { clerk } from "./engine.ts";

const rsa = makeSigner("Treasurer", { kind: "rsa" });
const edwards = makeSigner("Notary", { kind: "ed25519" });
const load = (key, certificate = undefined, more = {}) => loadCredentials({ key, certificate, ...more }, new Date());
const nameOf = async (loading) => (await loading).certificate.subject.short;
const derOf = ({ pair }, type) => new Uint8Array(pair.privateKey.export({ format: "der", type }));

const SAVED = {
  "with CRLF": (pem) => pem.replaceAll("\n", "\r\n"),
  "with CR": (pem) => pem.replaceAll("\n", "\r"),
  "with a byte order mark": (pem) => `\ufeff${pem}`,
  "in UTF-16, as PowerShell redirects": (pem) => Buffer.from(`\ufeff${pem}`, "utf16le"),
  "in big-endian UTF-16": (pem) => Buffer.from(`\ufeff${pem}`, "utf16le").swap16(),
  "on one line": (pem) => pem.replaceAll("\n", " "),
  "with no line ends at all": (pem) => pem.replaceAll("\n", ""),
  "as a JSON string": (pem) => JSON.stringify(pem.replaceAll("\n", "\r\n")).replaceAll("/", "\\/"),
  "indented": (pem) => pem.replace(/^/gm, "\t  "),
  "with the no-break spaces of a web page": (pem) => pem.replaceAll(" ", "\u00a0").replace(/^/gm, "\u00a0"),
  "among notes": (pem) => `Bag Attributes\n  friendlyName: 経理\n-----\n${pem}\nthe end`,
  "in base64": (pem) => btoa(pem).replace(/.{76}/g, "$&\n"),
  "in base64 with a byte order mark": (pem) => `\ufeff${btoa(pem)}\r\n`,
  "without its BEGIN and END lines": (pem) => pem.replace(/-----.*\n/g, ""),
  "as DER": (pem) => Uint8Array.fromBase64(pem.replace(/-----.*\n/g, "")),
};

for (const [how, save] of Object.entries(SAVED)) {
  Deno.test(`a key and a certificate are read ${how}`, async () => {
    for (const signer of [rsa, edwards]) {
      const { certificate } = await load(save(signer.key), save(signer.certificate));
      assert.equal(Buffer.compare(certificate.raw, signer.raw), 0);
    }
  });
}

Deno.test("keys are read as PKCS#1, SEC1, encrypted PKCS#8 and PKCS#12, or beside their certificate", async () => {
  assert.equal(await nameOf(load(derOf(rsa, "pkcs1"), rsa.certificate)), "Treasurer");
  assert.equal(await nameOf(load(derOf(clerk, "sec1"), clerk.certificate)), "Clerk");
  assert.equal(await nameOf(load(encryptedKey(clerk, "合言葉"), clerk.certificate, { passphrase: "合言葉" })), "Clerk");
  assert.equal(await nameOf(load(pkcs12(rsa, "合言葉"), undefined, { passphrase: "合言葉" })), "Treasurer");
  assert.equal(await nameOf(load(pkcs12(rsa, ""))), "Treasurer");
  assert.equal(await nameOf(load(clerk.certificate + clerk.key)), "Clerk");
});

Deno.test("the signer's certificate is found anywhere in a chain, past an expired one for the same key", async () => {
  const old = makeSigner("Former clerk", { pair: clerk.pair, days: [-9, -2] });
  const { certificate, chain } = await load(clerk.key, rsa.certificate + old.certificate + clerk.certificate.repeat(2));
  assert.deepEqual([certificate.subject.short, chain.length], ["Clerk", 3]);
});

Deno.test("a key picks its own algorithm", async () => {
  const chosen = [rsa, clerk, makeSigner("Witness", { kind: "p384" }), edwards].map(async ({ key, certificate }) =>
    Object.values((await load(key, certificate)).mechanism).join(" ")
  );
  assert.deepEqual(await Promise.all(chosen), ["rsa sha256", "ecdsa sha256", "ecdsa sha384", "ed25519 sha512"]);
});

Deno.test("each fault of a key or a certificate is named", async () => {
  const [expired, early] = [[-9, -2], [2, 9]].map((days) => makeSigner("Lapsed", { days }));
  const cases = [
    [/certificate is missing/, clerk.key],
    [/does not match the certificate of "Treasurer"/, clerk.key, rsa.certificate],
    [/does not match/, makeSigner("Clerk").key, clerk.certificate],
    [/key is Ed25519, but the algorithm is rsa_sha256/, edwards.key, edwards.certificate, { algorithm: "rsa_sha256" }],
    [/"Lapsed" expired on/, expired.key, expired.certificate],
    [/not valid until/, early.key, early.certificate],
    [/private key is a certificate/, clerk.certificate, clerk.key],
    [/no X.509 certificate/, clerk.key, "cert.pem"],
    [/no private key was found/, "key.pem", clerk.certificate],
    [/no private key was found/, clerk.pair.publicKey.export({ format: "pem", type: "spki" }), clerk.certificate],
    [/cut short/, clerk.key.slice(0, 100), clerk.certificate],
    [/SSH or PGP/, clerk.key.replaceAll("PRIVATE", "OPENSSH PRIVATE"), clerk.certificate],
    [/more rounds than the limit/, encryptedKey(clerk, "x", 2e9), clerk.certificate, { passphrase: "x" }],
    [/larger than the limit/, "A".repeat(5 << 20), clerk.certificate],
  ];
  for (const [message, ...args] of cases) await assert.rejects(load(...args), message);
});

Deno.test("a missing passphrase is told from a wrong one", async () => {
  for (const key of [encryptedKey(rsa, "right"), pkcs12(rsa, "right")]) {
    await assert.rejects(load(key, rsa.certificate), /needs its passphrase/);
    await assert.rejects(load(key, rsa.certificate, { passphrase: "wrong" }), /passphrase is wrong/);
    await assert.rejects(load(key, rsa.certificate, { passphrase: "wrong" }), PasswordFailure);
  }
});

Deno.test("a mutated key or certificate loads, or fails without quoting the key", async () => {
  const random = seeded(4);
  const text = (value) => new TextEncoder().encode(value);
  const samples = [
    [clerk, derOf(clerk, "pkcs8")],
    [clerk, derOf(clerk, "sec1")],
    [clerk, text(clerk.key)],
    [clerk, SAVED["as DER"](encryptedKey(clerk, "x"))],
    [edwards, derOf(edwards, "pkcs8")],
    [rsa, derOf(rsa, "pkcs1")],
    [rsa, pkcs12(rsa, "x")],
  ];
  for (let round = 0; round < 700; round++) {
    const [signer, key] = random.pick(samples);
    const pair = round % 3 === 0 ? [key, random.mutate(signer.raw)] : [random.mutate(key), signer.raw];
    await load(...pair, { passphrase: "x" }).catch((error) => {
      assert.ok(error instanceof Failure, `round ${round}: ${error.stack}`);
      assert.doesNotMatch(error.message, /[A-Za-z0-9+/]{24}|Cannot read|is not a function/);
    });
  }
});
