import { Buffer } from "node:buffer";
import { createDecipheriv, createHash, pbkdf2Sync, scryptSync } from "node:crypto";
import { concatBytes, latin1Bytes, latin1Text, utf8 } from "../../base/bytes.ts";
import { Failure, PasswordFailure } from "../../base/failure.ts";
import { Asn1, Malformed, TAG } from "../asn1.ts";
import { Unsupported } from "../unsupported.ts";
import type { PemBlock } from "./pem.ts";

interface Cipher {
  name: string;
  keyBytes: number;
}

const TRIPLE_DES = { name: "des-ede3-cbc", keyBytes: 24 };
const CIPHERS = new Map<string, Cipher>([
  ["2.16.840.1.101.3.4.1.2", { name: "aes-128-cbc", keyBytes: 16 }],
  ["2.16.840.1.101.3.4.1.22", { name: "aes-192-cbc", keyBytes: 24 }],
  ["2.16.840.1.101.3.4.1.42", { name: "aes-256-cbc", keyBytes: 32 }],
  ["1.2.840.113549.3.7", TRIPLE_DES],
]);
const PKCS12_CIPHERS = new Map<string, Cipher>([
  ["1.2.840.113549.1.12.1.3", TRIPLE_DES],
  ["1.2.840.113549.1.12.1.5", { name: "rc2", keyBytes: 16 }],
  ["1.2.840.113549.1.12.1.6", { name: "rc2", keyBytes: 5 }],
]);
const HMACS = new Map(
  ["sha1", "sha224", "sha256", "sha384", "sha512"].map((name, index) => [`1.2.840.113549.2.${7 + index}`, name]),
);
const PBES2 = "1.2.840.113549.1.5.13";
const PBKDF2 = "1.2.840.113549.1.5.12";
const SCRYPT = "1.3.6.1.4.1.11591.4.11";
const CONVERT = "convert it with `openssl pkcs8 -topk8 -v2 aes-256-cbc`";

/** For a whole file, in rounds of PBKDF2: a few seconds. A file states its own cost, so it must have a ceiling. */
const MAX_WORK = 10_000_000;
const PKCS12_ROUND_COST = 10;

/** Opens the encrypted parts of one file. */
export class Unlocker {
  private work = 0;

  /** With no passphrase the empty one is tried, which many PKCS#12 files have. */
  constructor(private readonly passphrase = "") {}

  /** `algorithm` is PBES2 (RFC 8018) or one of the older schemes of PKCS#12 (RFC 7292, appendix C). */
  open(algorithm: Asn1, data: Uint8Array): Promise<Asn1> {
    const [id, parameters] = [algorithm.at(0).oid, algorithm.at(1)];
    if (id === PBES2) {
      const scheme = parameters.at(1);
      const cipher = known(CIPHERS, scheme.at(0).oid);
      return this.decrypt(cipher, this.derive(parameters.at(0), cipher.keyBytes), scheme.at(1).bytes, data);
    }
    const cipher = known(PKCS12_CIPHERS, id);
    const [salt, rounds] = [parameters.at(0).bytes, parameters.at(1).number];
    this.spend(rounds * PKCS12_ROUND_COST);
    const password = Buffer.from(`${this.passphrase}\0`, "utf16le").swap16();
    const key = pkcs12Key(password, salt, rounds, 1, cipher.keyBytes);
    return this.decrypt(cipher, key, pkcs12Key(password, salt, rounds, 2, 8), data);
  }

  /** OpenSSL's own PEM encryption: the key is MD5 chained over the passphrase and the start of the IV. */
  openPem({ cipher: name, iv }: NonNullable<PemBlock["encryption"]>, data: Uint8Array): Promise<Asn1> {
    const cipher = known(new Map([...CIPHERS.values()].map((each) => [each.name, each])), name);
    const next = (before: Uint8Array): Uint8Array =>
      createHash("md5").update(before).update(utf8(this.passphrase)).update(iv.subarray(0, 8)).digest();
    const first = next(new Uint8Array());
    return this.decrypt(cipher, concatBytes([first, next(first)]).subarray(0, cipher.keyBytes), iv, data);
  }

