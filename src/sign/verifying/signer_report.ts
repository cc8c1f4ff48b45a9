import { toHex } from "../../base/bytes.ts";
import type { CmsCheck, Integrity } from "../cms/check_cms.ts";
import { digest } from "../cms/digests.ts";
import { mechanismName } from "../cms/mechanism.ts";
import { isoSeconds } from "../dates.ts";
import type { Trust } from "./trust.ts";

/** What is said of a signature and of a timestamp alike. */
export interface SignerReport {
  /** The name in the certificate, which means something only if `trust` is `trusted`. */
  signer: string | null;
  certificate: { subject: string; issuer: string; not_before: string; not_after: string; sha256: string } | null;
  algorithm: string | null;
  integrity: Integrity;
  integrity_detail?: string;
  trust: Trust["status"];
  trust_detail: string;
  revocation: Trust["revocation"]["status"];
  revocation_detail: string;
}

export function signerReport({ signer, mechanism, integrity, problem }: CmsCheck, trust: Trust): SignerReport {
  return {
    signer: signer?.subject.short ?? null,
    certificate: signer
      ? {
        subject: signer.subject.text,
        issuer: signer.issuer.text,
        not_before: isoSeconds(signer.notBefore),
        not_after: isoSeconds(signer.notAfter),
        sha256: toHex(digest("sha256", [signer.raw])),
      }
      : null,
    algorithm: mechanism ? mechanismName(mechanism) : null,
    integrity,
    integrity_detail: problem,
    trust: trust.status,
    trust_detail: trust.detail,
    revocation: trust.revocation.status,
    revocation_detail: trust.revocation.detail,
  };
}
