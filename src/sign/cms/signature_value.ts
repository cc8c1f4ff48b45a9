import { Buffer } from "node:buffer";
import { constants, type KeyObject, sign, verify } from "node:crypto";
import * as ed25519 from "@noble/ed25519";
import { messageOf } from "../../base/failure.ts";
import type { PublicKey } from "../keys/public_key.ts";
import { Unsupported } from "../unsupported.ts";
import { digest } from "./digests.ts";
import { type Mechanism, mechanismName, saltLengthOf } from "./mechanism.ts";

ed25519.hashes.sha512 = (message) => new Uint8Array(digest("sha512", [message]));

export function suits({ scheme }: Mechanism, key: PublicKey): boolean {
  return key.kind === scheme || key.kind === "rsa" && scheme === "rsa_pss";
}

export function signValue(mechanism: Mechanism, key: KeyObject, message: Uint8Array): Uint8Array {
  if (mechanism.scheme === "ed25519") return ed25519.sign(message, jwkPart(key, "d"));
  try {
    return sign(mechanism.digest, message, withPadding(mechanism, key));
  } catch (error) {
    throw new Unsupported(`${mechanismName(mechanism)} with this key (${messageOf(error)})`);
  }
}

export function verifyValue(mechanism: Mechanism, key: PublicKey, message: Uint8Array, value: Uint8Array): boolean {
  if (!suits(mechanism, key)) return false;
  requireRunnable(mechanism, key);
  if (mechanism.scheme === "ed25519") {
    return value.length === 64 && ed25519.verify(value, message, jwkPart(key.object, "x"), { zip215: false });
  }
  try {
    return verify(mechanism.digest, message, withPadding(mechanism, key.object), value);
  } catch (error) {
    throw new Unsupported(`${mechanismName(mechanism)} with this key (${messageOf(error)})`);
  }
}

/** Deno cannot do ECDSA with a digest under half the curve's size, and would call a good signature false. */
export function requireRunnable(mechanism: Mechanism, key: PublicKey): void {
  if (mechanism.scheme === "ecdsa" && digest(mechanism.digest, []).length * 16 < key.bits) {
    throw new Unsupported(`${mechanismName(mechanism)} with a key of ${key.bits} bits`, "use ecdsa_sha384");
  }
}

function withPadding(mechanism: Mechanism, key: KeyObject): { key: KeyObject; padding?: number; saltLength?: number } {
  if (mechanism.scheme !== "rsa_pss") return { key };
  return { key, padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: saltLengthOf(mechanism) };
}

function jwkPart(key: KeyObject, part: "d" | "x"): Uint8Array {
  return Buffer.from(key.export({ format: "jwk" })[part]!, "base64url");
}
