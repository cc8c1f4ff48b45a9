import { concatBytes } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { Asn1, Malformed, sameBytes, TAG, tagged } from "../asn1.ts";
import { type Certificate, readCertificate, readName } from "../keys/certificate.ts";
import { readPublicKey } from "../keys/public_key.ts";
import { OID } from "../oids.ts";
import { Unsupported } from "../unsupported.ts";
import { digest, digestByOid, type DigestName } from "./digests.ts";
import { type Mechanism, readMechanism } from "./mechanism.ts";
import { verifyValue } from "./signature_value.ts";

export type Integrity = "intact" | "broken" | "unsupported";

/** What could be learnt of a signature, up to the first fault. */
export interface CmsCheck {
  integrity: Integrity;
  problem?: string;
  signer?: Certificate;
  certificates: Certificate[];
  mechanism?: Mechanism;
  /** Every digest that the signature rests on. */
  digests: DigestName[];
  /** A timestamp token's time. */
  time?: Date;
}

const MAX_CERTIFICATES = 100;

/** Checks a SignedData (RFC 5652, 5.6) against `content`. `roots` may hold a signer's certificate that it leaves out. */
export function checkCms(cms: Uint8Array, content: Uint8Array[], roots: Certificate[] = []): CmsCheck {
  const check: CmsCheck = { integrity: "intact", certificates: [], digests: [] };
  try {
    examine(check, Asn1.parse(cms), content, roots);
    return check;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { ...check, integrity: error instanceof Unsupported ? "unsupported" : "broken", problem: error.message };
  }
}

function examine(check: CmsCheck, cms: Asn1, content: Uint8Array[], roots: Certificate[]): void {
  if (cms.at(0).oid !== OID.signedData) throw new Malformed();
  const signedData = cms.at(1).at(0);
  check.certificates = certificatesIn(signedData);
  const signers = signedData.at(-1).items;
  if (signers.length !== 1) throw new Failure(`it has ${signers.length} signers, where a PDF signature has one`);
  const info = signers[0];
  const signer = check.signer = findSigner(info.at(1), [...check.certificates, ...roots]);
  const attributes = info.at(3).tag === tagged(0) ? info.at(3) : undefined;
  const hash = digestByOid(info.at(2).at(0).oid);
  const mechanism = check.mechanism = readMechanism(info.at(attributes ? 4 : 3), hash);
  check.digests.push(hash, mechanism.digest);

  const encapsulated = signedData.at(2);
  const type = encapsulated.at(0).oid;
  const inner = encapsulated.find(tagged(0))?.at(0).bytes;
  if (inner) checkInner(check, type, inner, content);
  const signed = inner ? [inner] : content;
  if (attributes) checkAttributes(attributes, type, digest(hash, signed), signer);
  // 5.4: the attributes are signed under the tag of a SET.
  const message = concatBytes(attributes ? [Uint8Array.of(TAG.set), attributes.raw.subarray(1)] : signed);
  if (!verifyValue(mechanism, readPublicKey(signer.publicKeyInfo), message, info.at(attributes ? 5 : 4).bytes)) {
    throw new Failure("the signature value does not match the signer's certificate");
  }
}

export function certificatesIn(signedData: Asn1): Certificate[] {
  const items = signedData.find(tagged(0))?.items.filter((item) => item.tag === TAG.sequence) ?? [];
  if (items.length > MAX_CERTIFICATES) throw new Unsupported(`a set of more than ${MAX_CERTIFICATES} certificates`);
  return items.map(readCertificate);
}

function findSigner(id: Asn1, candidates: Certificate[]): Certificate {
  const signer = candidates.find(({ issuer, serial, keyId }) =>
    id.tag === TAG.sequence
      ? sameBytes(serial, id.at(1).raw) && issuer.key === readName(id.at(0)).key
      : keyId && sameBytes(keyId, id.bytes)
  );
  if (!signer) throw new Unsupported("a signature without its signer's certificate");
  return signer;
}

function changed(): Failure {
  return new Failure("the signed bytes were changed after signing");
}

/** A timestamp (RFC 3161, 2.4.2) and adbe.pkcs7.sha1 sign a digest of the content, which they carry. */
function checkInner(check: CmsCheck, type: string, inner: Uint8Array, content: Uint8Array[]): void {
  const token = type === OID.timestampInfo ? Asn1.parse(inner) : undefined;
  const hash = token ? digestByOid(token.at(2).at(0).at(0).oid) : "sha1";
  check.digests.push(hash);
  check.time = token?.at(4).date;
  if (!sameBytes(token?.at(2).at(1).bytes ?? inner, digest(hash, content))) throw changed();
}

function checkAttributes(attributes: Asn1, type: string, contentDigest: Uint8Array, signer: Certificate): void {
  function valueOf(attribute: string): Asn1 | undefined {
    const values = attributes.items.filter((item) => item.at(0).oid === attribute).flatMap((item) => item.at(1).items);
    if (values.length > 1) throw new Failure(`the signed attribute ${attribute} is given twice`);
    return values[0];
  }
  const stated = valueOf(OID.messageDigest);
  if (!stated || valueOf(OID.contentType)?.oid !== type) {
    throw new Failure("its signed attributes lack the digest or the right content type");
  }
  if (!sameBytes(stated.bytes, contentDigest)) throw changed();

  // RFC 5035, 5.4: this stops another certificate for the same key from being put in the signer's place.
  for (const [attribute, usual] of [[OID.signingCertificate, "sha1"], [OID.signingCertificateV2, "sha256"]] as const) {
    const id = valueOf(attribute)?.at(0).at(0);
    if (!id) continue;
    const named = id.at(0).tag === TAG.sequence;
    const hash = named ? digestByOid(id.at(0).at(0).oid) : usual;
    if (!sameBytes(id.at(named ? 1 : 0).bytes, digest(hash, [signer.raw]))) {
      throw new Failure("the certificate is not the one that the signer named");
    }
  }
}
