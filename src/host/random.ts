import { toHex } from "../base/bytes.ts";

export function randomBytes(count: number): Uint8Array<ArrayBuffer> {
  return crypto.getRandomValues(new Uint8Array(count));
}

export function randomHex(digits: number): string {
  return toHex(randomBytes(digits / 2));
}
