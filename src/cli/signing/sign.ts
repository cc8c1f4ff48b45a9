import { toBase64 } from "../../base/bytes.ts";
import { Failure, failureAt, LockedPdf, PasswordFailure } from "../../base/failure.ts";
import { MissingCertificate } from "../../base/missing_certificate.ts";
import { plural } from "../../base/printable.ts";
import { SIGNING_ALGORITHMS } from "../../base/signing_algorithms.ts";
import type { Result } from "../../executor/commit.ts";
import { environment } from "../../host/environment.ts";
import { askSecret, canAsk } from "../../host/terminal.ts";
import { type Command, PASSWORD_OPTION } from "../command.ts";
import type { Invocation } from "../invocation.ts";
import { note } from "../messages.ts";
import { outputsOf } from "../output_pattern.ts";
import { keyArguments, readKeyMaterial } from "./key_arguments.ts";
import { LONG_TERM_OPTIONS, longTermArguments } from "./long_term_options.ts";

const PASSPHRASE_TRIES = 3;

export const sign: Command = {
  name: "sign",
  summary: "Sign PDFs (PAdES), keeping earlier signatures valid",
  operands: ["IN.pdf..."],
  details: "In CI, set NEXTPDF_SIGN_KEY and NEXTPDF_SIGN_CERT to the files' content or its base64, and\n" +
    "NEXTPDF_SIGN_PASSPHRASE if the key is encrypted. Lengths are millimetres from the top left.",
  options: {
    output: { short: "o", value: "FILE", help: "Write the PDF here; {file} is the input's name; - is stdout" },
    key: { value: "FILE", help: "The private key: PEM, DER, PKCS#12 or the output of seal-key; - is stdin" },
    cert: { value: "FILE", help: "The certificate and its chain, unless the key's file holds them" },
    identity: { value: "NAME", help: "Sign as one of the configuration's signing_identities" },
    "passphrase-file": { value: "FILE", help: "Read the key's passphrase from this file" },
    algorithm: { value: "NAME", help: SIGNING_ALGORITHMS.join(", "), choices: SIGNING_ALGORITHMS },
    name: { value: "TEXT", help: "The signer's name" },
    reason: { value: "TEXT", help: "Why it is signed" },
    location: { value: "TEXT", help: "Where it is signed" },
    field: { value: "NAME", help: "Fill this empty signature field" },
    visible: { help: "Draw the signature, at the bottom right of the last page" },
    page: { value: "N", help: "Draw it on this page" },
    box: { value: "X,Y[,W,H]", help: "Draw it at this place" },
    certify: {
      value: "1|2|3",
      help: "Certify it, allowing 1: no change, 2: filling and signing, 3: comments too",
      choices: ["1", "2", "3"],
    },
    timestamp: { help: "Add a timestamp from the configured authority; needs nextpdf-net" },
    ...LONG_TERM_OPTIONS,
    ...PASSWORD_OPTION,
    yes: { short: "y", help: "Sign without asking" },
  },
  examples: [
    "nextpdf sign report.pdf --cert chain.pem --key key.pem -o signed.pdf",
    "nextpdf sign contract.pdf --key me.p12 --field Buyer --reason Approved -o signed.pdf",
    "nextpdf sign report.pdf --key me.p12 --page 1 --box 120,250,70,20 -o signed.pdf",
    "nextpdf-net sign *.pdf --key me.p12 --tsa https://tsa.example --ltv --yes -o 'signed/{file}'",
  ],
  async run(cli): Promise<void> {
    const sources = cli.operands;
    const passphraseFile = cli.value("passphrase-file");
    if ([...sources, cli.value("key"), passphraseFile].filter((path) => path === "-").length > 1) {
      throw new Failure("only one of the PDF, the key and the passphrase can come from stdin");
    }
    const args: Record<string, unknown> = {
      ...longTermArguments(cli),
      ...keyArguments(cli),
      passphrase: passphraseFile ? cli.readSecret(passphraseFile) : environment("NEXTPDF_SIGN_PASSPHRASE"),
      algorithm: cli.value("algorithm"),
      signer_name: cli.value("name"),
      reason: cli.value("reason"),
      location: cli.value("location"),
      field: cli.value("field"),
      visible: cli.has("visible") || undefined,
      page: cli.value("page"),
      ...boxOf(cli.value("box")),
      certify: cli.value("certify"),
      timestamp: cli.has("timestamp") || cli.has("tsa"),
    };
    const outputs = outputsOf(sources, cli.outputPath());
    const results: Result[] = [];
    for (const [at, source] of sources.entries()) {
      // What a person has typed for the key stays in `args`, and serves the next file too.
      const signed = cli.withPassword((password) =>
        signAsking(cli, Object.assign(args, { source, password, file_path: outputs[at] }))
      );
      results.push(
        await signed.catch((error) => {
          if (sources.length === 1 || !(error instanceof Failure) || cli.has("strict")) throw error;
          throw failureAt(`stopped at ${source} (${plural(at, "file")} written)`, error);
        }),
      );
    }
    const { file_path, signer, algorithm } = results[0].data!;
    const files = results.map(({ data }, at) => ({ source: sources[at], ...data }));
    const whole = { data: { files }, warnings: results.flatMap(({ warnings }) => warnings) };
    const written = sources.length === 1 ? file_path : plural(sources.length, "file");
    await cli.reportWritten(
      sources.length === 1 ? results[0] : whole,
      `Wrote ${written}, signed by ${signer} with ${algorithm}`,
    );
  },
};

/** Only the tool can tell whether the key needs a passphrase or a certificate, so a terminal is asked when it says so. */
async function signAsking(cli: Invocation, args: Record<string, unknown>): Promise<Result> {
  for (let tries = 0;;) {
    try {
      return await cli.call("sign_pdf", args, { confirm: !cli.has("yes") });
    } catch (error) {
      if (error instanceof MissingCertificate && !args.identity) {
        if (!canAsk()) throw new Failure(error.message, "pass --cert FILE, or set NEXTPDF_SIGN_CERT");
        args.certificate = toBase64(readKeyMaterial(cli, cli.required("cert", "Certificate file")));
      } else if (error instanceof PasswordFailure && !(error instanceof LockedPdf)) {
        if (!canAsk() || tries++ === PASSPHRASE_TRIES) {
          throw new Failure(error.message, "give it with --passphrase-file FILE or in NEXTPDF_SIGN_PASSPHRASE");
        }
        if (args.passphrase !== undefined) note(error.message);
        args.passphrase = askSecret("Passphrase: ");
      } else throw error;
    }
  }
}

function boxOf(typed: string | undefined): Record<string, string> {
  if (typed === undefined) return {};
  const parts = typed.trim().split(/[\s,]+/);
  if (parts.length !== 2 && parts.length !== 4) {
    throw new Failure("--box takes two or four numbers", "write x,y or x,y,width,height, such as 120,250,70,20");
  }
  return Object.fromEntries(parts.map((part, index) => [["x", "y", "width", "height"][index], part]));
}
