import { fromBase64, toBase64 } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";

/** AES-GCM parameters, each in base64. */
export interface Envelope {
  key: string;
  nonce: string;
  aad?: string;
}

export const NONCE_BYTES = 12;
const KEY_BYTES = [16, 24, 32];
const TAG_BYTES = 16;

/** Base64 of the ciphertext followed by its tag. */
export async function seal(plain: Uint8Array, envelope: Envelope): Promise<string> {
  const { key, parameters } = readEnvelope(envelope);
  const sealed = await crypto.subtle.encrypt(parameters, await importKey(key, "encrypt"), new Uint8Array(plain));
  return toBase64(new Uint8Array(sealed));
}

export async function unseal(sealed: string, envelope: Envelope): Promise<Uint8Array> {
  const { key, parameters } = readEnvelope(envelope);
  if (sealed.includes("-----BEGIN")) {
    throw new Failure("the private key is plain PEM, but an envelope was given", "seal it, or leave the envelope out");
  }
  const data = decode(sealed, "sealed key");
  if (data.length <= TAG_BYTES) {
    throw new Failure(`the sealed key is ${data.length} bytes, too short for a ciphertext and its 16-byte tag`);
  }
  const secret = await importKey(key, "decrypt");
  try {
    return new Uint8Array(await crypto.subtle.decrypt(parameters, secret, data));
  } catch {
    throw new Failure(
      "the envelope could not be decrypted: its key, nonce or AAD is wrong, or the sealed key was altered",
      "use the values that the key was sealed with",
    );
  }
}

/** WebCrypto would take a nonce of another size, so every size is checked here first. */
function readEnvelope(envelope: Envelope): { key: Uint8Array<ArrayBuffer>; parameters: AesGcmParams } {
  const key = decode(envelope.key, "envelope's key");
  const iv = decode(envelope.nonce, "envelope's nonce");
  if (!KEY_BYTES.includes(key.length)) {
    throw new Failure(`the envelope's key is ${key.length} bytes; it must be 16, 24 or 32`, "give it in base64");
  }
  if (iv.length !== NONCE_BYTES) {
    throw new Failure(`the envelope's nonce is ${iv.length} bytes; it must be exactly 12`, "give it in base64");
  }
  const additionalData = decode(envelope.aad ?? "", "envelope's AAD");
  return { key, parameters: { name: "AES-GCM", iv, additionalData, tagLength: TAG_BYTES * 8 } };
}

function decode(text: string, what: string): Uint8Array<ArrayBuffer> {
  const bytes = fromBase64(text);
  if (!bytes) throw new Failure(`the ${what} is not base64`);
  return new Uint8Array(bytes);
}

function importKey(key: Uint8Array<ArrayBuffer>, use: KeyUsage): Promise<CryptoKey> {
  return crypto.subtle.importKey("raw", key, "AES-GCM", false, [use]);
}
