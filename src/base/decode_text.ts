import { Failure, quote } from "./failure.ts";

/** Strict, so that a file in another encoding is refused and never garbled. Drops a byte order mark. */
export function decodeText(bytes: Uint8Array, name: string, encoding = "utf-8"): string {
  const decoder = strictDecoder(encoding);
  const hint = "save it as UTF-8; nextpdf create also takes --encoding, such as windows-1252, shift_jis or utf-16";
  const problem = `${name} is not ${decoder.encoding.toUpperCase()} text`;
  let text: string;
  try {
    text = decoder.decode(bytes);
  } catch (error) {
    throw error instanceof TypeError ? new Failure(problem, hint) : error;
  }
  // UTF-16 without a byte order mark is valid UTF-8, with a NUL in every other place.
  const nul = text.indexOf("\0");
  if (nul >= 0) {
    throw new Failure(`${problem}: line ${text.slice(0, nul).split("\n").length} has a NUL character`, hint);
  }
  return text;
}

function strictDecoder(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new Failure(`unknown encoding ${quote(encoding)}`, "try utf-8, utf-16, windows-1252, shift_jis or gbk");
  }
}