  private derive(method: Asn1, length: number): Uint8Array {
    const [id, parameters] = [method.at(0).oid, method.at(1)];
    if (id !== PBKDF2 && id !== SCRYPT) throw new Unsupported(`its key derivation, ${id},`, CONVERT);
    const [password, salt, cost] = [utf8(this.passphrase), parameters.at(0).bytes, parameters.at(1).number];
    if (id === PBKDF2) {
      this.spend(cost);
      const hmac = parameters.find(TAG.sequence);
      return pbkdf2Sync(password, salt, cost, length, hmac ? known(HMACS, hmac.at(0).oid) : "sha1");
    }
    const [r, p] = [parameters.at(2).number, parameters.at(3).number];
    this.spend(4 * cost * r * p);
    if (cost < 2 || !Number.isInteger(Math.log2(cost)) || Math.log2(cost) >= 16 * r) throw new Malformed();
    return scryptSync(password, salt, length, { N: cost, r, p, maxmem: 2 ** 30 });
  }

  private spend(rounds: number): void {
    if (rounds < 1) throw new Malformed();
    this.work += rounds;
    if (this.work > MAX_WORK) throw new Failure("its encryption asks for more rounds than the limit", CONVERT);
  }

  private async decrypt(cipher: Cipher, key: Uint8Array, iv: Uint8Array, data: Uint8Array): Promise<Asn1> {
    const decrypt = cipher.name === "rc2" || cipher.name === "aes-192-cbc" ? await rareCipher() : commonCipher;
    try {
      const plain = decrypt(cipher.name, key, iv, data);
      const parsed = Asn1.parse(plain);
      // A wrong key gives valid padding one time in 256, but not one whole sequence as well.
      if (parsed.tag === TAG.sequence && parsed.raw.length === plain.length) return parsed;
    } catch {
      // Bad padding or bad ASN.1: the signs of a wrong passphrase.
    }
    throw new PasswordFailure(
      this.passphrase
        ? "the private key's passphrase is wrong"
        : "the private key is encrypted and needs its passphrase",
      "give it as passphrase; for an identity, the operator sets NEXTPDF_SIGN_PASSPHRASE",
    );
  }
}

function known<T>(table: Map<string, T>, id: string): T {
  const found = table.get(id);
  if (!found) throw new Unsupported(`its encryption, ${id},`, CONVERT);
  return found;
}

function commonCipher(name: string, key: Uint8Array, iv: Uint8Array, data: Uint8Array): Uint8Array {
  const decipher = createDecipheriv(name, key, iv);
  return concatBytes([decipher.update(data), decipher.final()]);
}

/** Deno has neither RC2, which guards the certificates in older PKCS#12 files, nor AES-192 in CBC mode. */
async function rareCipher(): Promise<typeof commonCipher> {
  const { default: forge } = await import("node-forge");
  return (name, key, iv, data) => {
    const decipher = name === "rc2"
      ? forge.rc2.createDecryptionCipher(latin1Text(key), key.length * 8)
      : forge.cipher.createDecipher("AES-CBC", latin1Text(key));
    decipher.start(name === "rc2" ? latin1Text(iv) : { iv: latin1Text(iv) });
    decipher.update(forge.util.createBuffer(latin1Text(data)));
    return latin1Bytes(decipher.finish() ? decipher.output.getBytes() : "");
  };
}

/** RFC 7292, B.2, with SHA-1. `purpose` is 1 for a key and 2 for an IV. */
function pkcs12Key(
  password: Uint8Array,
  salt: Uint8Array,
  rounds: number,
  purpose: number,
  length: number,
): Uint8Array {
  const BLOCK = 64;
  const stretch = (bytes: Uint8Array): Uint8Array => Buffer.alloc(Math.ceil(bytes.length / BLOCK) * BLOCK, bytes);
  const input = concatBytes([salt, password].filter((bytes) => bytes.length > 0).map(stretch));
  const pieces: Uint8Array[] = [];
  while (pieces.length * 20 < length) {
    let hash: Uint8Array = concatBytes([Buffer.alloc(BLOCK, purpose), input]);
    for (let round = 0; round < rounds; round++) hash = createHash("sha1").update(hash).digest();
    pieces.push(hash);
    // Each block of the input grows by the stretched hash plus one.
    const addend = stretch(hash);
    for (let start = 0; start < input.length; start += BLOCK) {
      for (let index = BLOCK - 1, carry = 1; index >= 0; index--, carry >>= 8) {
        carry += input[start + index] + addend[index];
        input[start + index] = carry;
      }
    }
  }
  return concatBytes(pieces).subarray(0, length);
}
