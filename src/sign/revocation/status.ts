// Whether the certificates of a chain had been revoked at some time (RFC 5280, 6.3; RFC 3161, 4).
import { isoSeconds } from "../dates.ts";
import { type Certificate, certificateOf } from "../keys/certificate.ts";
import { listSays } from "./crl.ts";
import { type Evidence, readable } from "./evidence.ts";
import { replySays, responderOf } from "./ocsp.ts";
import { ON_HOLD, REASONS, type Statement } from "./statement.ts";

export interface Revocation {
  /** `not_checked`: there was no revocation data at all. */
  status: "good" | "revoked" | "unknown" | "not_checked";
  detail: string;
  /** The certificates of which nothing current is known. */
  unknown: Certificate[];
}

/** How far an authority's clock may be from this machine's. */
export const CLOCK_SKEW_MS = 5 * 60_000;
/** After these, what a timestamp authority signed earlier still holds. */
const ORDERLY_REASONS = [0, 3, 4, 5];

/** The genuine statements about a certificate, the latest first. */
export function statementsOn(
  certificate: Certificate,
  issuer: Certificate,
  evidence: Evidence,
  now: Date,
): Statement[] {
  const listed = (subject: Certificate): (Statement | undefined)[] =>
    readable(evidence.lists, (list) => listSays(list, subject, issuer));
  const replied = readable(evidence.replies, (reply) => {
    const statement = replySays(reply, certificate, issuer);
    const responder = statement && responderOf(reply, issuer, evidence.certificates);
    return responder && (responder === issuer || !listed(responder).some((each) => each?.revoked))
      ? statement
      : undefined;
  });
  return [...listed(certificate), ...replied].filter((each) => each !== undefined)
    .filter(({ thisUpdate }) => +thisUpdate <= +now + CLOCK_SKEW_MS).sort((a, b) => +b.thisUpdate - +a.thisUpdate);
}

/** It was current at `time`, or was made later, while the certificate would still have been listed. */
export function speaksFor({ thisUpdate, nextUpdate }: Statement, certificate: Certificate, time: Date): boolean {
  return thisUpdate <= certificate.notAfter && +time <= +(nextUpdate ?? +thisUpdate + CLOCK_SKEW_MS);
}

export interface Times {
  now: Date;
  /** By when the signature is known to have existed. */
  proven: Date;
  /** What it says itself, where it is a timestamp. */
  stated?: Date;
}

/** `path` runs from the signer to the root, which is trusted as it is. */
export function judgeRevocation(path: Certificate[], evidence: Evidence, { now, proven, stated }: Times): Revocation {
  const unknown: Certificate[] = [];
  const notes = new Set<string>();
  for (const [index, certificate] of path.slice(0, -1).entries()) {
    const statements = statementsOn(certificate, path[index + 1], evidence, now);
    // A hold may be lifted; nothing else can.
    const { revoked } = statements.find(({ revoked }, at) => revoked && (at === 0 || revoked.reason !== ON_HOLD)) ?? {};
    if (revoked) {
      const reason = REASONS[revoked.reason ?? -1];
      const fact = `${certificateOf(certificate)} was revoked on ${isoSeconds(revoked.time)}${
        reason ? ` (${reason})` : ""
      }`;
      const time = stated && ORDERLY_REASONS.includes(revoked.reason ?? -1) ? stated : proven;
      if (time === now || revoked.time <= time) return { status: "revoked", detail: fact, unknown: [] };
      notes.add(`${fact}, which is after the proven time`);
      continue;
    }
    const current = statements.find((statement) => speaksFor(statement, certificate, proven));
    if (current) notes.add(`by ${current.source} of ${isoSeconds(current.thisUpdate)}`);
    else unknown.push(certificate);
  }
  if (unknown.length === 0) {
    return { status: "good", detail: [...notes].join("; ") || "the signer is itself a trust root", unknown };
  }
  if (evidence.lists.length + evidence.replies.length === 0) {
    return { status: "not_checked", detail: "no revocation data is in the file, and none was given", unknown };
  }
  return {
    status: "unknown",
    detail: `no current revocation data speaks for ${unknown.map(certificateOf).join(" or ")}`,
    unknown,
  };
}
