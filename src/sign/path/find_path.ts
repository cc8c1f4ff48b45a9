import { latin1Text, sameBytes } from "../../base/bytes.ts";
import { Failure, quote } from "../../base/failure.ts";
import { readMechanism } from "../cms/mechanism.ts";
import { verifyValue } from "../cms/signature_value.ts";
import { type Certificate, certificateOf } from "../keys/certificate.ts";
import { isWeak, readPublicKey } from "../keys/public_key.ts";

/** Certificates that all name each other as issuer make more paths than can be tried. */
const MAX_LINKS_TRIED = 200;

/** Why a certificate, a revocation list or a reply is not from `issuer`, if it is not. A root may rest on `any` strength. */
export function signatureProblem(
  { algorithm, message, value }: Certificate["signature"],
  issuer: Certificate,
  strength: "sound" | "any" = "sound",
): string | undefined {
  try {
    const mechanism = readMechanism(algorithm);
    const key = readPublicKey(issuer.publicKeyInfo);
    if (!verifyValue(mechanism, key, message, value)) return `was not signed by ${quote(issuer.subject.short)}`;
    if (strength === "sound" && (mechanism.digest === "sha1" || isWeak(key))) return "rests on SHA-1 or a short key";
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return `cannot be checked: ${error.message}`;
  }
}

function isSameHolder(a: Certificate, b: Certificate): boolean {
  return a.subject.key === b.subject.key && sameBytes(a.publicKeyInfo.raw, b.publicKeyInfo.raw);
}

/**
 * The shortest path from `signer` to a root to which `objection` has none, or else the nearest miss. Whole paths are
 * judged, since an authority that is certified twice may be constrained on one path and free on the other.
 */
export function findPath(
  signer: Certificate,
  others: readonly Certificate[],
  roots: readonly Certificate[],
  objection: (path: Certificate[]) => string | undefined,
): { path: Certificate[] } | { problem: string } {
  const distinct = new Map([...others, ...roots].map((certificate) => [latin1Text(certificate.raw), certificate]));
  const anchors = new Set(roots.map(({ raw }) => distinct.get(latin1Text(raw))));
  const bySubject = Map.groupBy(distinct.values(), ({ subject }) => subject.key);
  const paths = [[distinct.get(latin1Text(signer.raw)) ?? signer]];
  let refusal: string | undefined, deadEnd = "", tried = 0;
  for (const path of paths) {
    const top = path.at(-1)!;
    if (anchors.has(top)) {
      const problem = objection(path);
      if (!problem) return { path };
      refusal ??= problem;
      continue;
    }
    deadEnd = `the chain ends at ${quote(top.issuer.short)}, which is not among the trust roots`;
    for (const issuer of bySubject.get(top.issuer.key) ?? []) {
      // RFC 4158, 5.2: a name and key that come twice make a loop.
      if (!anchors.has(issuer) && path.some((below) => isSameHolder(below, issuer))) continue;
      if (++tried > MAX_LINKS_TRIED) {
        return { problem: refusal ?? `no chain to a trust root was found in ${MAX_LINKS_TRIED} tries` };
      }
      const broken = signatureProblem(top.signature, issuer);
      if (broken) deadEnd = `${certificateOf(top)} ${broken}`;
      else paths.push([...path, issuer]);
    }
  }
  return { problem: refusal ?? deadEnd };
}
