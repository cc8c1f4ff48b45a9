import { Failure, LockedPdf } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import { passwordForms } from "../../base/password_forms.ts";
import { PERMISSIONS, permissionsIn } from "../../base/permissions.ts";
import { get, getDict, getList, getName, getNumber } from "../entries.ts";
import { PDFBool, type PDFDict, PDFNull, type PDFObject } from "../objects.ts";
import type { PdfFile } from "../pdf_file.ts";
import { serialize } from "../serialize.ts";
import { nameText, stringBytes } from "../text_strings.ts";
import { fileKey, type Lock } from "./file_key.ts";
import type { Method, Security } from "./security.ts";

export interface Credential {
  /** The user's or the owner's. The empty one is tried too. */
  password?: string;
  /** What messages call the file. */
  name?: string;
}

const KEY_BYTES: Record<Method, number | undefined> = { None: undefined, V2: undefined, AESV2: 16, AESV3: 32 };

function lockOf(encrypt: PDFDict, id: Uint8Array): Lock {
  const [O, U, OE, UE] = ["O", "U", "OE", "UE"].map((key) => stringBytes(get(encrypt, key)) ?? new Uint8Array());
  const [version, revision, flags, bits] = ["V", "R", "P", "Length"].map((key) => getNumber(encrypt, key) ?? 0);
  // Some producers give the length in bytes.
  const stated = Math.min(16, Math.max(5, bits < 40 ? bits : bits >> 3));
  const keyBytes = revision >= 5 ? 32 : version >= 4 ? 16 : version <= 1 ? 5 : stated;
  const hidesMetadata = version < 4 || get(encrypt, "EncryptMetadata") !== PDFBool.False;
  return { O, U, OE, UE, revision, flags, keyBytes, id, hidesMetadata };
}

/** Undefined if one of them is unknown, or does not go with the key. */
function methodsOf(encrypt: PDFDict, lock: Lock): Pick<Security, "methods" | "filters"> | undefined {
  const listed = getDict(encrypt, "CF");
  const filters = new Map(
    listed?.keys().map((key) => [nameText(key), (getName(listed.lookup(key), "CFM") ?? "None") as Method]),
  );
  const fits = (method: Method): boolean =>
    Object.hasOwn(KEY_BYTES, method) && (KEY_BYTES[method] ?? lock.keyBytes) === lock.keyBytes;
  if (!filters.values().every(fits)) return undefined;
  const named = (key: string): Method =>
    (getNumber(encrypt, "V") ?? 0) < 4 ? "V2" : filters.get(getName(encrypt, key) ?? "Identity") ?? "None";
  const streams = named("StmF");
  const attachments = get(encrypt, "EFF") ? named("EFF") : streams;
  const metadata = lock.hidesMetadata ? streams : "None";
  return { filters, methods: { strings: named("StrF"), streams, attachments, metadata } };
}

function withoutReferences(file: PdfFile, object: PDFObject): string {
  let followed = 0;
  const inline = (value: PDFObject): string =>
    serialize(value, (ref) => inline(++followed > LIMITS.nesting ? PDFNull : file.resolve(ref) ?? PDFNull));
  return inline(object);
}

/** Opens the standard security handler of a file that is still locked, of any revision from 2 to 6. */
export function openSecurity(file: PdfFile, { password, name = "the file" }: Credential): Security {
  const encrypt = getDict(file.trailer, "Encrypt") ?? file.makeDict();
  const lock = lockOf(encrypt, stringBytes(getList(file.trailer, "ID")[0]) ?? new Uint8Array());
  const methods = methodsOf(encrypt, lock);
  if (getName(encrypt, "Filter") !== "Standard" || !(lock.revision >= 2 && lock.revision <= 6) || !methods) {
    throw new Failure(
      `${name} is encrypted with a certificate or another unsupported scheme`,
      "save a copy without encryption from a program that opens it",
    );
  }
  for (const form of [...password ? passwordForms(password) : [], new Uint8Array()]) {
    for (const role of ["owner", "user"] as const) {
      const key = fileKey(lock, form, role);
      if (!key) continue;
      return {
        ...methods,
        key,
        dictionary: withoutReferences(file, encrypt),
        id: lock.id.length > 0 || lock.revision < 5 ? lock.id : undefined,
        isOwner: role === "owner",
        restricts: permissionsIn(lock.flags).length < PERMISSIONS.length,
      };
    }
  }
  throw new LockedPdf(name, password);
}
