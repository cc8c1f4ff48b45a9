import { toBase64, utf8 } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { isRecord, parseJson } from "../../base/parse_data.ts";
import { COMMAND_PATHS } from "../../executor/path_policy.ts";
import { environment } from "../../host/environment.ts";
import { canAsk } from "../../host/terminal.ts";
import type { Invocation } from "../invocation.ts";

/** The file at `path`. A key typed in place of its path must not come back in "no such file". */
export function readKeyMaterial(cli: Invocation, path: string): Uint8Array {
  if (/-----BEGIN|^\s*\{|^M[A-Za-z0-9+/=\s]{60,}$|^LS0t/.test(path) && !COMMAND_PATHS.exists(path)) {
    throw new Failure(
      "a key or certificate was given as an argument, where its file is wanted",
      "name the file, pipe it to --key -, or set NEXTPDF_SIGN_KEY and NEXTPDF_SIGN_CERT",
    );
  }
  return cli.readBytes(path);
}

/** The arguments of sign_pdf that say who signs, from options, the environment or a terminal. */
export function keyArguments(cli: Invocation): Record<string, unknown> {
  const identity = cli.value("identity");
  if (identity) {
    if (cli.has("key") || cli.has("cert")) throw new Failure("--identity stands in place of --key and --cert");
    return { identity };
  }
  const material = (option: string, name: "NEXTPDF_SIGN_KEY" | "NEXTPDF_SIGN_CERT"): Uint8Array | undefined => {
    const [path, text] = [cli.value(option), environment(name)];
    return path !== undefined ? readKeyMaterial(cli, path) : text === undefined ? undefined : utf8(text);
  };
  let key = material("key", "NEXTPDF_SIGN_KEY");
  const certificate = material("cert", "NEXTPDF_SIGN_CERT");
  if (!key && !canAsk()) {
    throw new Failure("the key is missing", "pass --key FILE or --identity NAME, or set NEXTPDF_SIGN_KEY");
  }
  key ??= readKeyMaterial(cli, cli.required("key", "Key file"));
  if (key.length === 0) throw new Failure("the key's file is empty");
  return { certificate: certificate && toBase64(certificate), ...sealedKey(key) ?? { private_key: toBase64(key) } };
}

/** What seal-key printed, if that is what the bytes are. */
function sealedKey(bytes: Uint8Array): Record<string, unknown> | undefined {
  const text = new TextDecoder().decode(bytes);
  if (!text.trimStart().startsWith("{")) return undefined;
  const sealed = parseJson(text, "the sealed key");
  if (!isRecord(sealed) || !sealed.private_key || !sealed.transport_encryption) {
    throw new Failure("the sealed key lacks private_key or transport_encryption", "make it with nextpdf seal-key");
  }
  return { private_key: sealed.private_key, transport_encryption: sealed.transport_encryption };
}
