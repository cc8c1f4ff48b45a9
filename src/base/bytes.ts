export function dataView(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Up to this many bytes, a native decoder costs more to call than it saves. */
const SHORT = 1024;

const encoder = new TextEncoder();

export function utf8(text: string): Uint8Array<ArrayBuffer> {
  return encoder.encode(text);
}

/** One byte a character: the form of PDF syntax. */
export function latin1Bytes(text: string): Uint8Array {
  // Most is ASCII, which the native encoder takes many times faster.
  const encoded = utf8(text);
  if (encoded.length === text.length) return encoded;
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** The decoder of that name would read windows-1252. */
export function latin1Text(bytes: Uint8Array): string {
  if (bytes.length <= SHORT) return String.fromCharCode.apply(null, bytes as unknown as number[]);
  return new TextDecoder("utf-16le").decode(new Uint16Array(bytes));
}

export function toBase64(bytes: Uint8Array): string {
  return bytes.toBase64();
}

/** Undefined unless the text is base64, in either alphabet; line breaks are allowed. */
export function fromBase64(text: string): Uint8Array | undefined {
  if (/[^A-Za-z0-9+/_=\s-]|=\s*[^=\s]/.test(text)) return undefined;
  const digits = text.replace(/[\s=]+/g, "").replaceAll("-", "+").replaceAll("_", "/");
  // One digit alone holds no byte.
  return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

export function toHex(bytes: Uint8Array): string {
  return bytes.toHex();
}

export function sameBytes(one: Uint8Array, other: Uint8Array): boolean {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** In hexadecimal. */
export async function sha256(bytes: Uint8Array): Promise<string> {
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource)));
}
