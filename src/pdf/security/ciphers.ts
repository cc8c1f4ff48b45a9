import { type Cipheriv, createCipheriv, createDecipheriv, createHash, type Decipheriv, randomBytes } from "node:crypto";
import { concatBytes } from "../../base/bytes.ts";

const BLOCK = 16;
const STEP = 1 << 16;
export const ZERO_IV = new Uint8Array(BLOCK);

export function digest(algorithm: string, ...parts: Uint8Array[]): Uint8Array {
  return createHash(algorithm).update(concatBytes(parts)).digest();
}

/** Its own inverse. No current library offers it, and older files need it. */
export function rc4(key: Uint8Array, data: Uint8Array): Uint8Array {
  const state = new Uint8Array(256).map((_, at) => at);
  const swap = (a: number, b: number): void => {
    const held = state[a];
    state[a] = state[b];
    state[b] = held;
  };
  for (let i = 0, j = 0; i < 256; i++) swap(i, j = (j + state[i] + key[i % key.length]) & 0xff);
  const out = new Uint8Array(data.length);
  for (let at = 0, i = 0, j = 0; at < data.length; at++) {
    i = (i + 1) & 0xff;
    swap(i, j = (j + state[i]) & 0xff);
    out[at] = data[at] ^ state[(state[i] + state[j]) & 0xff];
  }
  return out;
}

/** AES-CBC over whole blocks, without padding. */
export function aesBlocks(way: "encrypt" | "decrypt", key: Uint8Array, iv: Uint8Array, data: Uint8Array): Uint8Array {
  const cipher = (way === "encrypt" ? createCipheriv : createDecipheriv)(`aes-${8 * key.length}-cbc`, key, iv);
  cipher.setAutoPadding(false);
  return pipe(data, cipher, new Uint8Array(data.length), 0);
}

/** Writes into `out` from `start` on. It goes in steps, since large results of `update` are long in being freed. */
function pipe(data: Uint8Array, cipher: Cipheriv | Decipheriv, out: Uint8Array, start: number): Uint8Array {
  let end = start;
  for (let at = 0; at < data.length; at += STEP) {
    const part = cipher.update(data.subarray(at, at + STEP));
    out.set(part, end);
    end += part.length;
  }
  out.set(cipher.final(), end);
  return out;
}

/** ISO 32000-2, 7.6.3: a random vector comes first, and padding last. */
export function aesEncrypt(key: Uint8Array, data: Uint8Array): Uint8Array {
  const iv = randomBytes(BLOCK), cipher = createCipheriv(`aes-${8 * key.length}-cbc`, key, iv);
  const out = new Uint8Array(aesEncryptedLength(data.length));
  out.set(iv);
  return pipe(data, cipher, out, BLOCK);
}

export function aesEncryptedLength(plainLength: number): number {
  return plainLength - plainLength % BLOCK + 2 * BLOCK;
}

/** As readers do, it takes an empty string left unencrypted, bytes after the last block, and missing padding. */
export function aesDecrypt(key: Uint8Array, data: Uint8Array): Uint8Array {
  const end = data.length - data.length % BLOCK;
  if (end <= BLOCK) return new Uint8Array();
  const plain = aesBlocks("decrypt", key, data.subarray(0, BLOCK), data.subarray(BLOCK, end));
  const padding = plain.at(-1)!;
  const isPadded = padding > 0 && padding <= BLOCK && plain.subarray(-padding).every((byte) => byte === padding);
  return isPadded ? plain.subarray(0, -padding) : plain;
}
