import { Buffer } from "node:buffer";
import { fromBase64, latin1Text, utf8 } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { mebibytes } from "../../base/limits.ts";
import { TAG } from "../asn1.ts";

export interface PemBlock {
  /** Such as `CERTIFICATE`; empty for DER that came without armour. */
  label: string;
  der: Uint8Array;
  /** From the DEK-Info header of an encrypted PKCS#1 or SEC1 key. */
  encryption?: { cipher: string; iv: Uint8Array };
}

/** Several times the size of a system's whole bundle of roots. */
const MAX_BYTES = 4 * 1024 * 1024;
/** A line end spelt out as in JSON, or a no-break space in UTF-8. */
const PASTED_SPACE = /\\{1,4}[nr]|\xc2\xa0/g;

/**
 * The blocks of a key or certificate file: PEM (RFC 7468) or DER, or either in base64, as CI secrets are stored. PEM
 * is taken however it was saved or pasted: with any line ends or none, `\n` spelt out, indented, quoted, or in UTF-16.
 */
export function readPem(input: string | Uint8Array, most: number = MAX_BYTES): PemBlock[] {
  if (input.length > most) throw new Failure(`it is larger than the limit of ${mebibytes(most)}`);
  let bytes = typeof input === "string" ? utf8(input) : input;
  // A file's base64 may itself be the content of a file.
  for (let layer = 0; layer < 3; layer++) {
    // PEM is ASCII, so dropping byte order marks and NULs reads it in UTF-8 and in either UTF-16.
    const text = latin1Text(bytes).replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)|\0/g, "").replace(PASTED_SPACE, " ");
    if (text.includes("-----BEGIN")) return readBlocks(text);
    const decoded = fromBase64(text);
    if (!decoded) return bytes[0] === TAG.sequence ? [{ label: "", der: bytes }] : [];
    bytes = decoded;
  }
  return [];
}

function readBlocks(text: string): PemBlock[] {
  return text.split("-----BEGIN").slice(1).map((block) => {
    const [head, body = "", end = ""] = block.split("-----");
    if (!end.startsWith("END")) throw new Failure("a PEM block has no END line, so it is cut short");
    const header = /DEK-Info: ?([\w-]{1,20}), ?([0-9A-F]{16,32})/i.exec(body);
    const der = fromBase64((header ? body.slice(header.index + header[0].length) : body).replaceAll("\\/", "/"));
    if (!der) throw new Failure("a PEM block holds characters that are not base64");
    const encryption = header ? { cipher: header[1].toLowerCase(), iv: Buffer.from(header[2], "hex") } : undefined;
    return { label: head.trim().replace(/\s+/g, " "), der, encryption };
  });
}
