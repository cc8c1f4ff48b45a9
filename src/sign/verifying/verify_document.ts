import { Failure } from "../../base/failure.ts";
import { type Credential, getText, listFields, type PdfFile, restrictionsOfField, sameObject } from "../../pdf/mod.ts";
import { isoFromPdfDate, isoSeconds } from "../dates.ts";
import { openSigned } from "../open_signed.ts";
import { isEmptySignature, isTimestamp } from "../signature_fields.ts";
import type { ChangedField } from "./changed_field.ts";
import { type Examined, examineSignatures } from "./examine.ts";
import { judgeLaterChanges, type LaterChanges, otherChange } from "./later_changes.ts";
import { type Longevity, longevityOf } from "./longevity.ts";
import { type SignerReport, signerReport } from "./signer_report.ts";
import type { Grounds } from "./trust.ts";

export interface TimestampReport extends SignerReport {
  covers: "signature" | "content";
  time: string | null;
}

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
  /** By when trusted timestamps show it to have existed. */
  proven_time: string | null;
  /** Null for a document timestamp too. */
  level: Longevity["level"];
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

type Open = (end?: number) => PdfFile;

/** Gives the file up to some byte, and the whole of it only once. */
function opener(pdf: Uint8Array, credential: Credential): Open {
  const whole = openSigned(pdf, credential);
  return (end = pdf.length) => end === pdf.length ? whole : openSigned(pdf.subarray(0, end), credential);
}

export function verifyDocument(pdf: Uint8Array, grounds: Grounds, credential: Credential = {}): Verification {
  const open = opener(pdf, credential);
  const all = examineSignatures(open(), grounds);
  const reportsOf = (timestamps: boolean): SignatureReport[] =>
    all.filter(({ field }) => isTimestamp(field) === timestamps).map((each) =>
      report(each, judgeCoverage(each, open), timestamps ? null : longevityOf(each, all, grounds, open).level)
    );
  const emptyFields = listFields(open()).filter(isEmptySignature).map(({ name }) => name);
  return { signatures: reportsOf(false), document_timestamps: reportsOf(true), empty_fields: emptyFields };
}

export type LongevityReport =
  & Longevity
  & Pick<SignatureReport, "field" | "signer" | "integrity" | "trust" | "revocation" | "later_changes">;

export function longevityReport(pdf: Uint8Array, grounds: Grounds, credential: Credential = {}): LongevityReport[] {
  const open = opener(pdf, credential);
  const all = examineSignatures(open(), grounds);
  return all.filter(({ field }) => !isTimestamp(field)).map((each) => {
    const { field, signer, integrity, trust, revocation, later_changes } = report(
      each,
      judgeCoverage(each, open),
      null,
    );
    return { field, signer, integrity, trust, revocation, later_changes, ...longevityOf(each, all, grounds, open) };
  });
}

function judgeCoverage({ field, range }: Examined, open: Open): Coverage {
  const current = open();
  const { bytes } = current;
  const partial = (detail: string): Coverage => ({ extent: "partial", changes: otherChange(detail) });
  if (!range?.complete) return partial("its byte range leaves out more than the signature itself");
  if (range.end === bytes.length) return { extent: "whole_file", changes: { kind: "none", details: [], fields: [] } };
  try {
    const revision = open(range.end);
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

function report(
  { field, check, trust, tokens, proven }: Examined,
  { extent, changes }: Coverage,
  level: Longevity["level"],
): SignatureReport {
  const stated = getText(field.value, "M");
  return {
    field: field.name,
    ...signerReport(check, trust),
    covers_whole_file: extent === "whole_file",
    coverage: extent,
    later_changes: changes.kind,
    later_changes_detail: changes.details,
    changed_fields: changes.fields,
    certifies: restrictionsOfField(field).certifies,
    timestamps: tokens.map(({ covers, check, trust }) => {
      return { covers, time: check.timestamp ? isoSeconds(check.timestamp.time) : null, ...signerReport(check, trust) };
    }),
    proven_time: proven ? isoSeconds(proven) : null,
    level,
    claimed: {
      name: getText(field.value, "Name"),
      reason: getText(field.value, "Reason"),
      location: getText(field.value, "Location"),
      time: check.timestamp ? isoSeconds(check.timestamp.time) : stated && isoFromPdfDate(stated),
    },
  };
}
