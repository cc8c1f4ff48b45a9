import { toBase64, utf8 } from "../../base/bytes.ts";
import { Failure, failureAt } from "../../base/failure.ts";
import { environment } from "../../host/environment.ts";
import { fileInfo, writeFile } from "../../host/files.ts";
import { randomBytes } from "../../host/random.ts";
import { writeStdout } from "../../host/stdio.ts";
import type { Command } from "../command.ts";
import { warn } from "../messages.ts";
import { readKeyMaterial } from "./key_arguments.ts";

const OWNER_ONLY = 0o600;
const KEY_BYTES = 32;

export const sealKey: Command = {
  name: "seal-key",
  summary: "Wrap a private key in the AES-GCM envelope that sign and sign_pdf accept",
  operands: ["KEY.pem"],
  details: "Prints the private_key and transport_encryption arguments as JSON. The envelope's key is\n" +
    "NEXTPDF_ENVELOPE_KEY if that is set, else a new one, which goes to --key-out or else into the JSON.",
  options: {
    output: { short: "o", value: "FILE", help: "Write the JSON here instead" },
    "key-out": { value: "FILE", help: "Make a new envelope key and write it to this new file" },
    aad: { value: "TEXT", help: "Bind the envelope to this text" },
  },
  examples: [
    "nextpdf seal-key key.pem --key-out envelope.key -o sealed.json",
    'NEXTPDF_ENVELOPE_KEY="$(cat envelope.key)" nextpdf sign in.pdf --cert cert.pem --key sealed.json -o out.pdf',
  ],
  async run(cli): Promise<void> {
    const { holdsKey, NONCE_BYTES, seal } = await import("../../sign/mod.ts");
    const [path] = cli.operands;
    const [output = "-", keyOut, label] = ["output", "key-out", "aad"].map((name) => cli.value(name));
    const plain = readKeyMaterial(cli, path);
    try {
      if (!holdsKey(plain)) throw new Failure("it holds no private key", "give a PEM, DER or PKCS#12 key file");
    } catch (error) {
      throw failureAt(`cannot seal ${path}`, error);
    }
    // Another envelope may depend on the key that is there.
    if (keyOut && (fileInfo(keyOut) || keyOut === output)) {
      throw new Failure(
        `${keyOut} is already taken`,
        "name a new file; to seal with an existing key, set NEXTPDF_ENVELOPE_KEY",
      );
    }

    const kept = keyOut ? undefined : environment("NEXTPDF_ENVELOPE_KEY");
    const key = kept ?? toBase64(randomBytes(KEY_BYTES));
    const envelope = { nonce: toBase64(randomBytes(NONCE_BYTES)), aad: label && toBase64(utf8(label)) };
    const apart = Boolean(kept ?? keyOut);
    const sealed = {
      private_key: await seal(plain, { ...envelope, key }),
      transport_encryption: apart ? envelope : { key, ...envelope },
    };
    if (!apart) warn("the envelope's key is beside the ciphertext, where it hides nothing; use --key-out FILE");
    cli.stopIfWarned();
    if (keyOut) writeFile(keyOut, utf8(`${key}\n`), OWNER_ONLY);
    const json = `${JSON.stringify(sealed, null, 2)}\n`;
    if (output === "-") await writeStdout(json);
    else writeFile(output, utf8(json), OWNER_ONLY);
  },
};
