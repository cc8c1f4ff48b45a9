import { Failure, quote } from "../base/failure.ts";
import type { Mechanism } from "./cms/mechanism.ts";

/** What can sign, in order of preference for each kind of key. */
export const ALGORITHMS = {
  rsa_sha256: { scheme: "rsa", digest: "sha256" },
  rsa_sha3_256: { scheme: "rsa", digest: "sha3-256" },
  rsa_sha3_384: { scheme: "rsa", digest: "sha3-384" },
  rsa_sha3_512: { scheme: "rsa", digest: "sha3-512" },
  ed25519: { scheme: "ed25519", digest: "sha512" },
  ecdsa_sha256: { scheme: "ecdsa", digest: "sha256" },
  ecdsa_sha384: { scheme: "ecdsa", digest: "sha384" },
  rsa_pss_sha256: { scheme: "rsa_pss", digest: "sha256" },
} as const satisfies Record<string, Mechanism>;

export function algorithmByName(typed: string): Mechanism {
  const wanted = typed.trim().toLowerCase().replaceAll("-", "_");
  const found = Object.entries(ALGORITHMS).find(([name]) => name === wanted);
  if (!found) {
    throw new Failure(`unknown algorithm ${quote(typed)}`, `use one of ${Object.keys(ALGORITHMS).join(", ")}`);
  }
  return found[1];
}
