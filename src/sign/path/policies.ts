import { quote } from "../../base/failure.ts";
import { type Certificate, certificateOf, isSelfIssued } from "../keys/certificate.ts";

const ANY = "2.5.29.32.0";

/** RFC 5280, 6.1.3 (d) and (e). */
function narrowed(expected: Set<string>, { policies = [] }: Certificate, honoursAny: boolean): Set<string> {
  const named = policies.filter((policy) => policy !== ANY && (expected.has(policy) || expected.has(ANY)));
  return new Set(honoursAny && policies.includes(ANY) ? [...named, ...expected] : named);
}

/** 6.1.4 (b). */
function mapped(valid: Set<string>, { policyMappings = [] }: Certificate, mayMap: boolean): Set<string> {
  const kept = valid.difference(new Set(policyMappings.map(([from]) => from)));
  const applying = policyMappings.filter(([from]) => mayMap && (valid.has(from) || valid.has(ANY)));
  return kept.union(new Set(applying.map(([, to]) => to)));
}

/**
 * RFC 5280, 6.1, for a verifier that accepts any policy. Only the lowest level of the policy tree then bears on the
 * result, so a set stands for it, and mappings cannot make it grow exponentially. `path` runs from the signer to the
 * root, whose constraints hold too (RFC 5937).
 */
export function policyProblem(path: readonly Certificate[]): string | undefined {
  const [signer, root] = [path[0], path.at(-1)];
  let policies = new Set([ANY]);
  /** How many more certificates may come before each rule takes hold. */
  let [untilRequired, untilNoMapping, untilNoAny] = [Infinity, Infinity, Infinity];
  let requirer = signer;
  for (const certificate of path.toReversed()) {
    const isRollover = certificate !== signer && isSelfIssued(certificate);
    if (certificate !== root) {
      policies = narrowed(policies, certificate, untilNoAny > 0 || isRollover);
      if (certificate !== signer) {
        if (certificate.policyMappings?.flat().includes(ANY)) return `${certificateOf(certificate)} maps anyPolicy`;
        policies = mapped(policies, certificate, untilNoMapping > 0);
      }
      if (!isRollover) {
        [untilRequired, untilNoMapping, untilNoAny] = [untilRequired - 1, untilNoMapping - 1, untilNoAny - 1];
      }
    }
    const { requireExplicitPolicy = Infinity, inhibitPolicyMapping = Infinity, inhibitAnyPolicy = Infinity } =
      certificate;
    if (requireExplicitPolicy < untilRequired) [untilRequired, requirer] = [requireExplicitPolicy, certificate];
    untilNoMapping = Math.min(untilNoMapping, inhibitPolicyMapping);
    untilNoAny = Math.min(untilNoAny, inhibitAnyPolicy);
  }
  if (untilRequired > 0 || policies.size > 0) return undefined;
  return `${quote(requirer.subject.short)} requires a certificate policy, and none holds along the whole chain`;
}
