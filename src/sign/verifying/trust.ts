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

export interface Trust {
  status: "trusted" | "untrusted" | "not_checked";
  detail: string;
}

/** What trust is judged by. */
export interface Grounds {
  roots: Certificate[];
  /** Certificates from elsewhere in the file, which may complete a chain. */
  others: Certificate[];
  /** The time that a signature states is only a claim. */
  now: Date;
}

/** How far an authority's clock may be ahead of this machine's. */
const CLOCK_SKEW_MS = 5 * 60_000;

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

/** `stamped` is when a trusted timestamp shows the signature to have existed. */
export function judgeTrust(check: CmsCheck, { roots, others, now }: Grounds, stamped?: Date): Trust {
  if (roots.length === 0) return { status: "not_checked", detail: "no trust roots were given" };
  const { signer, timestamp } = check;
  if (!signer || check.integrity !== "intact") return untrusted("the signature could not be shown to be intact");
  if (check.digests.includes("sha1")) return untrusted("the signature rests on SHA-1, which can be forged");
  if (isWeak(readPublicKey(signer.publicKeyInfo))) return untrusted("the signer's RSA key has under 2048 bits");
  const use = timestamp ? "timestamps" : "documents";
  const objection = (path: Certificate[]): string | undefined => pathProblem(path, now) ?? purposeProblem(path, use);
  const unfit = purposeProblem([signer], use);
  const found = unfit ? { problem: unfit } : findPath(signer, [...check.certificates, ...others], roots, objection);
  if ("problem" in found) return untrusted(found.problem);
  if (check.signerUnnamed) {
    return untrusted("its signed attributes do not name the signer's certificate, so another could be in its place");
  }
  const problem = timestamp ? timestampProblem(timestamp, signer, now) : stamped && datingProblem(signer, stamped);
  return problem ? untrusted(problem) : { status: "trusted", detail: `chains to ${quote(found.root.subject.short)}` };
}

function untrusted(detail: string): Trust {
  return { status: "untrusted", detail };
}
