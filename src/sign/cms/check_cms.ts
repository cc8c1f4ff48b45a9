import { concatBytes, sameBytes } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { Asn1, Malformed, TAG, tagged } from "../asn1.ts";
import { type Certificate, certificatesIn } from "../keys/certificate.ts";
import { readName } from "../keys/name.ts";
import { readPublicKey } from "../keys/public_key.ts";
import { OID } from "../oids.ts";
import { readList } from "../revocation/crl.ts";
import { type Evidence, readable } from "../revocation/evidence.ts";
import { readReply } from "../revocation/ocsp.ts";
import { Unsupported } from "../unsupported.ts";
import { digest, digestByOid, type DigestName } from "./digests.ts";
import { type Mechanism, readMechanism } from "./mechanism.ts";
import { verifyValue } from "./signature_value.ts";
import { readTimestampInfo, type TimestampInfo } from "./timestamp_info.ts";

export type Integrity = "intact" | "broken" | "unsupported";

/** The rules that a SignedData is held to: RFC 5652 alone, or with those of CAdES or of RFC 3161. */
export type Profile = "cms" | "cades" | "timestamp";

/** A timestamp token in a signature's attributes, with the bytes that it should stamp. */
export interface CarriedToken {
  covers: "signature" | "content";
  token: Uint8Array;
  content: Uint8Array[];
}

/** What could be learnt of a signature, up to the first fault. */
export interface CmsCheck extends Evidence {
  integrity: Integrity;
  problem?: string;
  signer?: Certificate;
  mechanism?: Mechanism;
  /** Every digest that the signature rests on. */
  digests: DigestName[];
  /** Whether it lacks the signing-certificate attribute that its profile asks for. */
  signerUnnamed?: boolean;
  /** What it says, if it is itself a timestamp token. */
  timestamp?: TimestampInfo;
  tokens: CarriedToken[];
}

const MAX_TOKENS = 10;

export function bareCheck(integrity: Integrity, problem?: string): CmsCheck {
  return { integrity, problem, certificates: [], lists: [], replies: [], digests: [], tokens: [] };
}

/** Checks a SignedData (RFC 5652, 5.6) against `content`. `others` may hold a signer's certificate that it leaves out. */
export function checkCms(
  cms: Uint8Array,
  content: Uint8Array[],
  others: Certificate[] = [],
  profile: Profile = "cms",
): CmsCheck {
  const check: CmsCheck = bareCheck("intact");
  try {
    examine(check, Asn1.parse(cms), content, others, profile);
    return check;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { ...check, integrity: error instanceof Unsupported ? "unsupported" : "broken", problem: error.message };
  }
}

