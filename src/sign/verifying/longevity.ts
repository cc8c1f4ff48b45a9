// How long a signature stays provable: its level by ETSI EN 319 142-1, 6, and what the next level lacks.
import { quote } from "../../base/failure.ts";
import { getName, type PdfFile } from "../../pdf/mod.ts";
import { isoSeconds } from "../dates.ts";
import { type Certificate, certificateOf, isSelfIssued } from "../keys/certificate.ts";
import { findPath } from "../path/find_path.ts";
import { type Evidence, joined, readable, storedEvidence } from "../revocation/evidence.ts";
import { judgeRevocation } from "../revocation/status.ts";
import { isTimestamp } from "../signature_fields.ts";
import { covers, type Examined, type Judged } from "./examine.ts";
import type { Grounds } from "./trust.ts";

export interface Longevity {
  /** Null for one that is not intact, or not PAdES. */
  level: "B-B" | "B-T" | "B-LT" | "B-LTA" | null;
  /** For B-LTA. */
  missing: string[];
  /** When the first certificate expires on which the newest proof rests. */
  renew_by: string | null;
}

/** Only what is in the file counts. `open` gives the file as it was up to some byte. */
export function longevityOf(
  signature: Examined,
  all: Examined[],
  grounds: Grounds,
  open: (end?: number) => PdfFile,
): Longevity {
  const { check, field, range } = signature;
  if (check.integrity !== "intact") {
    return { level: null, missing: [`an intact signature: ${check.problem}`], renew_by: null };
  }
  // Without roots nothing is trusted, and the level is that of the file's form.
  const counts = ({ check, trust }: Judged): boolean => check.integrity === "intact" && trust.status !== "untrusted";
  const later = all.filter((each) => isTimestamp(each.field) && covers(each.range, range) && counts(each));
  const stamps: Judged[] = [
    ...signature.tokens.filter((each) => each.covers === "signature" && counts(each)).slice(0, 1),
    ...later,
  ];
  const carried = joined(check, ...stamps.map(({ check }) => check));

  /** Each is judged at the time of the timestamp after it, and the last at its own. */
  const lacksOf = (judged: Judged[], end?: number): string[] => {
    const evidence = joined(carried, ...readable([end], (at) => storedEvidence(open(at))));
    return judged.flatMap(({ check }, at) => {
      const time = (judged[at + 1]?.check ?? check).timestamp?.time ?? grounds.now;
      return lacks(check.signer!, time, evidence, grounds);
    });
  };
  const lacking = lacksOf([signature, ...stamps.slice(0, 1)]);
  const archive = later.at(-1);
  const isArchived = archive !== undefined && stamps.length > 1 &&
    lacksOf([signature, ...stamps.slice(0, -1)], archive.range!.end).length === 0;
  const isPades = getName(field.value, "SubFilter") === "ETSI.CAdES.detached";
  const newest = (stamps.at(-1) ?? signature).check.signer!;
  const chain = chainOf(newest, joined(carried, storedEvidence(open())), grounds) ?? [newest];
  return {
    level: !isPades ? null : stamps.length === 0 ? "B-B" : lacking.length ? "B-T" : isArchived ? "B-LTA" : "B-LT",
    missing: [
      ...isPades ? [] : ["the PAdES format, which only signing again can give"],
      ...stamps.length
        ? []
        : [grounds.roots.length && signature.tokens.length ? "a timestamp that is trusted" : "a timestamp"],
      ...new Set(lacking),
      ...isArchived ? [] : ["a document timestamp over the validation data"],
    ],
    renew_by: isoSeconds(new Date(Math.min(...chain.map(({ notAfter }) => +notAfter)))),
  };
}

function chainOf(signer: Certificate, { certificates }: Evidence, { roots }: Grounds): Certificate[] | undefined {
  const found = findPath(signer, certificates, [...roots, ...certificates.filter(isSelfIssued)], () => undefined);
  return "path" in found ? found.path : undefined;
}

function lacks(signer: Certificate, proven: Date, evidence: Evidence, grounds: Grounds): string[] {
  const chain = chainOf(signer, evidence, grounds);
  if (!chain) return [`the chain of ${quote(signer.subject.short)}, up to its root`];
  return judgeRevocation(chain, evidence, { now: grounds.now, proven }).unknown.map((each) =>
    `revocation data for ${certificateOf(each)}`
  );
}
