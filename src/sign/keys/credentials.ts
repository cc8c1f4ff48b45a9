import { createPublicKey, type KeyObject } from "node:crypto";
import { toHex } from "../../base/bytes.ts";
import { Failure, failureAt, PasswordFailure, quote } from "../../base/failure.ts";
import { MissingCertificate } from "../../base/missing_certificate.ts";
import type { SigningAlgorithm } from "../../base/signing_algorithms.ts";
import { ALGORITHMS } from "../algorithms.ts";
import { type Mechanism, mechanismName } from "../cms/mechanism.ts";
import { requireRunnable, suits } from "../cms/signature_value.ts";
import { Unsupported } from "../unsupported.ts";
import { type Certificate, validityProblem } from "./certificate.ts";
import { holdsKey, type KeyFile, readCertificates, readKeyFile } from "./key_file.ts";
import { isWeak, type PublicKey, readPublicKey } from "./public_key.ts";
import { purposeProblem } from "./purposes.ts";

export interface CredentialSources {
  /** May be left out if the key's file holds the certificate too. */
  certificate?: string | Uint8Array;
  key: string | Uint8Array;
  passphrase?: string;
  algorithm?: SigningAlgorithm;
}

/** A key, its certificate and an algorithm, known to fit together. */
export interface Credentials {
  key: KeyObject;
  publicKey: PublicKey;
  certificate: Certificate;
  /** Every certificate to embed, the signer's among them. */
  chain: Certificate[];
  mechanism: Mechanism;
  warnings: string[];
}

const KEY_NAMES = { rsa: "RSA", rsa_pss: "RSA-PSS", ecdsa: "ECDSA", ed25519: "Ed25519" };
const MAX_CHAIN = 100;

export async function loadCredentials(sources: CredentialSources, now: Date): Promise<Credentials> {
  const { keys, certificates } = await readKeys(sources);
  const all = [...await readGivenCertificates(sources), ...certificates];
  const chain = [...new Map(all.map((certificate) => [toHex(certificate.raw), certificate])).values()];
  if (chain.length === 0) throw new MissingCertificate();
  if (chain.length > MAX_CHAIN) throw new Failure(`the chain has more than the limit of ${MAX_CHAIN} certificates`);
  const pair = matchKey(keys, chain, now);
  const problem = validityProblem(pair.certificate, now);
  if (problem) throw new Failure(problem, "sign with a certificate that is valid now");
  const mechanism = chooseMechanism(sources.algorithm && ALGORITHMS[sources.algorithm], pair.publicKey);
  return { ...pair, chain, mechanism, warnings: weaknesses(pair.certificate, pair.publicKey) };
}

async function readKeys({ key, passphrase }: CredentialSources): Promise<KeyFile> {
  const file = await readKeyFile(key, passphrase).catch((error) => {
    throw unreadable("private key", error);
  });
  if (file.keys.length > MAX_CHAIN) throw new Failure(`the key file has more than the limit of ${MAX_CHAIN} keys`);
  if (file.keys.length > 0) return file;
  if (file.certificates.length > 0) {
    throw new Failure("the private key is a certificate", "check that the key and the certificate are not swapped");
  }
  throw new Failure(
    "no private key was found in what was given as the key",
    "give the content of a PEM key (PKCS#8, PKCS#1 or SEC1) or a PKCS#12 file; a sealed key needs its envelope",
  );
}

async function readGivenCertificates({ certificate, passphrase }: CredentialSources): Promise<Certificate[]> {
  if (certificate === undefined) return [];
  try {
    let found = readCertificates(certificate);
    if (found.length === 0 && holdsKey(certificate)) found = (await readKeyFile(certificate, passphrase)).certificates;
    if (found.length > 0) return found;
    throw new Failure("it holds no X.509 certificate", "give the content of a PEM file with BEGIN CERTIFICATE");
  } catch (error) {
    throw unreadable("certificate", error);
  }
}

function unreadable(what: string, error: unknown): Failure {
  return error instanceof PasswordFailure ? error : failureAt(`cannot read the ${what}`, error);
}

/** The chain may be in any order, and may hold an old certificate for the same key. */
function matchKey(
  keys: KeyObject[],
  chain: Certificate[],
  now: Date,
): Pick<Credentials, "key" | "publicKey" | "certificate"> {
  let unsupported: Unsupported | undefined;
  const pairs = chain.flatMap((certificate) => {
    try {
      const publicKey = readPublicKey(certificate.publicKeyInfo);
      const key = keys.find((candidate) => createPublicKey(candidate).equals(publicKey.object));
      return key ? { key, publicKey, certificate } : [];
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      unsupported ??= error;
      return [];
    }
  });
  const valid = pairs.filter(({ certificate }) => !validityProblem(certificate, now));
  const pair = valid.find(({ certificate }) => !purposeProblem([certificate], "documents")) ?? valid[0] ?? pairs[0];
  if (pair) return pair;
  throw unsupported ?? new Failure(
    `the private key does not match the certificate of ${quote(chain[0].subject.short)}`,
    "give the key that this certificate was issued for",
  );
}

function chooseMechanism(asked: Mechanism | undefined, key: PublicKey): Mechanism {
  const fitting = Object.values(ALGORITHMS).filter((mechanism) => suits(mechanism, key));
  if (!asked) return key.kind === "ecdsa" && key.bits > 256 ? ALGORITHMS.ecdsa_sha384 : fitting[0];
  if (!suits(asked, key)) {
    throw new Failure(
      `the key is ${KEY_NAMES[key.kind]}, but the algorithm is ${mechanismName(asked)}`,
      `leave the algorithm out, or use ${fitting.map(mechanismName).join(" or ")}`,
    );
  }
  requireRunnable(asked, key);
  return asked;
}

function weaknesses(certificate: Certificate, key: PublicKey): string[] {
  const warnings: string[] = [];
  const unfit = purposeProblem([certificate], "documents");
  if (unfit) warnings.push(`${unfit}; validators will not trust it`);
  if (isWeak(key)) warnings.push(`an RSA key of ${key.bits} bits is too short; validators will not trust it`);
  return warnings;
}
