// Keys and certificates, made afresh for each run. The interop tests use OpenSSL's instead.
import { createCipheriv, createHash, generateKeyPairSync, pbkdf2Sync, sign } from "node:crypto";
import forge from "node-forge";
import { der, oid, sequence, setOf, smallInteger, TAG, tagged } from "../../src/sign/asn1.ts";

const KINDS = {
  rsa: { options: ["rsa", { modulusLength: 2048 }], oid: "1.2.840.113549.1.1.11", digest: "sha256" },
  p256: { options: ["ec", { namedCurve: "P-256" }], oid: "1.2.840.10045.4.3.2", digest: "sha256" },
  p384: { options: ["ec", { namedCurve: "P-384" }], oid: "1.2.840.10045.4.3.3", digest: "sha384" },
  ed25519: { options: ["ed25519"], oid: "1.3.101.112", digest: null },
};
const DAY = 86_400_000;
const text = (value) => new TextEncoder().encode(value);
const TRUE = der(TAG.boolean, Uint8Array.of(0xff));
const keyId = ({ publicKey }) => createHash("sha1").update(publicKey.export({ format: "der", type: "spki" })).digest();
let serial = 0;

export function pem(label, bytes) {
  return `-----BEGIN ${label}-----\n${bytes.toBase64().replace(/.{1,64}/g, "$&\n")}-----END ${label}-----\n`;
}

export function extension(id, value, critical = true) {
  return sequence(oid(id), ...critical ? [TRUE] : [], der(TAG.octets, value));
}

/** An extended key usage: each purpose is an identifier, or its last number under id-kp. */
export function purposes(ids, critical = true) {
  const full = ids.map((id) => oid(typeof id === "number" ? `1.3.6.1.5.5.7.3.${id}` : id));
  return extension("2.5.29.37", sequence(...full), critical);
}

/** A distinguished name from `[type, value]` pairs. */
export function nameOf(...parts) {
  return sequence(...parts.map(([type, value]) => setOf([sequence(oid(type), der(0x0c, text(value)))])));
}

/** Self-signed unless an `issuer` is given. `days` is the validity, counted from now. */
export function makeSigner(name, options = {}) {
  const { kind = "p256", issuer, days = [-1, 30], authority = false, pathLength, extensions = [] } = options;
  const { pair = generateKeyPairSync(...KINDS[kind].options), usage = authority ? 0x06 : 0xc0 } = options;
  const { subject = nameOf(["2.5.4.3", name]) } = options;
  const by = issuer ?? { subject, pair, kind };
  const algorithm = sequence(oid(KINDS[by.kind].oid), ...by.kind === "rsa" ? [der(TAG.null)] : []);
  const time = (day) =>
    der(0x17, text(`${new Date(Date.now() + day * DAY).toISOString().replace(/\D/g, "").slice(2, 14)}Z`));
  const constraints = [...authority ? [TRUE] : [], ...pathLength === undefined ? [] : [smallInteger(pathLength)]];
  const number = der(TAG.integer, Uint8Array.of(1, ++serial >> 8, serial));
  const body = sequence(
    der(tagged(0), smallInteger(2)),
    number,
    algorithm,
    by.subject,
    sequence(...days.map(time)),
    subject,
    pair.publicKey.export({ format: "der", type: "spki" }),
    der(
      tagged(3),
      sequence(
        extension("2.5.29.19", sequence(...constraints)),
        extension("2.5.29.15", der(TAG.bits, Uint8Array.of(31 - Math.clz32(usage & -usage), usage))),
        extension("2.5.29.14", der(TAG.octets, keyId(pair)), false),
        extension("2.5.29.35", sequence(der(0x80, keyId(by.pair))), false),
        ...extensions,
      ),
    ),
  );
  const value = sign(KINDS[by.kind].digest, body, by.pair.privateKey);
  const raw = sequence(body, algorithm, der(TAG.bits, Uint8Array.of(0), value));
  const certificate = pem("CERTIFICATE", raw);
  const key = pair.privateKey.export({ format: "pem", type: "pkcs8" });
  const [chain, raws] = [certificate + (issuer?.chain ?? ""), [raw, ...issuer?.raws ?? []]];
  return { kind, subject, pair, raw, key, certificate, chain, raws, id: sequence(by.subject, number) };
}

/** The key as encrypted PKCS#8 (PBES2 with AES-256). */
export function encryptedKey({ pair }, passphrase, rounds = 2048) {
  const [salt, iv] = [8, 16].map((length) => crypto.getRandomValues(new Uint8Array(length)));
  const cipher = createCipheriv("aes-256-cbc", pbkdf2Sync(passphrase, salt, 2048, 32, "sha1"), iv);
  const data = [cipher.update(pair.privateKey.export({ format: "der", type: "pkcs8" })), cipher.final()];
  const count = der(TAG.integer, Uint8Array.fromHex(rounds.toString(16).padStart(rounds > 0x7fff ? 8 : 4, "0")));
  const derivation = sequence(oid("1.2.840.113549.1.5.12"), sequence(der(TAG.octets, salt), count));
  const scheme = sequence(oid("2.16.840.1.101.3.4.1.42"), der(TAG.octets, iv));
  const algorithm = sequence(oid("1.2.840.113549.1.5.13"), sequence(derivation, scheme));
  return pem("ENCRYPTED PRIVATE KEY", sequence(algorithm, der(TAG.octets, ...data)));
}

/** Key and certificate as PKCS#12, written by node-forge; for RSA signers. */
export function pkcs12({ key, certificate }, passphrase) {
  const parts = [forge.pki.privateKeyFromPem(key), forge.pki.certificateFromPem(certificate)];
  const pfx = forge.pkcs12.toPkcs12Asn1(...parts, passphrase, { algorithm: "3des" });
  return Uint8Array.fromHex(forge.asn1.toDer(pfx).toHex());
}
