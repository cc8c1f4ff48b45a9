// Validation data in the document security store (ISO 32000-2, 12.8.4.3; ETSI EN 319 142-1, 5.4).
import { latin1Text } from "../../base/bytes.ts";
import { Failure, failureAt, quote } from "../../base/failure.ts";
import { inOnePiece } from "../../base/output.ts";
import { appendRevision, getDict, getRawList, type PdfFile, put } from "../../pdf/mod.ts";
import { type Evidence, joined, storedEvidence } from "../revocation/evidence.ts";
import { gather, type Sources } from "../revocation/gather.ts";
import { declareExtensions } from "../signing/declare_extensions.ts";
import { examineSignatures } from "../verifying/examine.ts";

const KEYS = { certificates: "Certs", lists: "CRLs", replies: "OCSPs" } as const;

/** The file with a revision that stores what it does not yet have of `evidence`, or as it is. The file is used up. */
export function withEvidence(file: PdfFile, evidence: Evidence): Uint8Array {
  const stored = storedEvidence(file);
  const store = getDict(file.catalog, "DSS")?.clone() ?? file.makeDict({ Type: "DSS" });
  let isChanged = false;
  for (const [kind, key] of Object.entries(KEYS) as [keyof Evidence, string][]) {
    const known = new Set(stored[kind].map(({ raw }) => latin1Text(raw)));
    const fresh = evidence[kind].filter(({ raw }) => known.size < known.add(latin1Text(raw)).size);
    if (fresh.length === 0) continue;
    put(store, key, [
      ...getRawList(getDict(file.catalog, "DSS"), key),
      ...fresh.map(({ raw }) => file.add(file.makeStream({}, raw))),
    ]);
    isChanged = true;
  }
  if (!isChanged) return file.bytes;
  put(file.catalog, "DSS", file.add(store));
  declareExtensions(file);
  return inOnePiece(appendRevision(file));
}

/** What every signature and timestamp of the file needs, each for the time at which it is proven. */
export async function evidenceFor(file: PdfFile, { evidence: given, ...sources }: Sources): Promise<Evidence> {
  const all = examineSignatures(file, { roots: sources.roots, evidence: given, now: sources.now() });
  const signed = all.flatMap((each) => [each, ...each.tokens.map((token) => ({ ...token, field: each.field }))]);
  const evidence = joined(given, storedEvidence(file), ...signed.map(({ check }) => check));
  const needed: Evidence[] = [];
  for (const { field, check, proven, trust } of signed) {
    try {
      if (check.integrity !== "intact") throw new Failure(`it is ${check.integrity}: ${check.problem}`);
      // The addresses to be asked come from the file, so where there are roots, they must vouch for them first.
      if (trust.status === "untrusted") throw new Failure(trust.detail);
      needed.push(await gather(check.signer!, proven, { ...sources, evidence }));
    } catch (error) {
      throw error instanceof Failure ? failureAt(`cannot make ${quote(field.name)} last`, error) : error;
    }
  }
  return joined(...needed);
}
