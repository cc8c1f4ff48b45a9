import { Buffer } from "node:buffer";
import { createPrivateKey, type KeyObject } from "node:crypto";
import { Failure } from "../../base/failure.ts";
import { Asn1, Malformed, TAG } from "../asn1.ts";
import { OID } from "../oids.ts";
import { Unsupported } from "../unsupported.ts";
import { type Certificate, certificatesIn, readCertificate } from "./certificate.ts";
import { Unlocker } from "./passphrase.ts";
import { readPem } from "./pem.ts";
import { SUPPORTED_KEYS } from "./public_key.ts";

export interface KeyFile {
  keys: KeyObject[];
  certificates: Certificate[];
}

type Format = "certificate" | "pkcs7" | "pkcs12" | "pkcs8" | "encrypted" | "pkcs1" | "sec1";

const BAG = "1.2.840.113549.1.12.10.1";
const [KEY_BAG, SHROUDED_KEY_BAG, CERTIFICATE_BAG] = [`${BAG}.1`, `${BAG}.2`, `${BAG}.3`];

/** Each format is known by the tags that it starts with, so a missing or wrong label does no harm. */
function formatOf(element: Asn1): Format | undefined {
  const [first, second, third] = element.items.map((item) => item.tag);
  if (first === TAG.oid) return "pkcs7";
  if (first === TAG.sequence) {
    return second === TAG.octets ? "encrypted" : third === TAG.bits ? "certificate" : undefined;
  }
  if (first !== TAG.integer) return undefined;
  if (second === TAG.sequence) {
    return element.at(0).number === 3 ? "pkcs12" : third === TAG.octets ? "pkcs8" : undefined;
  }
  return second === TAG.octets ? "sec1" : element.items.length >= 9 ? "pkcs1" : undefined;
}

function certificatesOf(element: Asn1): Certificate[] {
  const format = formatOf(element);
  if (format === "pkcs7") return certificatesIn(element.at(1).at(0));
  return format === "certificate" ? [readCertificate(element)] : [];
}

/** The certificates of a PEM, DER or PKCS#7 file; keys beside them are passed over. */
export function readCertificates(input: string | Uint8Array): Certificate[] {
  return readPem(input)
    .filter(({ label }) => /^$|CERTIFICATE$|PKCS7|CMS/.test(label))
    .flatMap(({ der }) => certificatesOf(Asn1.parse(der)));
}

/** Whether the file holds a private key, open or encrypted. */
export function holdsKey(input: string | Uint8Array): boolean {
  return readPem(input).some(({ label, der }) =>
    label ? /PRIVATE KEY|PKCS12/.test(label) : /^(pkcs(1|8|12)|sec1|encrypted)$/.test(formatOf(Asn1.parse(der)) ?? "")
  );
}

/** Everything in a file of keys: PKCS#8 plain or encrypted, PKCS#1, SEC1 or PKCS#12, and certificates beside them. */
export async function readKeyFile(input: string | Uint8Array, passphrase?: string): Promise<KeyFile> {
  const file: KeyFile = { keys: [], certificates: [] };
  const unlocker = new Unlocker(passphrase);
  for (const { label, der, encryption } of readPem(input)) {
    if (/OPENSSH|PGP/.test(label)) {
      throw new Failure("it is an SSH or PGP key", "use the key that the X.509 certificate was issued for");
    }
    if (/PARAMETERS|PUBLIC KEY|REQUEST|CRL/.test(label)) continue;
    const element = encryption ? await unlocker.openPem(encryption, der) : Asn1.parse(der);
    const format = formatOf(element);
    if (format === "pkcs12") await readPkcs12(element, unlocker, file);
    else if (format === "encrypted") file.keys.push(await decryptKey(element, unlocker));
    else if (format === "pkcs8" || format === "pkcs1" || format === "sec1") file.keys.push(importKey(element, format));
    else file.certificates.push(...certificatesOf(element));
  }
  return file;
}

function importKey(element: Asn1, type: "pkcs8" | "pkcs1" | "sec1"): KeyObject {
  // Deno signs with an RSA-PSS key only when it is stripped to the plain RSA key inside.
  if (type === "pkcs8" && element.at(1).at(0).oid === OID.rsaPss) {
    return importKey(Asn1.parse(element.at(2).bytes), "pkcs1");
  }
  try {
    return createPrivateKey({ key: Buffer.from(element.raw), format: "der", type });
  } catch {
    throw new Failure("it is damaged, or of a kind that is not supported", SUPPORTED_KEYS);
  }
}

async function decryptKey(element: Asn1, unlocker: Unlocker): Promise<KeyObject> {
  return importKey(await unlocker.open(element.at(0), element.at(1).bytes), "pkcs8");
}

/** RFC 7292. The MAC is not checked: a wrong passphrase fails to decrypt, and the key must match its certificate. */
async function readPkcs12(pfx: Asn1, unlocker: Unlocker, file: KeyFile): Promise<void> {
  if (pfx.at(1).at(0).oid !== OID.data) throw new Malformed();
  for (const part of Asn1.parse(pfx.at(1).at(1).at(0).bytes).items) {
    const [type, content] = [part.at(0).oid, part.at(1).at(0)];
    if (type !== OID.data && type !== OID.encryptedData) throw new Unsupported("PKCS#12 that is encrypted to a key");
    const bags = type === OID.data
      ? Asn1.parse(content.bytes)
      : await unlocker.open(content.at(1).at(1), content.at(1).at(2).bytes);
    for (const bag of bags.items) {
      const [kind, value] = [bag.at(0).oid, bag.at(1).at(0)];
      if (kind === KEY_BAG) file.keys.push(importKey(value, "pkcs8"));
      if (kind === SHROUDED_KEY_BAG) file.keys.push(await decryptKey(value, unlocker));
      if (kind === CERTIFICATE_BAG) file.certificates.push(readCertificate(Asn1.parse(value.at(1).at(0).bytes)));
    }
  }
}
