// Each signature and timestamp of a file, judged at the time by which later timestamps prove it to have existed.
import { Failure, quote } from "../../base/failure.ts";
import { type Field, get, getName, isSigned, listFields, type PdfFile, stringBytes } from "../../pdf/mod.ts";
import { bareCheck, type CarriedToken, checkCms, type CmsCheck, type Profile } from "../cms/check_cms.ts";
import type { Certificate } from "../keys/certificate.ts";
import { joined, storedEvidence } from "../revocation/evidence.ts";
import { isTimestamp } from "../signature_fields.ts";
import { readSignedRange, type SignedRange } from "./coverage.ts";
import { type Grounds, judgeTrust, type Trust } from "./trust.ts";

export interface Judged {
  check: CmsCheck;
  trust: Trust;
  /** The earliest time of the trusted timestamps that cover it. */
  proven: Date | undefined;
}

export interface Examined extends Judged {
  field: Field;
  range: SignedRange | undefined;
  /** The timestamps that it carries. */
  tokens: (Judged & Pick<CarriedToken, "covers">)[];
}

const PROFILES = new Map<string, Profile>([
  ["ETSI.CAdES.detached", "cades"],
  ["ETSI.RFC3161", "timestamp"],
  ["adbe.pkcs7.detached", "cms"],
  ["adbe.pkcs7.sha1", "cms"],
]);
/** Each signature costs a pass over the file. */
const MAX_SIGNATURES = 200;

/** Oldest first. What the file stores is added to the evidence of `given`. */
export function examineSignatures(file: PdfFile, given: Grounds): Examined[] {
  const signed = listFields(file).filter(isSigned);
  if (signed.length > MAX_SIGNATURES) {
    throw new Failure(`the PDF has more than the limit of ${MAX_SIGNATURES} signatures`);
  }
  const evidence = joined(given.evidence, storedEvidence(file));
  const newestFirst = signed.map((field) => ({ field, range: readSignedRange(file.bytes, field.value) }))
    .sort((a, b) => (a.range?.end ?? file.bytes.length) - (b.range?.end ?? file.bytes.length)).reverse();

  const found: Examined[] = [];
  for (const { field, range } of newestFirst) {
    const check = checkIntegrity(field, range, [...evidence.certificates, ...given.roots]);
    const grounds = { ...given, evidence: joined(evidence, check) };
    const archived = earliest(found.filter((later) => isTimestamp(later.field) && covers(later.range, range)));
    const tokens = check.tokens.map(({ covers, token, content }) => {
      const own = checkCms(token, content, [...grounds.evidence.certificates, ...given.roots], "timestamp");
      return { covers, check: own, trust: judgeTrust(own, grounds, archived), proven: archived };
    });
    const proven = earliest(tokens.filter(({ covers }) => covers === "signature"), archived);
    found.push({ field, range, check, tokens, proven, trust: judgeTrust(check, grounds, proven) });
  }
  return found.reverse();
}

/** Whether the earlier one's bytes, and its value between them, are among the later one's. */
export function covers(later: SignedRange | undefined, earlier: SignedRange | undefined): boolean {
  return !!later?.complete && !!earlier?.complete && earlier.end <= later.content[0].length;
}

function earliest(timestamps: Judged[], known?: Date): Date | undefined {
  return timestamps.filter(({ trust }) => trust.status === "trusted").map(({ check }) => check.timestamp!.time)
    .reduce<Date | undefined>((least, time) => least && least < time ? least : time, known);
}

function checkIntegrity(field: Field, range: SignedRange | undefined, others: Certificate[]): CmsCheck {
  const format = getName(field.value, "SubFilter") ?? "none";
  const profile = PROFILES.get(format);
  if (!profile) return bareCheck("unsupported", `the signature format ${quote(format)} is not supported`);
  const cms = stringBytes(get(field.value, "Contents"));
  if (!cms) return bareCheck("broken", "it has no /Contents");
  const check = checkCms(cms, range?.content ?? [], others, isTimestamp(field) ? "timestamp" : profile);
  return range ? check : { ...check, integrity: "broken", problem: "its byte range does not lie within the file" };
}
