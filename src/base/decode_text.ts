import { Failure, quote } from "./failure.ts";

/** Strict, so that a file in another encoding is refused and never garbled. Drops a byte order mark. */
export function decodeText(bytes: Uint8Array, name: string, encoding = "utf-8"): string {
  const decoder = strictDecoder(encoding);
  try {
    const text = decoder.decode(bytes);
    // UTF-16 without a byte order mark is valid UTF-8, with a NUL in every other place.
    if (!text.includes("\0")) return text;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  throw new Failure(
    `${name} is not ${decoder.encoding.toUpperCase()} text`,
    "save it as UTF-8, or name its encoding to nextpdf create, such as --encoding windows-1252, shift_jis or utf-16",
  );
}

function strictDecoder(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new Failure(`unknown encoding ${quote(encoding)}`, "try utf-8, utf-16, windows-1252, shift_jis or gbk");
  }
}
