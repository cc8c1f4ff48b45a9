// What the tools that sign, stamp and verify share: trust roots, revocation data, and the way to an authority.
import * as z from "zod";
import { Failure, failureAt } from "../../base/failure.ts";
import { inOnePiece } from "../../base/output.ts";
import { type Source, source } from "../../executor/fields.ts";
import type { Context, InputPdf } from "../../executor/tool.ts";
import { now } from "../../host/clock.ts";
import { readFile } from "../../host/files.ts";
import { exchange, requireNetwork } from "../../host/network.ts";
import { randomBytes } from "../../host/random.ts";
import type { Credentials, Fetch, Grounds, Sources, Stamp } from "../../sign/mod.ts";

export const revocationInput = {
  revocation: z.array(source()).describe("CRLs or OCSP replies").optional(),
};

export const trustInput = {
  trust_roots: z.array(z.string()).describe("PEM; replaces the configured ones").optional(),
};

const NONCE_BYTES = 15;

export async function groundsFor(
  args: { trust_roots?: string[]; revocation?: Source[] },
  context: Context,
): Promise<Grounds> {
  const { joined, readEvidence, readRoots } = await import("../../sign/mod.ts");
  const roots = args.trust_roots?.length
    ? args.trust_roots.flatMap((pem, index) => readRoots(pem, `trust_roots[${index}]`))
    : context.config.trust_roots.flatMap((path) => readRoots(readFile(path), path));
  const files = (args.revocation ?? []).map((each) => context.file(each));
  return { roots, evidence: joined(...files.map(({ bytes, name }) => readEvidence(bytes, name))), now: now() };
}

/** The address is the operator's to give, never a caller's. Throws unless this program can reach it. */
export function authorityOf({ config: { tsa_url } }: Context): URL {
  if (!tsa_url) {
    throw new Failure(
      "a timestamp cannot be added: no timestamp authority is set",
      "run nextpdf-net with --tsa URL or with tsa_url in the configuration; offline, timestamp takes a request and a reply",
    );
  }
  const url = new URL(tsa_url);
  requireNetwork("a timestamp", url);
  return url;
}

async function fetcher(purpose: string, { config, signal }: Context): Promise<Fetch> {
  const { MOST_REVOCATION_BYTES: mostBytes } = await import("../../sign/mod.ts");
  return (url, body) => exchange(url, { purpose, body, seconds: config.network_timeout, mostBytes, signal });
}

export function stamper(grounds: Grounds, context: Context): Stamp {
  const url = authorityOf(context);
  return async (content) => {
    const { acceptReply, writeQuery } = await import("../../sign/mod.ts");
    const [fetch, nonce] = [await fetcher("a timestamp", context), randomBytes(NONCE_BYTES)];
    try {
      const reply = await fetch(url.href, { type: "application/timestamp-query", bytes: writeQuery(content, nonce) });
      return acceptReply(reply, content, nonce, { ...grounds, now: now() });
    } catch (error) {
      throw error instanceof Failure ? failureAt(`no timestamp from ${url.host}`, error) : error;
    }
  };
}

async function sourcesOf({ roots, evidence }: Grounds, context: Context): Promise<Sources> {
  return {
    roots,
    evidence,
    fetch: await fetcher("revocation data", context),
    now,
    nonce: () => randomBytes(NONCE_BYTES),
  };
}

/**
 * Adds to `grounds` what a signature that is about to be made will need. Validators want that data to be no later than
 * the timestamp, so the authority is first asked for one that only shows who it is.
 */
export async function gatherAhead(
  { certificate, chain }: Credentials,
  stamp: Stamp,
  grounds: Grounds,
  context: Context,
): Promise<void> {
  const { checkCms, gather } = await import("../../sign/mod.ts");
  const { certificates } = grounds.evidence;
  const probe = [randomBytes(NONCE_BYTES)];
  const token = checkCms(await stamp(probe), probe, [...certificates, ...grounds.roots], "timestamp");
  certificates.push(...chain, ...token.certificates);
  for (const signer of [certificate, token.signer!]) await gather(signer, undefined, await sourcesOf(grounds, context));
}

/** With the validation data that was given or, under `gathers`, with all that its signatures need. */
export async function withValidationData(
  pdf: InputPdf,
  grounds: Grounds,
  gathers: boolean,
  context: Context,
): Promise<InputPdf> {
  const { evidenceFor, openSigned, withEvidence } = await import("../../sign/mod.ts");
  const sources = await sourcesOf(grounds, context);
  const evidence = gathers ? await evidenceFor(openSigned(pdf.bytes, pdf), sources) : grounds.evidence;
  return { ...pdf, bytes: withEvidence(openSigned(pdf.bytes, pdf), evidence) };
}

export async function withTimestamp(pdf: InputPdf, stamp: Stamp): Promise<InputPdf & { field: string }> {
  const { openSigned, prepareTimestamp } = await import("../../sign/mod.ts");
  const { content, embed, field } = await prepareTimestamp(openSigned(pdf.bytes, pdf));
  return { ...pdf, bytes: inOnePiece(embed(await stamp(content))), field };
}
