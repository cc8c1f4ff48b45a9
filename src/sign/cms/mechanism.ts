import { type Asn1, der, oid, sequence, smallInteger, TAG, tagged } from "../asn1.ts";
import { OID } from "../oids.ts";
import { Unsupported } from "../unsupported.ts";
import { digest, DIGEST_OIDS, digestByOid, type DigestName } from "./digests.ts";

export type Scheme = "rsa" | "rsa_pss" | "ecdsa" | "ed25519";

/** How a signature value is made. */
export interface Mechanism {
  scheme: Scheme;
  digest: DigestName;
  /** RSA-PSS only; when signing, the digest's length. */
  saltLength?: number;
}

const NIST = "2.16.840.1.101.3.4.3";
const COMBINED: [oid: string, scheme: Scheme, digest: DigestName][] = [
  ["1.2.840.113549.1.1.5", "rsa", "sha1"],
  ["1.2.840.113549.1.1.14", "rsa", "sha224"],
  ["1.2.840.113549.1.1.11", "rsa", "sha256"],
  ["1.2.840.113549.1.1.12", "rsa", "sha384"],
  ["1.2.840.113549.1.1.13", "rsa", "sha512"],
  [`${NIST}.13`, "rsa", "sha3-224"],
  [`${NIST}.14`, "rsa", "sha3-256"],
  [`${NIST}.15`, "rsa", "sha3-384"],
  [`${NIST}.16`, "rsa", "sha3-512"],
  ["1.2.840.10045.4.1", "ecdsa", "sha1"],
  ["1.2.840.10045.4.3.1", "ecdsa", "sha224"],
  ["1.2.840.10045.4.3.2", "ecdsa", "sha256"],
  ["1.2.840.10045.4.3.3", "ecdsa", "sha384"],
  ["1.2.840.10045.4.3.4", "ecdsa", "sha512"],
  [`${NIST}.9`, "ecdsa", "sha3-224"],
  [`${NIST}.10`, "ecdsa", "sha3-256"],
  [`${NIST}.11`, "ecdsa", "sha3-384"],
  [`${NIST}.12`, "ecdsa", "sha3-512"],
  // RFC 8419 fixes the digest for Ed25519 at SHA-512.
  [OID.ed25519, "ed25519", "sha512"],
];

/** Such as `rsa_sha3_256`. */
export function mechanismName({ scheme, digest }: Mechanism): string {
  return scheme === "ed25519" ? scheme : `${scheme}_${digest.replace("-", "_")}`;
}

export function mechanismOid({ scheme, digest }: Mechanism): string {
  return scheme === "rsa_pss" ? OID.rsaPss : COMBINED.find((row) => row[1] === scheme && row[2] === digest)![0];
}

export function saltLengthOf(mechanism: Mechanism): number {
  return mechanism.saltLength ?? digest(mechanism.digest, []).length;
}

export function writeMechanism(mechanism: Mechanism): Uint8Array {
  const id = oid(mechanismOid(mechanism));
  if (mechanism.scheme === "rsa") return sequence(id, der(TAG.null));
  if (mechanism.scheme !== "rsa_pss") return sequence(id);
  // RFC 4055, 3.1
  const hash = sequence(oid(DIGEST_OIDS[mechanism.digest]), der(TAG.null));
  const mask = sequence(oid(OID.mgf1), hash);
  const salt = smallInteger(saltLengthOf(mechanism));
  return sequence(id, sequence(der(tagged(0), hash), der(tagged(1), mask), der(tagged(2), salt)));
}

/** Reads an AlgorithmIdentifier. CMS may name only the kind of key there, and give the digest beside it. */
export function readMechanism(identifier: Asn1, digestBeside?: DigestName): Mechanism {
  const id = identifier.at(0).oid;
  const row = COMBINED.find(([known]) => known === id);
  if (row) return { scheme: row[1], digest: row[2] };
  if (id === OID.rsaPss) return readPss(identifier.at(1));
  if (digestBeside && id === OID.rsa) return { scheme: "rsa", digest: digestBeside };
  if (digestBeside && id === OID.ec) return { scheme: "ecdsa", digest: digestBeside };
  throw new Unsupported(`the signature algorithm ${id}`);
}

function readPss(parameters: Asn1): Mechanism {
  const [hash, mask, salt] = [0, 1, 2].map((number) => parameters.find(tagged(number))?.at(0));
  const digest = hash ? digestByOid(hash.at(0).oid) : "sha1";
  const maskDigest = mask ? digestByOid(mask.at(1).at(0).oid) : "sha1";
  if (maskDigest !== digest || mask && mask.at(0).oid !== OID.mgf1) {
    throw new Unsupported("RSA-PSS with a mask other than MGF1 of the same digest");
  }
  return { scheme: "rsa_pss", digest, saltLength: salt?.number ?? 20 };
}
