import { type CarriedToken, checkCms, type CmsCheck } from "../cms/check_cms.ts";
import { isoSeconds } from "../dates.ts";
import { type SignerReport, signerReport } from "./signer_report.ts";
import { type Grounds, judgeTrust } from "./trust.ts";

export interface TimestampReport extends SignerReport {
  covers: CarriedToken["covers"];
  time: string | null;
}

/** The timestamps inside a signature. Their certificates may be among the signature's own. */
export function checkCarriedTimestamps(signature: CmsCheck, grounds: Grounds): TimestampReport[] {
  const others = [...signature.certificates, ...grounds.others];
  return signature.tokens.map(({ covers, token, content }) => {
    const check = checkCms(token, content, [...others, ...grounds.roots], "timestamp");
    return {
      covers,
      time: check.timestamp ? isoSeconds(check.timestamp.time) : null,
      ...signerReport(check, judgeTrust(check, { ...grounds, others })),
    };
  });
}

/** The earliest time at which the signature is known to have existed. */
export function provenTime(timestamps: TimestampReport[]): Date | undefined {
  const [earliest] = timestamps.filter(({ covers, trust }) => covers === "signature" && trust === "trusted")
    .map(({ time }) => time!).sort();
  return earliest ? new Date(earliest) : undefined;
}
