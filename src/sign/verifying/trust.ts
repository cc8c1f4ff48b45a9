import { Failure, failureAt, quote } from "../../base/failure.ts";
import { sameBytes } from "../asn1.ts";
import type { CmsCheck } from "../cms/check_cms.ts";
import { readMechanism } from "../cms/mechanism.ts";
import { verifyValue } from "../cms/signature_value.ts";
import { type Certificate, validityProblem } from "../keys/certificate.ts";
import { readCertificates } from "../keys/key_file.ts";
import { isWeak, readPublicKey } from "../keys/public_key.ts";

export interface Trust {
  status: "trusted" | "untrusted" | "not_checked";
  detail: string;
}

/** Certificates that all name each other as issuer would otherwise cost the square of their number. */
const MAX_LINKS_TRIED = 200;

/** `name` says where they came from, for a complaint. */
export function readRoots(input: string | Uint8Array, name: string): Certificate[] {
  try {
    const roots = readCertificates(input);
    if (roots.length > 0) return roots;
    throw new Failure("it holds no X.509 certificate", "a trust root is the content of a PEM or DER certificate");
  } catch (error) {
    throw failureAt(`cannot read ${name}`, error);
  }
}

/** Judged at `now`: the time that a signature states is only a claim. */
export function judgeTrust(check: CmsCheck, roots: Certificate[], now: Date): Trust {
  if (roots.length === 0) return { status: "not_checked", detail: "no trust roots were given" };
  const { signer } = check;
  if (!signer || check.integrity !== "intact") return untrusted("the signature could not be shown to be intact");
  if (check.digests.includes("sha1")) return untrusted("the signature rests on SHA-1, which can be forged");
  if (isWeak(readPublicKey(signer.publicKeyInfo))) return untrusted("the signer's RSA key has under 2048 bits");
  if (!signer.maySignDocuments) return untrusted("the signer's certificate is not for signing documents");
  return findPath(signer, check.certificates, roots, now);
}

function untrusted(detail: string): Trust {
  return { status: "untrusted", detail };
}

/** RFC 5280, 6.1, breadth first, so that each certificate is reached by its shortest path. */
function findPath(signer: Certificate, embedded: Certificate[], roots: Certificate[], now: Date): Trust {
  const isRoot = (certificate: Certificate): boolean => roots.some(({ raw }) => sameBytes(raw, certificate.raw));
  /** To the number of authorities between it and the signer. */
  const reached = new Map([[signer, -1]]);
  let problem: string | undefined;
  let top = signer;
  let tried = 0;
  for (const [certificate, between] of reached) {
    const fault = validityProblem(certificate, now) ?? restrictionProblem(certificate);
    problem = fault ?? problem;
    if (fault) continue;
    if (isRoot(certificate)) return { status: "trusted", detail: `chains to ${quote(certificate.subject.short)}` };
    top = certificate;
    for (const issuer of [...roots, ...embedded]) {
      if (issuer.subject.key !== certificate.issuer.key || reached.has(issuer) || ++tried > MAX_LINKS_TRIED) continue;
      const broken = linkProblem(certificate, issuer, between + 1, isRoot(issuer));
      if (broken) problem = broken;
      else reached.set(issuer, between + 1);
    }
  }
  return untrusted(problem ?? `the chain ends at ${quote(top.issuer.short)}, which is not among the trust roots`);
}

function restrictionProblem({ subject, unevaluated }: Certificate): string | undefined {
  if (unevaluated.length === 0) return undefined;
  return `the certificate of ${quote(subject.short)} is restricted by extension ${
    unevaluated[0]
  }, which is not evaluated`;
}

function linkProblem(
  certificate: Certificate,
  issuer: Certificate,
  between: number,
  root: boolean,
): string | undefined {
  const [child, parent] = [certificate, issuer].map(({ subject }) => quote(subject.short));
  // Roots older than basic constraints do not say that they are authorities.
  if (!(issuer.isAuthority ?? root) || !issuer.maySignCertificates) return `${parent} may not issue certificates`;
  if (between > (issuer.pathLength ?? Infinity)) return `the chain is longer than ${parent} allows`;
  try {
    const { algorithm, message, value } = certificate.signature;
    const mechanism = readMechanism(algorithm);
    const key = readPublicKey(issuer.publicKeyInfo);
    if (!verifyValue(mechanism, key, message, value)) return `the certificate of ${child} was not signed by ${parent}`;
    if (mechanism.digest === "sha1" || isWeak(key)) return `the certificate of ${child} rests on SHA-1 or a short key`;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return `the certificate of ${child} cannot be checked: ${error.message}`;
  }
}
