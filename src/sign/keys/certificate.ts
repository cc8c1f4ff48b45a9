import { quote } from "../../base/failure.ts";
import { type Asn1, TAG, tagged } from "../asn1.ts";
import { isoSeconds } from "../dates.ts";
import { Unsupported } from "../unsupported.ts";
import { type Extensions, readExtensions } from "./extensions.ts";
import { type Name, readName } from "./name.ts";

export interface Certificate extends Extensions {
  raw: Uint8Array;
  version: number;
  /** The whole INTEGER element. */
  serial: Uint8Array;
  subject: Name;
  issuer: Name;
  notBefore: Date;
  notAfter: Date;
  publicKeyInfo: Asn1;
  /** What the issuer signed, how, and the value. */
  signature: { message: Uint8Array; algorithm: Asn1; value: Uint8Array };
}

const MAX_CERTIFICATES = 100;

/** RFC 5280, 4.1. */
export function readCertificate(certificate: Asn1): Certificate {
  const body = certificate.at(0);
  const version = body.at(0).tag === tagged(0) ? body.at(0).at(0) : undefined;
  const field = (index: number): Asn1 => body.at(index + (version ? 1 : 0));
  return {
    ...readExtensions(body.find(tagged(3))?.at(0).items ?? []),
    ...field(1).at(0).oid !== certificate.at(1).at(0).oid && { defect: "names two signature algorithms" },
    raw: certificate.raw,
    version: (version?.number ?? 0) + 1,
    serial: field(0).raw,
    issuer: readName(field(2)),
    notBefore: field(3).at(0).date,
    notAfter: field(3).at(1).date,
    subject: readName(field(4)),
    publicKeyInfo: field(5),
    signature: { message: body.raw, algorithm: certificate.at(1), value: certificate.at(2).bits },
  };
}

/** As when an authority signs its new key with its old one (RFC 5280, 6.1). */
export function isSelfIssued({ subject, issuer }: Certificate): boolean {
  return subject.key === issuer.key;
}

/** How a message speaks of it. */
export function certificateOf({ subject }: Certificate): string {
  return `the certificate of ${quote(subject.short)}`;
}

/** Why the certificate is not valid at `now`, if it is not. */
export function validityProblem(certificate: Certificate, now: Date): string | undefined {
  const { notBefore, notAfter } = certificate;
  if (now > notAfter) return `${certificateOf(certificate)} expired on ${isoSeconds(notAfter)}`;
  if (now < notBefore) return `${certificateOf(certificate)} is not valid until ${isoSeconds(notBefore)}`;
}

/** Those that a SignedData (RFC 5652, 5.1) carries. */
export function certificatesIn(signedData: Asn1): Certificate[] {
  const items = signedData.find(tagged(0))?.items.filter((item) => item.tag === TAG.sequence) ?? [];
  if (items.length > MAX_CERTIFICATES) throw new Unsupported(`a set of more than ${MAX_CERTIFICATES} certificates`);
  return items.map(readCertificate);
}
