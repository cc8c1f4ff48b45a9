import { toHex } from "../../base/bytes.ts";
import { Failure, quote } from "../../base/failure.ts";
import {
  type Field,
  get,
  getName,
  getText,
  isSigned,
  listFields,
  restrictionsOfField,
  sameObject,
  stringBytes,
} from "../../pdf/mod.ts";
import { checkCms, type CmsCheck, type Integrity } from "../cms/check_cms.ts";
import { digest } from "../cms/digests.ts";
import { mechanismName } from "../cms/mechanism.ts";
import { isoFromPdfDate, isoSeconds } from "../dates.ts";
import type { Certificate } from "../keys/certificate.ts";
import { isEmptySignature, isTimestamp } from "../signature_fields.ts";
import { readSignedRange, type SignedRange } from "./coverage.ts";
import { judgeLaterChanges, type LaterChanges, otherChange } from "./later_changes.ts";
import { type Decrypt, openRevision, type Revision } from "./revision.ts";
import { judgeTrust, type Trust } from "./trust.ts";

export interface SignatureReport {
  field: string;
  /** The name in the certificate, which means something only if `trust` is `trusted`. */
  signer: string | null;
  certificate: { subject: string; issuer: string; not_before: string; not_after: string; sha256: string } | null;
  algorithm: string | null;
  integrity: Integrity;
  integrity_detail?: string;
  covers_whole_file: boolean;
  coverage: Coverage["extent"];
  later_changes: LaterChanges["kind"];
  later_changes_detail: string[];
  certifies: boolean;
  trust: Trust["status"];
  trust_detail: string;
  revocation: "not_checked";
  /** What the signer wrote, with nothing to vouch for it. */
  claimed: { name?: string; reason?: string; location?: string; time?: string };
}

export interface Verification {
  /** Oldest first. */
  signatures: SignatureReport[];
  document_timestamps: SignatureReport[];
  empty_fields: string[];
}

interface Coverage {
  extent: "whole_file" | "earlier_revision" | "partial";
  changes: LaterChanges;
}

const CMS_FORMATS = ["ETSI.CAdES.detached", "ETSI.RFC3161", "adbe.pkcs7.detached", "adbe.pkcs7.sha1"];
/** Each signature costs a pass over the file. */
const MAX_SIGNATURES = 200;

export async function verifyDocument(
  pdf: Uint8Array,
  roots: Certificate[],
  now: Date,
  decrypt: Decrypt,
): Promise<Verification> {
  const current = await openRevision(pdf, decrypt);
  const fields = listFields(current.content);
  const signed = fields.filter(isSigned);
  if (signed.length > MAX_SIGNATURES) {
    throw new Failure(`the PDF has more than the limit of ${MAX_SIGNATURES} signatures`);
  }
  const ordered = signed
    .map((field) => ({ field, range: readSignedRange(pdf, field.value) }))
    .sort((a, b) => (a.range?.end ?? pdf.length) - (b.range?.end ?? pdf.length));
  const emptyFields = fields.filter(isEmptySignature).map(({ name }) => name);
  const found: Verification = { signatures: [], document_timestamps: [], empty_fields: emptyFields };
  for (const { field, range } of ordered) {
    const check = checkIntegrity(field, range, roots);
    const coverage = await judgeCoverage(current, field, range, decrypt);
    const list = isTimestamp(field) ? found.document_timestamps : found.signatures;
    list.push(report(field, check, coverage, judgeTrust(check, roots, now)));
  }
  return found;
}

function checkIntegrity(field: Field, range: SignedRange | undefined, roots: Certificate[]): CmsCheck {
  const format = getName(field.value, "SubFilter") ?? "none";
  const failed = (integrity: Integrity, problem: string): CmsCheck => ({
    integrity,
    problem,
    certificates: [],
    digests: [],
  });
  if (!CMS_FORMATS.includes(format)) {
    return failed("unsupported", `the signature format ${quote(format)} is not supported`);
  }
  const cms = stringBytes(get(field.value, "Contents"));
  if (!cms) return failed("broken", "it has no /Contents");
  const check = checkCms(cms, range?.content ?? [], roots);
  const broken = (problem: string): CmsCheck => ({ ...check, integrity: "broken", problem });
  if (!range) return broken("its byte range does not lie within the file");
  // An authority stamps whatever anyone sends it, so its token must never pass for a signature.
  if (check.integrity === "intact" && isTimestamp(field) !== (check.time !== undefined)) {
    return broken(check.time ? "it is a timestamp posing as a signature" : "it holds no timestamp");
  }
  return check;
}

async function judgeCoverage(
  current: Revision,
  field: Field,
  range: SignedRange | undefined,
  decrypt: Decrypt,
): Promise<Coverage> {
  const { bytes } = current.stored;
  const partial = (detail: string): Coverage => ({ extent: "partial", changes: otherChange(detail) });
  if (!range?.complete) return partial("its byte range leaves out more than the signature itself");
  if (range.end === bytes.length) return { extent: "whole_file", changes: { kind: "none", details: [] } };
  try {
    const revision = await openRevision(bytes.subarray(0, range.end), decrypt);
    // Otherwise a signature could be copied to another field, or given another name and reason.
    const original = listFields(revision.content).find(({ name, value }) =>
      name === field.name && sameObject(value, field.value)
    );
    if (!original) return partial("the signature's field or dictionary is not as it was in the signed bytes");
    return { extent: "earlier_revision", changes: judgeLaterChanges(revision, current, restrictionsOfField(original)) };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return partial(`the signed bytes cannot be compared with the file: ${error.message}`);
  }
}

function report(field: Field, check: CmsCheck, { extent, changes }: Coverage, trust: Trust): SignatureReport {
  const { signer, mechanism } = check;
  const stated = getText(field.value, "M");
  return {
    field: field.name,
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
    integrity: check.integrity,
    integrity_detail: check.problem,
    covers_whole_file: extent === "whole_file",
    coverage: extent,
    later_changes: changes.kind,
    later_changes_detail: changes.details,
    certifies: restrictionsOfField(field).certifies,
    trust: trust.status,
    trust_detail: trust.detail,
    revocation: "not_checked",
    claimed: {
      name: getText(field.value, "Name"),
      reason: getText(field.value, "Reason"),
      location: getText(field.value, "Location"),
      time: check.time ? isoSeconds(check.time) : stated && isoFromPdfDate(stated),
    },
  };
}
