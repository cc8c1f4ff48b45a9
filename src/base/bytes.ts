import { Buffer } from "node:buffer";

function view(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function dataView(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

const encoder = new TextEncoder();

export function utf8(text: string): Uint8Array<ArrayBuffer> {
  return encoder.encode(text);
}

/** One byte a character: the form of PDF syntax. */
export function latin1Bytes(text: string): Uint8Array {
  // Most is ASCII, which the native encoder takes many times faster.
  const encoded = utf8(text);
  return encoded.length === text.length ? encoded : Buffer.from(text, "latin1");
}

export function latin1Text(bytes: Uint8Array): string {
  return view(bytes).toString("latin1");
}

export function toBase64(bytes: Uint8Array): string {
  return view(bytes).toString("base64");
}

/** Undefined unless the text is base64, in either alphabet; line breaks are allowed. */
export function fromBase64(text: string): Uint8Array | undefined {
  return /[^A-Za-z0-9+/_=\s-]|=\s*[^=\s]/.test(text) ? undefined : Buffer.from(text, "base64");
}

export function toHex(bytes: Uint8Array): string {
  return view(bytes).toString("hex");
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
