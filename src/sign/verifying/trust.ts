import { Failure, failureAt, quote } from "../../base/failure.ts";
import type { CmsCheck } from "../cms/check_cms.ts";
import type { TimestampInfo } from "../cms/timestamp_info.ts";
import { isoSeconds } from "../dates.ts";
import { type Certificate, certificateOf, validityProblem } from "../keys/certificate.ts";
import { readCertificates } from "../keys/key_file.ts";
import { FORM } from "../keys/name.ts";
import { isWeak, readPublicKey } from "../keys/public_key.ts";
import { purposeProblem } from "../keys/purposes.ts";
import { findPath } from "../path/find_path.ts";
import { pathProblem } from "../path/path_problem.ts";
import { type Evidence, joined } from "../revocation/evidence.ts";
import { CLOCK_SKEW_MS, judgeRevocation, type Revocation } from "../revocation/status.ts";

export interface Trust {
  status: "trusted" | "untrusted" | "not_checked";
  detail: string;
  revocation: Pick<Revocation, "status" | "detail">;
}

/** What trust is judged by. */
export interface Grounds {
  roots: Certificate[];
  /** From elsewhere in the file, or from the user. */
  evidence: Evidence;
  /** The time that a signature states is only a claim. */
  now: Date;
}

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

/** RFC 3161, appendix B. */
function datingProblem(signer: Certificate, time: Date): string | undefined {
  return validityProblem(signer, time) &&
    `${certificateOf(signer)} was not valid at the time of the timestamp, ${isoSeconds(time)}`;
}

function timestampProblem({ time, authority }: TimestampInfo, signer: Certificate, now: Date): string | undefined {
  if (time.getTime() > now.getTime() + CLOCK_SKEW_MS) return `its time, ${isoSeconds(time)}, is in the future`;
  // RFC 3161, 2.4.2
  const names = [{ form: FORM.directory, value: signer.subject.key }, ...signer.alternativeNames ?? []];
  if (authority && !names.some(({ form, value }) => form === authority.form && value === authority.value)) {
    return `it names another authority than ${quote(signer.subject.short)}, who signed it`;
  }
  return datingProblem(signer, time);
}

/** What is wrong with an intact signature or timestamp, whoever its signer may be. */
function ownProblem({ signer, timestamp, digests }: CmsCheck, now: Date, proven: Date | undefined): string | undefined {
  if (digests.includes("sha1")) return "the signature rests on SHA-1, which can be forged";
  if (isWeak(readPublicKey(signer!.publicKeyInfo))) return "the signer's RSA key has under 2048 bits";
  return purposeProblem([signer!], timestamp ? "timestamps" : "documents") ??
    (timestamp ? timestampProblem(timestamp, signer!, now) : proven && datingProblem(signer!, proven));
}

const UNNAMED = "its signed attributes do not name the signer's certificate, so another could be in its place";

/** Why an intact token should not be put in a file. Without roots, that is all but who vouches for it. */
export function timestampFault(check: CmsCheck, grounds: Grounds): string | undefined {
  const { status, detail } = judgeTrust(check, grounds);
  if (status !== "not_checked") return status === "untrusted" ? detail : undefined;
  return ownProblem(check, grounds.now, undefined) ??
    (check.signerUnnamed ? UNNAMED : validityProblem(check.signer!, grounds.now));
}

/** `proven` is when a trusted timestamp shows it to have existed. It is judged as of then, or else as of now. */
export function judgeTrust(check: CmsCheck, { roots, evidence: outer, now }: Grounds, proven?: Date): Trust {
  if (roots.length === 0) return withoutChain("not_checked", "no trust roots were given");
  const { signer, timestamp } = check;
  if (!signer || check.integrity !== "intact") {
    return withoutChain("untrusted", "the signature could not be shown to be intact");
  }
  const own = ownProblem(check, now, proven);
  if (own) return withoutChain("untrusted", own);

  const evidence = joined(check, outer);
  const times = { now, proven: proven ?? now, stated: timestamp?.time };
  let revocation: Revocation | undefined;
  const found = findPath(signer, evidence.certificates, roots, (path) => {
    const problem = pathProblem(path, times.proven) ?? purposeProblem(path, timestamp ? "timestamps" : "documents");
    if (problem) return problem;
    revocation = judgeRevocation(path, evidence, times);
    return revocation.status === "revoked" ? revocation.detail : undefined;
  });
  if ("problem" in found) return { ...withoutChain("untrusted", found.problem), ...revocation && { revocation } };
  if (check.signerUnnamed) return withoutChain("untrusted", UNNAMED);
  const expired = proven && pathProblem(found.path, now) ? `, as of ${isoSeconds(proven)}` : "";
  return {
    status: "trusted",
    detail: `chains to ${quote(found.path.at(-1)!.subject.short)}${expired}`,
    revocation: revocation!,
  };
}

function withoutChain(status: Trust["status"], detail: string): Trust {
  return { status, detail, revocation: { status: "not_checked", detail: "there is no trusted chain to check" } };
}
