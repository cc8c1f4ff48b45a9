import { quote } from "../../base/failure.ts";
import { type Certificate, certificateOf, isSelfIssued, validityProblem } from "../keys/certificate.ts";
import { KEY_USAGE } from "../keys/extensions.ts";
import { nameProblem } from "./name_constraints.ts";
import { policyProblem } from "./policies.ts";

function mayIssue(certificate: Certificate, isRoot: boolean): boolean {
  const { isAuthority, keyUsage, version } = certificate;
  if (keyUsage !== undefined && (keyUsage & KEY_USAGE.keyCertSign) === 0) return false;
  // Roots older than basic constraints do not say that they are authorities.
  return isAuthority ?? (isRoot && (keyUsage !== undefined || version < 3 && isSelfIssued(certificate)));
}

/**
 * RFC 5280, 6.1, but for revocation and the signatures, which finding the path has checked. `path` runs from the signer
 * to the root.
 */
export function pathProblem(path: readonly Certificate[], now: Date): string | undefined {
  let authoritiesBelow = 0;
  for (const [index, certificate] of path.entries()) {
    if (certificate.defect) return `${certificateOf(certificate)} ${certificate.defect}`;
    const invalid = validityProblem(certificate, now);
    if (invalid) return invalid;
    if (index === 0) continue;
    const name = quote(certificate.subject.short);
    if (!mayIssue(certificate, index === path.length - 1)) return `${name} may not issue certificates`;
    if (authoritiesBelow > (certificate.pathLength ?? Infinity)) return `the chain is longer than ${name} allows`;
    if (!isSelfIssued(certificate)) authoritiesBelow++;
  }
  return nameProblem(path) ?? policyProblem(path);
}
