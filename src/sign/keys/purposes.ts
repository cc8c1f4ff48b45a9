import { type Certificate, certificateOf } from "./certificate.ts";
import { KEY_USAGE } from "./extensions.ts";

export type Use = "documents" | "timestamps";

const ANY = "2.5.29.37.0";
/** Document signing has an identifier from RFC 9336, one from Microsoft and one from Adobe. */
const PURPOSES = new Map([
  ["1.3.6.1.5.5.7.3.1", "serverAuth"],
  ["1.3.6.1.5.5.7.3.2", "clientAuth"],
  ["1.3.6.1.5.5.7.3.3", "codeSigning"],
  ["1.3.6.1.5.5.7.3.4", "emailProtection"],
  ["1.3.6.1.5.5.7.3.8", "timeStamping"],
  ["1.3.6.1.5.5.7.3.9", "OCSPSigning"],
  ["1.3.6.1.5.5.7.3.36", "documentSigning"],
  ["1.3.6.1.4.1.311.10.3.12", "documentSigning"],
  ["1.2.840.113583.1.1.5", "documentSigning"],
]);
/** Most certificates that sign PDFs are older than RFC 9336, and were issued for mail. */
const FITTING: Record<Use, string[]> = {
  documents: ["documentSigning", "emailProtection"],
  timestamps: ["timeStamping"],
};
const ACTIVITY: Record<Use, string> = { documents: "signing documents", timestamps: "making timestamps" };

function purposesOf({ purposes }: Certificate): string[] | undefined {
  return purposes && [...new Set(purposes.ids.map((id) => PURPOSES.get(id) ?? id))];
}

/** Why the first certificate of `path` may not serve, if it may not. One purpose must be allowed by all the rest too. */
export function purposeProblem(path: readonly Certificate[], use: Use): string | undefined {
  const [signer] = path;
  const unfit = `${certificateOf(signer)} is not for ${ACTIVITY[use]}`;
  if (((signer.keyUsage ?? 0xff) & (KEY_USAGE.digitalSignature | KEY_USAGE.nonRepudiation)) === 0) {
    return `${unfit}: its key usage allows no signatures`;
  }
  if (use === "timestamps" && !(signer.purposes?.critical && purposesOf(signer)!.join() === "timeStamping")) {
    // RFC 3161, 2.3
    return `${unfit}: it must have timeStamping as its only extended key usage, marked critical`;
  }
  let left = FITTING[use];
  for (const certificate of path) {
    const allowed = purposesOf(certificate);
    if (!allowed || allowed.includes(ANY)) continue;
    left = left.filter((purpose) => allowed.includes(purpose));
    if (left.length > 0) continue;
    const limited = certificate === signer ? "it" : `${certificateOf(certificate)} above it`;
    return `${unfit}: ${limited} is limited to ${allowed.slice(0, 5).join(", ") || "no purpose"}`;
  }
}
