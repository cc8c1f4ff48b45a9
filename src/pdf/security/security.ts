import { getList, getName, textOf } from "../entries.ts";
import { type PDFObject, PDFRawStream, type PDFRef } from "../objects.ts";
import { mapStrings } from "./map_strings.ts";
import { latin1Bytes } from "../../base/bytes.ts";
import type { LateBytes } from "../../base/output.ts";
import { aesDecrypt, aesEncrypt, aesEncryptedLength, digest, rc4 } from "./ciphers.ts";

/** A crypt filter's /CFM (ISO 32000-2, table 25). V2 is RC4. */
export type Method = "None" | "V2" | "AESV2" | "AESV3";
type Way = "encrypt" | "decrypt";

/** The standard security handler, opened: all that is needed to read a file's objects and to write more of them. */
export interface Security {
  key: Uint8Array;
  /** The encryption dictionary in PDF syntax, with no reference in it. */
  dictionary: string;
  /** The first half of the file's identifier, on which the key depends up to revision 4. */
  id?: Uint8Array;
  isOwner: boolean;
  /** Whether the permissions withhold anything. */
  restricts: boolean;
  methods: Record<"strings" | "streams" | "attachments" | "metadata", Method>;
  /** For a stream that names its own filter. */
  filters: Map<string, Method>;
}

/** Algorithms 1 and 1.A of ISO 32000-2, 7.6.3. */
export function cipher({ key }: Security, way: Way, method: Method, ref: PDFRef): (data: Uint8Array) => Uint8Array {
  if (method === "None") return (data) => data;
  const aes = way === "encrypt" ? aesEncrypt : aesDecrypt;
  if (method === "AESV3") return (data) => aes(key, data);
  const { objectNumber: number, generationNumber: generation } = ref;
  const place = Uint8Array.of(number, number >> 8, number >> 16, generation, generation >> 8);
  return (data) => {
    const own = digest("md5", key, place, latin1Bytes(method === "V2" ? "" : "sAlT")).subarray(0, key.length + 5);
    return method === "V2" ? rc4(own, data) : aes(own, data);
  };
}

function methodOf({ methods, filters }: Security, stream: PDFRawStream): Method {
  if (textOf(getList(stream, "Filter")[0]) === "Crypt") {
    return filters.get(getName(getList(stream, "DecodeParms")[0], "Name") ?? "Identity") ?? "None";
  }
  const type = getName(stream, "Type");
  return type === "Metadata" ? methods.metadata : type === "EmbeddedFile" ? methods.attachments : methods.streams;
}

/** A stream's dictionary encrypted now, and its data when it is written. */
export function encryptLate(security: Security, ref: PDFRef, stream: PDFRawStream): [PDFRawStream, LateBytes] {
  const { dict, contents } = stream, method = methodOf(security, stream);
  const sealed = mapStrings(dict, cipher(security, "encrypt", security.methods.strings, ref));
  return [PDFRawStream.of(sealed, contents), {
    length: method.startsWith("AES") ? aesEncryptedLength(contents.length) : contents.length,
    make: () => cipher(security, "encrypt", method, ref)(contents),
  }];
}

/** A copy of the indirect object `ref`, with its strings and its stream's data encrypted or decrypted. */
export function crypt(security: Security, way: Way, ref: PDFRef, object: PDFObject): PDFObject {
  const strings = cipher(security, way, security.methods.strings, ref);
  if (!(object instanceof PDFRawStream)) return mapStrings(object, strings);
  if (getName(object, "Type") === "XRef") return object;
  const data = cipher(security, way, methodOf(security, object), ref)(object.contents);
  return PDFRawStream.of(mapStrings(object.dict, strings), data);
}
