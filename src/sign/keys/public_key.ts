import { Buffer } from "node:buffer";
import { createPublicKey, type KeyObject } from "node:crypto";
import { messageOf } from "../../base/failure.ts";
import { Asn1 } from "../asn1.ts";
import type { Scheme } from "../cms/mechanism.ts";
import { OID } from "../oids.ts";
import { Unsupported } from "../unsupported.ts";

export interface PublicKey {
  /** An `rsa` key also serves RSA-PSS; an `rsa_pss` key serves nothing else. */
  kind: Scheme;
  bits: number;
  object: KeyObject;
}

const KINDS = new Map<string, Scheme>([
  [OID.rsa, "rsa"],
  [OID.rsaPss, "rsa_pss"],
  [OID.ec, "ecdsa"],
  [OID.ed25519, "ed25519"],
]);
const CURVE_BITS = new Map([["1.2.840.10045.3.1.7", 256], ["1.3.132.0.34", 384], ["1.3.132.0.35", 521]]);
export const SUPPORTED_KEYS = "use an RSA key of up to 4096 bits, a P-256, P-384 or P-521 key, or an Ed25519 key";

/** Reads a SubjectPublicKeyInfo (RFC 5280, 4.1.2.7). */
export function readPublicKey(info: Asn1): PublicKey {
  const algorithm = info.at(0);
  const kind = KINDS.get(algorithm.at(0).oid);
  if (!kind) throw new Unsupported(`the key type ${algorithm.at(0).oid}`, SUPPORTED_KEYS);
  const rsa = kind === "rsa" || kind === "rsa_pss";
  const bits = rsa ? modulusBits(info) : kind === "ecdsa" ? CURVE_BITS.get(algorithm.at(1).oid) : 256;
  if (bits === undefined) throw new Unsupported(`the curve ${algorithm.at(1).oid}`, SUPPORTED_KEYS);
  if (bits > 4096) throw new Unsupported(`an RSA key of ${bits} bits`, SUPPORTED_KEYS);
  try {
    // Deno takes an RSA-PSS key only when it is stripped to the plain RSA key inside.
    const key = Buffer.from(rsa ? info.at(1).bits : info.raw);
    return { kind, bits, object: createPublicKey({ key, format: "der", type: rsa ? "pkcs1" : "spki" }) };
  } catch (error) {
    throw new Unsupported(`the certificate's key (${messageOf(error)})`, SUPPORTED_KEYS);
  }
}

function modulusBits(info: Asn1): number {
  const modulus = Asn1.parse(info.at(1).bits).at(0).bytes;
  return (modulus.length - 1) * 8 + 32 - Math.clz32(modulus[0]);
}

export function isWeak({ kind, bits }: PublicKey): boolean {
  return (kind === "rsa" || kind === "rsa_pss") && bits < 2048;
}
