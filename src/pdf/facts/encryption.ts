import { getDict, getName, getNumber } from "../entries.ts";
import type { PdfFile } from "../pdf_file.ts";

/** By bit position, from 1 (ISO 32000-2, table 22). */
const PERMISSIONS = { print: 3, modify: 4, copy: 5, annotate: 6, fill_forms: 9, assemble: 11 };
const CIPHERS: Record<string, string> = { AESV2: "AES-128", AESV3: "AES-256", AESV4: "AES-256-GCM" };

export interface Encryption {
  algorithm: string;
  revision?: number;
  permissions: string[];
}

export function readEncryption(file: PdfFile): Encryption | undefined {
  const encrypt = getDict(file.trailer, "Encrypt");
  if (!encrypt) return undefined;
  const filter = getDict(getDict(encrypt, "CF"), getName(encrypt, "StmF") ?? "StdCF");
  const rc4Bits = filter ? 128 : getNumber(encrypt, "V") === 1 ? 40 : getNumber(encrypt, "Length") ?? 40;
  const flags = getNumber(encrypt, "P") ?? 0;
  return {
    algorithm: CIPHERS[getName(filter, "CFM") ?? ""] ?? `RC4-${rc4Bits}`,
    revision: getNumber(encrypt, "R"),
    permissions: Object.entries(PERMISSIONS).filter(([, bit]) => flags & 1 << bit - 1).map(([name]) => name),
  };
}
