import { Failure, quote } from "../../base/failure.ts";
import {
  type Credential,
  type Field,
  get,
  getName,
  getText,
  isSigned,
  listFields,
  openPdf,
  type PdfFile,
  restrictionsOfField,
  sameObject,
  stringBytes,
  unlock,
} from "../../pdf/mod.ts";
import { checkCms, type CmsCheck, type Integrity, type Profile } from "../cms/check_cms.ts";
import { isoFromPdfDate, isoSeconds } from "../dates.ts";
import type { Certificate } from "../keys/certificate.ts";
import { isEmptySignature, isTimestamp } from "../signature_fields.ts";
import { checkCarriedTimestamps, provenTime, type TimestampReport } from "./carried_timestamps.ts";
import type { ChangedField } from "./changed_field.ts";
import { readSignedRange, type SignedRange } from "./coverage.ts";
import { judgeLaterChanges, type LaterChanges, otherChange } from "./later_changes.ts";
import { type SignerReport, signerReport } from "./signer_report.ts";
import { storedCertificates } from "./stored_certificates.ts";
import { type Grounds, judgeTrust } from "./trust.ts";

export interface SignatureReport extends SignerReport {
  field: string;
  covers_whole_file: boolean;
  coverage: Coverage["extent"];
  later_changes: LaterChanges["kind"];
  later_changes_detail: string[];
  changed_fields: ChangedField[];
  certifies: boolean;
  /** Those that the signature itself carries. */
  timestamps: TimestampReport[];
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

const PROFILES = new Map<string, Profile>([
  ["ETSI.CAdES.detached", "cades"],
  ["ETSI.RFC3161", "timestamp"],
  ["adbe.pkcs7.detached", "cms"],
  ["adbe.pkcs7.sha1", "cms"],
]);
/** Each signature costs a pass over the file. */
const MAX_SIGNATURES = 200;

export function verifyDocument(
  pdf: Uint8Array,
  roots: Certificate[],
  now: Date,
  credential: Credential = {},
): Verification {
  const current = unlock(openPdf(pdf), credential);
  const fields = listFields(current);
  const signed = fields.filter(isSigned);
  if (signed.length > MAX_SIGNATURES) {
    throw new Failure(`the PDF has more than the limit of ${MAX_SIGNATURES} signatures`);
  }
  const ordered = signed
    .map((field) => ({ field, range: readSignedRange(pdf, field.value) }))
    .sort((a, b) => (a.range?.end ?? pdf.length) - (b.range?.end ?? pdf.length));
  const emptyFields = fields.filter(isEmptySignature).map(({ name }) => name);
  const found: Verification = { signatures: [], document_timestamps: [], empty_fields: emptyFields };
  const grounds = { roots, others: storedCertificates(current), now };
  for (const { field, range } of ordered) {
    const check = checkIntegrity(field, range, [...grounds.others, ...roots]);
    const coverage = judgeCoverage(current, field, range, credential);
    const list = isTimestamp(field) ? found.document_timestamps : found.signatures;
    list.push(report(field, check, coverage, grounds));
  }
  return found;
}

function checkIntegrity(field: Field, range: SignedRange | undefined, others: Certificate[]): CmsCheck {
  const format = getName(field.value, "SubFilter") ?? "none";
  const failed = (integrity: Integrity, problem: string): CmsCheck => ({
    integrity,
    problem,
    certificates: [],
    digests: [],
    tokens: [],
  });
  const profile = PROFILES.get(format);
  if (!profile) {
    return failed("unsupported", `the signature format ${quote(format)} is not supported`);
  }
  const cms = stringBytes(get(field.value, "Contents"));
  if (!cms) return failed("broken", "it has no /Contents");
  const check = checkCms(cms, range?.content ?? [], others, isTimestamp(field) ? "timestamp" : profile);
  return range ? check : { ...check, integrity: "broken", problem: "its byte range does not lie within the file" };
}

function judgeCoverage(
  current: PdfFile,
  field: Field,
  range: SignedRange | undefined,
  credential: Credential,
): Coverage {
  const { bytes } = current;
  const partial = (detail: string): Coverage => ({ extent: "partial", changes: otherChange(detail) });
  if (!range?.complete) return partial("its byte range leaves out more than the signature itself");
  if (range.end === bytes.length) return { extent: "whole_file", changes: { kind: "none", details: [], fields: [] } };
  try {
    const revision = unlock(openPdf(bytes.subarray(0, range.end)), credential);
    // Otherwise a signature could be copied to another field, or given another name and reason.
    const original = listFields(revision).find(({ name, value }) =>
      name === field.name && sameObject(value, field.value)
    );
    if (!original) return partial("the signature's field or dictionary is not as it was in the signed bytes");
    return { extent: "earlier_revision", changes: judgeLaterChanges(revision, current, restrictionsOfField(original)) };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return partial(`the signed bytes cannot be compared with the file: ${error.message}`);
  }
}

function report(field: Field, check: CmsCheck, { extent, changes }: Coverage, grounds: Grounds): SignatureReport {
  const stated = getText(field.value, "M");
  const timestamps = checkCarriedTimestamps(check, grounds);
  return {
    field: field.name,
    ...signerReport(check, judgeTrust(check, grounds, provenTime(timestamps))),
    covers_whole_file: extent === "whole_file",
    coverage: extent,
    later_changes: changes.kind,
    later_changes_detail: changes.details,
    changed_fields: changes.fields,
    certifies: restrictionsOfField(field).certifies,
    timestamps,
    revocation: "not_checked",
    claimed: {
      name: getText(field.value, "Name"),
      reason: getText(field.value, "Reason"),
      location: getText(field.value, "Location"),
      time: check.timestamp ? isoSeconds(check.timestamp.time) : stated && isoFromPdfDate(stated),
    },
  };
}