function examine(check: CmsCheck, cms: Asn1, content: Uint8Array[], others: Certificate[], profile: Profile): void {
  if (cms.at(0).oid !== OID.signedData) throw new Malformed();
  const signedData = cms.at(1).at(0);
  check.certificates = certificatesIn(signedData);
  const signers = signedData.at(-1).items;
  if (signers.length !== 1) throw new Failure(`it has ${signers.length} signers, where a PDF signature has one`);
  const info = signers[0];
  const signer = check.signer = findSigner(info.at(1), [...check.certificates, ...others]);
  const attributes = info.at(3).tag === tagged(0) ? info.at(3) : undefined;
  const value = info.at(attributes ? 5 : 4).bytes;
  check.tokens = tokensIn(attributes, info.find(tagged(1)), value, content);
  Object.assign(check, revocationIn(signedData, attributes));
  const hash = digestByOid(info.at(2).at(0).oid);
  const mechanism = check.mechanism = readMechanism(info.at(attributes ? 4 : 3), hash);
  check.digests.push(hash, mechanism.digest);

  const encapsulated = signedData.at(2);
  const type = encapsulated.at(0).oid;
  const inner = encapsulated.find(tagged(0))?.at(0).bytes;
  // An authority stamps whatever anyone sends it, so its token must never pass for a signature.
  if (profile === "timestamp" && !(inner && type === OID.timestampInfo)) throw new Failure("it holds no timestamp");
  if (profile !== "timestamp" && type !== OID.data) {
    throw new Failure(type === OID.timestampInfo ? "it is a timestamp posing as a signature" : "it signs no document");
  }
  // RFC 5652, 5.3 and ISO 32000-2, 12.8.3.4.3
  if (!attributes && profile !== "cms") {
    throw new Failure(`it has no signed attributes, which ${profile === "cades" ? "CAdES" : "a timestamp"} must have`);
  }
  if (inner) checkInner(check, type, inner, content);
  const signed = inner ? [inner] : content;
  if (attributes) checkAttributes(attributes, type, digest(hash, signed), signer);
  check.signerUnnamed = profile !== "cms" &&
    [OID.signingCertificate, OID.signingCertificateV2].every((id) => valuesOf(attributes, id).length === 0);
  // 5.4: the attributes are signed under the tag of a SET.
  const message = concatBytes(attributes ? [Uint8Array.of(TAG.set), attributes.raw.subarray(1)] : signed);
  if (!verifyValue(mechanism, readPublicKey(signer.publicKeyInfo), message, value)) {
    throw new Failure("the signature value does not match the signer's certificate");
  }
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

function valuesOf(attributes: Asn1 | undefined, type: string): Asn1[] {
  return attributes?.items.filter((item) => item.at(0).oid === type).flatMap((item) => item.at(1).items) ?? [];
}

/** RFC 5652, 10.2.1, and the attribute in which Acrobat keeps what it saw when signing. */
function revocationIn(signedData: Asn1, attributes: Asn1 | undefined): Pick<Evidence, "lists" | "replies"> {
  const archived = (number: number): Asn1[] =>
    readable(valuesOf(attributes, OID.revocationArchive), (value) => value.find(tagged(number))?.at(0).items ?? [])
      .flat();
  return {
    lists: readable([...signedData.find(tagged(1))?.items ?? [], ...archived(0)], ({ raw }) => readList(raw)),
    replies: readable(archived(1), ({ raw }) => readReply(raw)),
  };
}

/** RFC 3161, appendix A and RFC 5126, 5.11.4. */
function tokensIn(
  signed: Asn1 | undefined,
  unsigned: Asn1 | undefined,
  value: Uint8Array,
  content: Uint8Array[],
): CarriedToken[] {
  const tokens: CarriedToken[] = [
    ...valuesOf(signed, OID.contentTimestamp).map(({ raw }) => ({ covers: "content" as const, token: raw, content })),
    ...valuesOf(unsigned, OID.signatureTimestamp)
      .map(({ raw }) => ({ covers: "signature" as const, token: raw, content: [value] })),
  ];
  if (tokens.length > MAX_TOKENS) throw new Unsupported(`a signature with more than ${MAX_TOKENS} timestamps`);
  return tokens;
}

function changed(): Failure {
  return new Failure("the signed bytes were changed after signing");
}

/** A timestamp (RFC 3161, 2.4.2) and adbe.pkcs7.sha1 sign a digest of the content, which they carry. */
function checkInner(check: CmsCheck, type: string, inner: Uint8Array, content: Uint8Array[]): void {
  check.timestamp = type === OID.timestampInfo ? readTimestampInfo(inner) : undefined;
  const { hash, imprint } = check.timestamp ?? { hash: "sha1", imprint: inner };
  check.digests.push(hash);
  if (sameBytes(imprint, digest(hash, content))) return;
  throw check.timestamp ? new Failure("it was made for other bytes than these") : changed();
}

function checkAttributes(attributes: Asn1, type: string, contentDigest: Uint8Array, signer: Certificate): void {
  function valueOf(attribute: string): Asn1 | undefined {
    const values = valuesOf(attributes, attribute);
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
