/** Kept apart from the engine, so that listing them loads no cryptography. */
export const SIGNING_ALGORITHMS = [
  "rsa_sha256",
  "rsa_sha3_256",
  "rsa_sha3_384",
  "rsa_sha3_512",
  "ed25519",
  "ecdsa_sha256",
  "ecdsa_sha384",
  "rsa_pss_sha256",
] as const;

export type SigningAlgorithm = typeof SIGNING_ALGORITHMS[number];
