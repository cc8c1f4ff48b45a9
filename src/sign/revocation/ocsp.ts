// The Online Certificate Status Protocol (RFC 6960).
import { sameBytes } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { Asn1, der, Malformed, oid, sequence, TAG, tagged } from "../asn1.ts";
import { digest, DIGEST_OIDS, digestByOid, type DigestName } from "../cms/digests.ts";
import { type Certificate, readCertificate, validityProblem } from "../keys/certificate.ts";
import { signatureProblem } from "../path/find_path.ts";
import { extensionsOf, isUnderstood, type Statement } from "./statement.ts";

export interface Reply {
  /** The whole OCSPResponse, as a security store keeps it. */
  raw: Uint8Array;
  producedAt: Date;
  nonce?: Uint8Array;
  answers: Asn1[];
  certificates: Certificate[];
  signature: Certificate["signature"];
}

const [BASIC, NONCE, OCSP_SIGNING] = ["1.3.6.1.5.5.7.48.1.1", "1.3.6.1.5.5.7.48.1.2", "1.3.6.1.5.5.7.3.9"];
const REFUSALS = [
  ,
  "the request is malformed",
  "it has an internal error",
  "it says to try later",
  ,
  "it wants a signed request",
  "it does not answer for that certificate",
];
const [GOOD, REVOKED] = [0x80, tagged(1)];

function hashesOf(hash: DigestName, certificate: Certificate, issuer: Certificate): Uint8Array[] {
  return [digest(hash, [certificate.issuer.raw]), digest(hash, [issuer.publicKeyInfo.at(1).bits])];
}

/** SHA-1 only names the issuer here, and is all that many responders know (RFC 5019, 2.1.1). */
export function writeRequest(certificate: Certificate, issuer: Certificate, nonce: Uint8Array): Uint8Array {
  const hashes = hashesOf("sha1", certificate, issuer).map((each) => der(TAG.octets, each));
  const id = sequence(sequence(oid(DIGEST_OIDS.sha1), der(TAG.null)), ...hashes, certificate.serial);
  const extension = sequence(oid(NONCE), der(TAG.octets, der(TAG.octets, nonce)));
  return sequence(sequence(sequence(sequence(id)), der(tagged(2), sequence(extension))));
}

export function readReply(raw: Uint8Array): Reply {
  const response = Asn1.parse(raw);
  const [status] = response.at(0).bytes;
  if (response.at(0).tag !== TAG.enumerated) throw new Malformed();
  if (status !== 0) throw new Failure(`the responder refused: ${REFUSALS[status] ?? `status ${status}`}`);
  const body = response.at(1).at(0);
  if (body.at(0).oid !== BASIC) throw new Malformed();
  const basic = Asn1.parse(body.at(1).bytes);
  const data = basic.at(0);
  const [, producedAt, answers, extensions] = data.items.slice(data.at(0).tag === tagged(0) ? 1 : 0);
  if (!answers) throw new Malformed();
  const known = extensionsOf(extensions?.at(0));
  return {
    raw: response.raw,
    producedAt: producedAt.date,
    nonce: known.get(NONCE)?.value().bytes,
    answers: isUnderstood(known, [NONCE]) ? answers.items : [],
    certificates: basic.find(tagged(0))?.at(0).items.map(readCertificate) ?? [],
    signature: { message: data.raw, algorithm: basic.at(1), value: basic.at(2).bits },
  };
}

/** 4.2.2.2: the issuer itself, or one to whom it has given the job. */
export function responderOf(reply: Reply, issuer: Certificate, others: Certificate[]): Certificate | undefined {
  const isDelegate = (each: Certificate): boolean =>
    each.issuer.key === issuer.subject.key && each.purposes?.ids.includes(OCSP_SIGNING) === true && !each.defect &&
    !validityProblem(each, reply.producedAt) && !signatureProblem(each.signature, issuer);
  return [issuer, ...reply.certificates, ...others]
    .find((each) => (each === issuer || isDelegate(each)) && !signatureProblem(reply.signature, each));
}

/** Undefined unless it knows this certificate. Who signed it is for `responderOf` to say. */
export function replySays(
  { raw, answers }: Reply,
  certificate: Certificate,
  issuer: Certificate,
): Statement | undefined {
  const answer = answers.find((each) => {
    const id = each.at(0);
    return sameBytes(id.at(3).raw, certificate.serial) &&
      hashesOf(digestByOid(id.at(0).at(0).oid), certificate, issuer).every((hash, at) =>
        sameBytes(hash, id.at(at + 1).bytes)
      );
  });
  if (!answer) return undefined;
  const [, status, thisUpdate, ...rest] = answer.items;
  const [next, extensions] = [0, 1].map((number) => rest.find(({ tag }) => tag === tagged(number))?.at(0));
  if (!thisUpdate || ![GOOD, REVOKED].includes(status.tag) || !isUnderstood(extensionsOf(extensions), [])) {
    return undefined;
  }
  const revoked = status.tag === REVOKED
    ? { time: status.at(0).date, reason: status.find(tagged(0))?.at(0).bytes[0] }
    : undefined;
  return { source: "an OCSP reply", raw, thisUpdate: thisUpdate.date, nextUpdate: next?.date, revoked };
}
