// Collects what a later reader needs to judge a chain without a network: its certificates, and word of their revocation.
import { sameBytes } from "../../base/bytes.ts";
import { Failure, quote } from "../../base/failure.ts";
import { type Certificate, certificateOf, isSelfIssued } from "../keys/certificate.ts";
import { signatureProblem } from "../path/find_path.ts";
import { type Evidence, joined, readEvidence } from "./evidence.ts";
import { readReply, responderOf, writeRequest } from "./ocsp.ts";
import { judgeRevocation, speaksFor, statementsOn } from "./status.ts";

/** Gets a URL, or posts `body` to it. It fails with a Failure. */
export type Fetch = (url: string, body?: { type: string; bytes: Uint8Array }) => Promise<Uint8Array>;

export interface Sources {
  roots: Certificate[];
  /** What is at hand. Whatever is fetched is added to it, so that it is asked for once. */
  evidence: Evidence;
  fetch: Fetch;
  nonce(): Uint8Array;
  now(): Date;
}

const LONGEST_CHAIN = 10;
/** Of each kind in a certificate. */
const MOST_ADDRESSES = 3;

/** All that is needed for `signer` at the time `proven`, or else now. A revoked certificate is a failure. */
export async function gather(signer: Certificate, proven: Date | undefined, sources: Sources): Promise<Evidence> {
  const path = await pathOf(signer, sources);
  const needed: Partial<Evidence>[] = [{ certificates: path }];
  for (const [at, certificate] of path.slice(0, -1).entries()) {
    needed.push(await wordOn(certificate, path[at + 1], proven, sources));
  }
  const now = sources.now();
  const { status, detail } = judgeRevocation(path, sources.evidence, { now, proven: proven ?? now });
  if (status === "revoked") throw new Failure(detail);
  return joined(...needed);
}

async function pathOf(signer: Certificate, sources: Sources): Promise<Certificate[]> {
  const { roots, evidence } = sources;
  const path = [signer];
  for (let top = signer; !roots.some(({ raw }) => sameBytes(raw, top.raw)); path.push(top)) {
    const below = top;
    if (isSelfIssued(below) && !signatureProblem(below.signature, below, "any")) break;
    const find = (): Certificate | undefined =>
      [...roots, ...evidence.certificates].find((each) =>
        each.subject.key === below.issuer.key && !path.includes(each) && !signatureProblem(below.signature, each)
      );
    const problems: string[] = [];
    const issuer = path.length < LONGEST_CHAIN && (find() ?? await firstOf(below.issuerUrls, problems, async (url) => {
      evidence.certificates.push(...readEvidence(await sources.fetch(url), "its answer").certificates);
      return find();
    }));
    if (!issuer) {
      const lack = `the certificate of ${quote(below.issuer.short)}, who issued that of ${
        quote(below.subject.short)
      }, is missing`;
      throw new Failure([lack, ...problems].join("; "), "give it as a trust root, or with the revocation data");
    }
    top = issuer;
  }
  return path;
}

async function wordOn(
  certificate: Certificate,
  issuer: Certificate,
  proven: Date | undefined,
  sources: Sources,
): Promise<Partial<Evidence>> {
  const { evidence, fetch } = sources;
  const find = (): Partial<Evidence> | undefined => {
    const now = sources.now();
    const found = statementsOn(certificate, issuer, evidence, now).find((each) =>
      each.revoked || speaksFor(each, certificate, proven ?? now)
    );
    const [list, reply] = [
      evidence.lists.find(({ raw }) => raw === found?.raw),
      evidence.replies.find(({ raw }) => raw === found?.raw),
    ];
    return reply
      ? { replies: [reply], certificates: [responderOf(reply, issuer, evidence.certificates)!] }
      : list && { lists: [list] };
  };
  const problems: string[] = [];
  const word = find() ?? await firstOf(certificate.responderUrls, problems, async (url) => {
    const nonce = sources.nonce();
    const reply = readReply(
      await fetch(url, { type: "application/ocsp-request", bytes: writeRequest(certificate, issuer, nonce) }),
    );
    // RFC 5019, 4: a responder may leave the nonce out, and its answer is then judged by its dates.
    if (reply.nonce && !sameBytes(reply.nonce, nonce)) {
      throw new Failure("its answer is to another request: the nonce differs");
    }
    if (!responderOf(reply, issuer, evidence.certificates)) {
      throw new Failure(`its answer is not signed by ${quote(issuer.subject.short)} or a responder of theirs`);
    }
    evidence.replies.push(reply);
    return find();
  }) ?? await firstOf(certificate.listUrls, problems, async (url) => {
    evidence.lists.push(...readEvidence(await fetch(url), "its answer").lists);
    return find();
  });
  if (word) return word;
  throw new Failure(
    `nothing says whether ${certificateOf(certificate)} is revoked: ${
      problems.join("; ") || "it names no OCSP responder or revocation list on the web"
    }`,
    "give a current revocation list or OCSP reply for it as revocation data",
  );
}

async function firstOf<Found>(
  urls: string[] = [],
  problems: string[],
  ask: (url: string) => Promise<Found | undefined>,
): Promise<Found | undefined> {
  for (const url of urls.filter((each) => /^https?:\/\//i.test(each)).slice(0, MOST_ADDRESSES)) {
    try {
      const found = await ask(url);
      if (found) return found;
      problems.push(`${quote(url)}: its answer is out of date, not genuine, or for other certificates`);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      problems.push(`${quote(url)}: ${error.message}${error.hint ? ` (${error.hint})` : ""}`);
    }
  }
  return undefined;
}
