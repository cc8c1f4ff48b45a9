import { permissionsIn } from "../../base/permissions.ts";
import { getDict, getName, getNumber } from "../entries.ts";
import type { PdfFile } from "../pdf_file.ts";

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
    permissions: permissionsIn(flags),
  };
}
