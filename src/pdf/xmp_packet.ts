import { dataView, toHex } from "../base/bytes.ts";

/** By the byte order mark, or by the zeros around the first character, which is ASCII (XML 1.0, appendix F). */
const ENCODINGS: [start: RegExp, label: string][] = [
  [/^(?:0000feff|000000)/, "utf-32be"],
  [/^(?:fffe|..00)0000/, "utf-32le"],
  [/^(?:feff|00)/, "utf-16be"],
  [/^(?:fffe|..00)/, "utf-16le"],
];

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = dataView(bytes);
  return Array.from({ length: bytes.length >> 2 }, (_, index) => {
    const code = view.getUint32(4 * index, littleEndian);
    return String.fromCodePoint(code > 0x10ffff ? 0xfffd : code);
  }).join("").replace(/^\ufeff/, "");
}

/** XMP may be in UTF-8, UTF-16 or UTF-32. The text declares no encoding, so it can be written back in UTF-8. */
export function decodeXmp(bytes: Uint8Array): string {
  const start = toHex(bytes.subarray(0, 4));
  const label = ENCODINGS.find(([pattern]) => pattern.test(start))?.[1] ?? "utf-8";
  const text = label.startsWith("utf-32")
    ? decodeUtf32(bytes, label === "utf-32le")
    : new TextDecoder(label).decode(bytes);
  return text.replace(/^\s*<\?xml\s[^>]*>/, "");
}
