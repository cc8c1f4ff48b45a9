import * as z from "zod";
import { Failure, quote } from "../../base/failure.ts";
import { SIGNING_ALGORITHMS } from "../../base/signing_algorithms.ts";
import { plain, secret } from "../../executor/fields.ts";
import type { Arguments, Context } from "../../executor/tool.ts";
import { now } from "../../host/clock.ts";
import { environment } from "../../host/environment.ts";
import { readFile } from "../../host/files.ts";
import type { Credentials, CredentialSources } from "../../sign/mod.ts";

/** The arguments that say who signs. */
export const signerInput = {
  identity: plain(z.string().describe("A configured signer, in place of a key")).optional(),
  certificate: z.string().describe("PEM chain").optional(),
  private_key: secret(z.string().describe("PEM, base64 of PKCS#12, or the envelope's ciphertext")).optional(),
  passphrase: secret(z.string()).optional(),
  transport_encryption: secret(
    z.strictObject({ key: z.string().optional(), nonce: z.string(), aad: z.string().optional() })
      .describe("AES-GCM envelope of private_key, in base64"),
  ).optional(),
  algorithm: z.enum(SIGNING_ALGORITHMS).optional(),
};

type SignerArguments = Arguments<typeof signerInput>;

export async function credentialsFor(args: SignerArguments, context: Context): Promise<Credentials> {
  const { loadCredentials } = await import("../../sign/mod.ts");
  const sources = args.identity ? fromIdentity(args, context) : await fromArguments(args, context);
  return loadCredentials({ ...sources, algorithm: args.algorithm }, now());
}

function fromIdentity(args: SignerArguments, { config }: Context): CredentialSources {
  if (args.certificate || args.private_key || args.transport_encryption) {
    throw new Failure("identity stands in place of certificate, private_key and its envelope", "give one or the other");
  }
  const identities = new Map(Object.entries(config.signing_identities));
  const identity = identities.get(args.identity!);
  if (!identity) {
    throw new Failure(
      `unknown signing identity ${quote(args.identity)}`,
      identities.size > 0
        ? `the identities are ${[...identities.keys()].join(", ")}`
        : "none is configured; the operator adds them under signing_identities",
    );
  }
  return {
    key: readFile(identity.key),
    certificate: identity.certificate && readFile(identity.certificate),
    passphrase: args.passphrase ?? environment("NEXTPDF_SIGN_PASSPHRASE"),
  };
}

async function fromArguments(args: SignerArguments, { config }: Context): Promise<CredentialSources> {
  const { private_key, passphrase, transport_encryption: envelope } = args;
  const certificate = args.certificate?.trim() || undefined;
  if (!private_key?.trim()) {
    const identities = Object.keys(config.signing_identities).join(", ");
    throw new Failure(
      certificate ? "private_key is missing" : "certificate and private_key are missing",
      `give the certificate and the key in PEM${identities && `, or one of these as identity: ${identities}`}`,
    );
  }
  if (!envelope) return { certificate, key: private_key, passphrase };
  const key = envelope.key ?? environment("NEXTPDF_ENVELOPE_KEY");
  if (key === undefined) {
    throw new Failure("the envelope has no key", "set NEXTPDF_ENVELOPE_KEY, or give transport_encryption.key");
  }
  const { unseal } = await import("../../sign/mod.ts");
  return { certificate, key: await unseal(private_key, { ...envelope, key }), passphrase };
}
