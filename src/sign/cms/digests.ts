import { createHash } from "node:crypto";
import { sha3_224, sha3_256, sha3_384, sha3_512 } from "@noble/hashes/sha3.js";
import { Unsupported } from "../unsupported.ts";

/** By their names in node:crypto. */
export const DIGEST_OIDS = {
  "sha1": "1.3.14.3.2.26",
  "sha224": "2.16.840.1.101.3.4.2.4",
  "sha256": "2.16.840.1.101.3.4.2.1",
  "sha384": "2.16.840.1.101.3.4.2.2",
  "sha512": "2.16.840.1.101.3.4.2.3",
  "sha3-224": "2.16.840.1.101.3.4.2.7",
  "sha3-256": "2.16.840.1.101.3.4.2.8",
  "sha3-384": "2.16.840.1.101.3.4.2.9",
  "sha3-512": "2.16.840.1.101.3.4.2.10",
} as const;

export type DigestName = keyof typeof DIGEST_OIDS;

const SHA3 = new Map([["sha3-224", sha3_224], ["sha3-256", sha3_256], ["sha3-384", sha3_384], ["sha3-512", sha3_512]]);

export function digest(name: DigestName, parts: Uint8Array[]): Uint8Array {
  const hash = SHA3.get(name)?.create() ?? createHash(name);
  for (const part of parts) hash.update(part);
  return hash.digest();
}

export function digestByOid(oid: string): DigestName {
  const name = (Object.keys(DIGEST_OIDS) as DigestName[]).find((known) => DIGEST_OIDS[known] === oid);
  if (!name) throw new Unsupported(`the digest ${oid}`);
  return name;
}
