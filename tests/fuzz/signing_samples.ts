import { createHash, sign } from "node:crypto";
import { lazy } from "../../src/base/lazy.ts";
import { der, oid, sequence, smallInteger, TAG, tagged } from "../../src/sign/asn1.ts";
import { bytesOf } from "../support/revisions.ts";
import { encryptedKey, extension, makeSigner, pkcs12, purposes } from "../support/signers.ts";

const time = (days) =>
  der(0x18, bytesOf(`${new Date(Date.now() + days * 86_400_000).toISOString().replace(/\D/g, "").slice(0, 14)}Z`));
const hashed = (bytes) => der(TAG.octets, createHash("sha1").update(bytes).digest());
const ECDSA = sequence(oid("1.2.840.10045.4.3.2"));
const REASON = der(TAG.enumerated, Uint8Array.of(1));

function signedBy({ pair }, ...parts) {
  const body = sequence(...parts);
  return sequence(body, ECDSA, der(TAG.bits, Uint8Array.of(0), sign("sha256", body, pair.privateKey)));
}

/** A CRL and an OCSP reply, each of which revokes the signer. */
function evidenceOf(issuer, signer) {
  const serial = signer.id.slice(-5), key = issuer.pair.publicKey.export({ format: "der", type: "spki" }).subarray(-65);
  const entry = sequence(serial, time(-1), sequence(extension("2.5.29.21", REASON, false)));
  const id = sequence(sequence(oid("1.3.14.3.2.26")), hashed(issuer.subject), hashed(key), serial);
  const answer = sequence(id, der(tagged(1), time(-1), der(tagged(0), REASON)), time(-1), der(tagged(0), time(5)));
  const basic = signedBy(issuer, der(tagged(1), issuer.subject), time(0), sequence(answer));
  const body = sequence(oid("1.3.6.1.5.5.7.48.1.1"), der(TAG.octets, basic));
  return [
    signedBy(issuer, smallInteger(1), ECDSA, issuer.subject, time(-1), time(5), sequence(entry)),
    sequence(der(TAG.enumerated, Uint8Array.of(0)), der(tagged(0), body)),
  ];
}

/** `keyFiles` are `[PEM label, DER]`; PKCS#12 has no label. */
export const signingSamples = lazy(() => {
  const root = makeSigner("Root", { authority: true });
  const extensions = [
    extension("2.5.29.17", sequence(der(0x81, bytesOf("ann@example.com"))), false),
    extension("2.5.29.32", sequence(sequence(oid("1.2.3.1"))), false),
  ];
  const signer = makeSigner("Ann", { issuer: root, extensions });
  const unwrapped = (text) => [text.match(/BEGIN (.*?)-/)[1], Uint8Array.fromBase64(text.replace(/-.*-/g, ""))];
  return {
    root,
    signer,
    clock: makeSigner("Clock", { issuer: root, extensions: [purposes([8])] }),
    evidence: evidenceOf(root, signer),
    keyFiles: [
      ...[signer.key, signer.certificate, encryptedKey(signer, "a")].map(unwrapped),
      [undefined, pkcs12(makeSigner("Bob", { kind: "rsa" }), "a")],
    ],
  };
});
