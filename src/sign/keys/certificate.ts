import { quote } from "../../base/failure.ts";
import { Asn1, TAG, tagged } from "../asn1.ts";
import { isoSeconds } from "../dates.ts";

export interface Name {
  raw: Uint8Array;
  /** Such as `CN=Accounts, O=Example`. */
  text: string;
  /** What a person would call it: the common name, or failing that the nearest thing. */
  short: string;
  /** Equal for names that RFC 5280, 7.1 takes as the same. */
  key: string;
}

export interface Certificate {
  raw: Uint8Array;
  /** The whole INTEGER element. */
  serial: Uint8Array;
  subject: Name;
  issuer: Name;
  notBefore: Date;
  notAfter: Date;
  publicKeyInfo: Asn1;
  keyId?: Uint8Array;
  /** Undefined without basic constraints. */
  isAuthority?: boolean;
  pathLength?: number;
  maySignDocuments: boolean;
  maySignCertificates: boolean;
  /** Extensions that restrict it in ways that are not evaluated here. */
  unevaluated: string[];
  /** What the issuer signed, how, and the value. */
  signature: { message: Uint8Array; algorithm: Asn1; value: Uint8Array };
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

const KEY_ID = "2.5.29.14";
const KEY_USAGE = "2.5.29.15";
const BASIC_CONSTRAINTS = "2.5.29.19";
const NAME_CONSTRAINTS = "2.5.29.30";
const EXTENDED_KEY_USAGE = "2.5.29.37";
/** Alternative names, policies and qualified statements describe a certificate without narrowing a path. */
const DESCRIPTIVE = ["2.5.29.17", "2.5.29.32", "2.5.29.54", "1.3.6.1.5.5.7.1.3"];
const UNDERSTOOD = new Set([KEY_ID, KEY_USAGE, BASIC_CONSTRAINTS, EXTENDED_KEY_USAGE, ...DESCRIPTIVE]);
const [DIGITAL_SIGNATURE, NON_REPUDIATION, KEY_CERT_SIGN] = [0x80, 0x40, 0x04];
/** TLS server and code signing: a certificate for nothing else was not issued to sign documents. */
const FOREIGN_PURPOSES = new Set(["1.3.6.1.5.5.7.3.1", "1.3.6.1.5.5.7.3.3"]);

export function readName(name: Asn1): Name {
  const parts = name.items.flatMap((set) => set.items).map((pair) => ({
    type: ATTRIBUTE_NAMES.get(pair.at(0).oid) ?? pair.at(0).oid,
    value: pair.at(1).text,
  }));
  const text = parts.map(({ type, value }) => `${type}=${value.replace(/[\\,]/g, "\\$&")}`).join(", ");
  const best = ["CN", "O", "email"].flatMap((wanted) => parts.findLast(({ type }) => type === wanted) ?? [])[0];
  return { raw: name.raw, text, short: best?.value ?? text, key: text.toLowerCase().replace(/\s+/g, " ") };
}

/** RFC 5280, 4.1. */
export function readCertificate(certificate: Asn1): Certificate {
  const body = certificate.at(0);
  const field = (index: number): Asn1 => body.at(index + (body.at(0).tag === tagged(0) ? 1 : 0));
  const extensions = (body.find(tagged(3))?.at(0).items ?? []).map((item) => ({
    id: item.at(0).oid,
    critical: isTrue(item),
    value: item.at(-1).bytes,
  }));
  function extension(wanted: string): Asn1 | undefined {
    const found = extensions.find(({ id }) => id === wanted);
    return found && Asn1.parse(found.value);
  }
  const constraints = extension(BASIC_CONSTRAINTS);
  const usage = extension(KEY_USAGE)?.bits[0] ?? 0xff;
  const foreign = extension(EXTENDED_KEY_USAGE)?.items.every((purpose) => FOREIGN_PURPOSES.has(purpose.oid));
  return {
    raw: certificate.raw,
    serial: field(0).raw,
    issuer: readName(field(2)),
    notBefore: field(3).at(0).date,
    notAfter: field(3).at(1).date,
    subject: readName(field(4)),
    publicKeyInfo: field(5),
    keyId: extension(KEY_ID)?.bytes,
    isAuthority: constraints && isTrue(constraints),
    pathLength: constraints?.find(TAG.integer)?.number,
    maySignDocuments: (usage & (DIGITAL_SIGNATURE | NON_REPUDIATION)) !== 0 && !foreign,
    maySignCertificates: (usage & KEY_CERT_SIGN) !== 0,
    unevaluated: extensions
      .filter(({ id, critical }) => id === NAME_CONSTRAINTS || critical && !UNDERSTOOD.has(id))
      .map(({ id }) => id),
    signature: { message: body.raw, algorithm: certificate.at(1), value: certificate.at(2).bits },
  };
}

/** The BOOLEAN inside a sequence, which is false when left out. */
function isTrue(holder: Asn1): boolean {
  return Boolean(holder.find(TAG.boolean)?.bytes[0]);
}

/** Why the certificate is not valid at `now`, if it is not. */
export function validityProblem({ subject, notBefore, notAfter }: Certificate, now: Date): string | undefined {
  const named = `the certificate of ${quote(subject.short)}`;
  if (now > notAfter) return `${named} expired on ${isoSeconds(notAfter)}`;
  if (now < notBefore) return `${named} is not valid until ${isoSeconds(notBefore)}`;
}
