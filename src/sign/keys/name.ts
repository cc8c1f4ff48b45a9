import { latin1Text } from "../../base/bytes.ts";
import { type Asn1, tagged } from "../asn1.ts";

export interface Name {
  raw: Uint8Array;
  /** Such as `CN=Accounts, O=Example`. */
  text: string;
  /** What a person would call it: the common name, or failing that the nearest thing. */
  short: string;
  /** Equal for names that RFC 5280, 7.1 takes as the same. A name's key starts with that of each name above it. */
  key: string;
  emails: string[];
}

/** The tag numbers of GeneralName (RFC 5280, 4.2.1.6). */
export const FORM = { email: 1, dns: 2, directory: 4, uri: 6, ip: 7 } as const;

export interface GeneralName {
  form: number;
  /** A directory name's key, or the content with one byte a character. */
  value: string;
}

const ATTRIBUTE_NAMES = new Map([
  ["2.5.4.3", "CN"],
  ["2.5.4.4", "SN"],
  ["2.5.4.5", "serialNumber"],
  ["2.5.4.6", "C"],
  ["2.5.4.7", "L"],
  ["2.5.4.8", "ST"],
  ["2.5.4.10", "O"],
  ["2.5.4.11", "OU"],
  ["2.5.4.12", "title"],
  ["2.5.4.42", "GN"],
  ["2.5.4.97", "organizationIdentifier"],
  ["0.9.2342.19200300.100.1.25", "DC"],
  ["1.2.840.113549.1.9.1", "email"],
]);

/** RFC 4518, section 2: case, compatibility forms, invisible characters and runs of spaces do not count. */
function prepared(value: string): string {
  return value.replace(/\p{Default_Ignorable_Code_Point}/gu, "").normalize("NFKC").toLowerCase().replace(/\s+/g, " ")
    .trim();
}

export function readName(name: Asn1): Name {
  const levels = name.items.map((set) =>
    set.items.map((pair) => ({ type: ATTRIBUTE_NAMES.get(pair.at(0).oid) ?? pair.at(0).oid, value: pair.at(1).text }))
  );
  const parts = levels.flat();
  const text = parts.map(({ type, value }) => `${type}=${value.replace(/[\\,]/g, "\\$&")}`).join(", ");
  const best = ["CN", "O", "email"].flatMap((wanted) => parts.findLast(({ type }) => type === wanted) ?? [])[0];
  return {
    raw: name.raw,
    text,
    short: best?.value ?? text,
    key: levels.map((level) => JSON.stringify(level.map(({ type, value }) => `${type}=${prepared(value)}`).sort()))
      .join(""),
    emails: parts.filter(({ type }) => type === "email").map(({ value }) => value),
  };
}

export function readGeneralName(name: Asn1): GeneralName {
  const value = name.tag === tagged(FORM.directory) ? readName(name.at(0)).key : latin1Text(name.bytes);
  return { form: name.tag & 0x1f, value };
}
