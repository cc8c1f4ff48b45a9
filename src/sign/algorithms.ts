import type { SigningAlgorithm } from "../base/signing_algorithms.ts";
import type { Mechanism } from "./cms/mechanism.ts";

/** What can sign, in order of preference for each kind of key. */
export const ALGORITHMS: Record<SigningAlgorithm, Mechanism> = {
  rsa_sha256: { scheme: "rsa", digest: "sha256" },
  rsa_sha3_256: { scheme: "rsa", digest: "sha3-256" },
  rsa_sha3_384: { scheme: "rsa", digest: "sha3-384" },
  rsa_sha3_512: { scheme: "rsa", digest: "sha3-512" },
  ed25519: { scheme: "ed25519", digest: "sha512" },
  ecdsa_sha256: { scheme: "ecdsa", digest: "sha256" },
  ecdsa_sha384: { scheme: "ecdsa", digest: "sha384" },
  rsa_pss_sha256: { scheme: "rsa_pss", digest: "sha256" },
};
