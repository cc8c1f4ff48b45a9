// From a password to the key of a file, by the algorithms of ISO 32000-2, 7.6.4.
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { concatBytes, dataView, latin1Bytes } from "../../base/bytes.ts";
import { aesBlocks, digest, rc4, ZERO_IV } from "./ciphers.ts";

/** The strings of an encryption dictionary, under its own names. */
export interface Verifiers {
  O: Uint8Array;
  U: Uint8Array;
  OE: Uint8Array;
  UE: Uint8Array;
}

export interface Lock extends Verifiers {
  revision: number;
  keyBytes: number;
  flags: number;
  id: Uint8Array;
  hidesMetadata: boolean;
}

export type Role = "owner" | "user";

const PADDING = Buffer.from("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a", "hex");
const NOTHING = new Uint8Array();
const ALL_SET = Uint8Array.of(0xff, 0xff, 0xff, 0xff);

function same(a: Uint8Array, b: Uint8Array, length: number): boolean {
  return Buffer.compare(a.subarray(0, length), b.subarray(0, length)) === 0;
}

function littleEndian(flags: number): Uint8Array {
  const bytes = new Uint8Array(4);
  dataView(bytes).setInt32(0, flags, true);
  return bytes;
}

function padded(password: Uint8Array): Uint8Array {
  return concatBytes([password, PADDING]).subarray(0, PADDING.length);
}

function stretched({ revision, keyBytes }: Lock, ...parts: Uint8Array[]): Uint8Array {
  let hash = digest("md5", ...parts);
  for (let round = 0; revision >= 3 && round < 50; round++) hash = digest("md5", hash.subarray(0, keyBytes));
  return hash.subarray(0, keyBytes);
}

/** RC4 is a stream of its key alone, so the order of the rounds does not matter, and this undoes itself. */
function rc4Rounds({ revision }: Lock, key: Uint8Array, data: Uint8Array): Uint8Array {
  for (let round = 0; round < (revision >= 3 ? 20 : 1); round++) data = rc4(key.map((byte) => byte ^ round), data);
  return data;
}

/** Algorithms 2 and 4 to 7, for revisions 2 to 4. */
function legacyKey(lock: Lock, password: Uint8Array, role: Role): Uint8Array | undefined {
  const { revision, id } = lock, O = lock.O.subarray(0, 32);
  const user = role === "owner" ? rc4Rounds(lock, stretched(lock, padded(password)), O) : padded(password);
  const plainMetadata = revision >= 4 && !lock.hidesMetadata ? ALL_SET : NOTHING;
  const key = stretched(lock, user, O, littleEndian(lock.flags), id, plainMetadata);
  const expected = rc4Rounds(lock, key, revision >= 3 ? digest("md5", PADDING, id) : PADDING);
  return same(expected, lock.U, 16) ? key : undefined;
}

/** Algorithm 2.B. Revision 5, which only Acrobat 9 wrote, stops after the first digest. */
function hardened(revision: number, password: Uint8Array, salt: Uint8Array, user: Uint8Array): Uint8Array {
  let hash = digest("sha256", password, salt, user);
  for (let rounds = 0, last = 0; revision >= 6 && (rounds < 64 || last > rounds - 32); rounds++) {
    const repeated = concatBytes(Array(64).fill(concatBytes([password, hash, user])));
    const mixed = aesBlocks("encrypt", hash.subarray(0, 16), hash.subarray(16, 32), repeated);
    hash = digest(["sha256", "sha384", "sha512"][mixed.subarray(0, 16).reduce((sum, byte) => sum + byte) % 3], mixed);
    last = mixed.at(-1)!;
  }
  return hash.subarray(0, 32);
}

/** Algorithm 2.A. */
function modernKey({ revision, O, U, OE, UE }: Lock, password: Uint8Array, role: Role): Uint8Array | undefined {
  const [verifier, wrapped, user] = role === "owner" ? [O, OE, U.subarray(0, 48)] : [U, UE, NOTHING];
  const hash = (from: number): Uint8Array => hardened(revision, password, verifier.subarray(from, from + 8), user);
  if (wrapped.length < 32 || !same(hash(32), verifier, 32)) return undefined;
  return aesBlocks("decrypt", hash(40), ZERO_IV, wrapped.subarray(0, 32));
}

/** Undefined unless this is the password of that role. */
export function fileKey(lock: Lock, password: Uint8Array, role: Role): Uint8Array | undefined {
  return (lock.revision >= 5 ? modernKey : legacyKey)(lock, password, role);
}

/** Algorithms 8 to 10: a fresh key, and the strings by which revision 6 gives it to either password. */
export function newKey(
  passwords: Record<Role, Uint8Array>,
  flags: number,
): { key: Uint8Array; strings: Verifiers & { Perms: Uint8Array } } {
  const key = randomBytes(32);
  const wrap = (password: Uint8Array, user: Uint8Array): Uint8Array[] => {
    const [checkSalt, keySalt] = [randomBytes(8), randomBytes(8)];
    return [
      concatBytes([hardened(6, password, checkSalt, user), checkSalt, keySalt]),
      aesBlocks("encrypt", hardened(6, password, keySalt, user), ZERO_IV, key),
    ];
  };
  const [U, UE] = wrap(passwords.user, NOTHING), [O, OE] = wrap(passwords.owner, U);
  const permissions = concatBytes([littleEndian(flags), ALL_SET, latin1Bytes("Tadb"), randomBytes(4)]);
  return { key, strings: { O, U, OE, UE, Perms: aesBlocks("encrypt", key, ZERO_IV, permissions) } };
}
