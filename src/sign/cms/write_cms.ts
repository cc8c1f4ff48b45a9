import { der, oid, sequence, setOf, smallInteger, TAG, tagged } from "../asn1.ts";
import type { Credentials } from "../keys/credentials.ts";
import { OID } from "../oids.ts";
import type { Stamp } from "../timestamping/protocol.ts";
import { digest, DIGEST_OIDS } from "./digests.ts";
import { writeMechanism } from "./mechanism.ts";
import { signValue } from "./signature_value.ts";

/** Room enough for `writeCms`, known before the content is. */
export function cmsSizeBound({ certificate, chain, publicKey }: Credentials): number {
  const certificates = chain.reduce((sum, { raw }) => sum + raw.length, 0);
  const signerIds = 2 * (certificate.issuer.raw.length + certificate.serial.length);
  return certificates + signerIds + Math.ceil(publicKey.bits / 4) + 768;
}

/** A detached SignedData (RFC 5652) over `content`: PAdES B-B (ETSI EN 319 142-1, 6.3) or, with `stamp`, B-T. */
export async function writeCms(credentials: Credentials, content: Uint8Array[], stamp?: Stamp): Promise<Uint8Array> {
  const { certificate, chain, key, mechanism } = credentials;
  const attribute = (type: string, value: Uint8Array): Uint8Array => sequence(oid(type), setOf([value]));
  // RFC 5035: ESSCertIDv2, whose hash is SHA-256 unless it says otherwise.
  const certificateId = sequence(
    der(TAG.octets, digest("sha256", [certificate.raw])),
    sequence(sequence(der(tagged(4), certificate.issuer.raw)), certificate.serial),
  );
  // PAdES forbids signing-time: the claimed time is the signature dictionary's /M.
  const attributes = [
    attribute(OID.contentType, oid(OID.data)),
    attribute(OID.messageDigest, der(TAG.octets, digest(mechanism.digest, content))),
    attribute(OID.signingCertificateV2, sequence(sequence(certificateId))),
  ];
  const digestAlgorithm = sequence(oid(DIGEST_OIDS[mechanism.digest]));
  const value = signValue(mechanism, key, setOf(attributes));
  const signerInfo = sequence(
    smallInteger(1),
    sequence(certificate.issuer.raw, certificate.serial),
    digestAlgorithm,
    setOf(attributes, tagged(0)),
    writeMechanism(mechanism),
    der(TAG.octets, value),
    ...stamp ? [setOf([attribute(OID.signatureTimestamp, await stamp([value]))], tagged(1))] : [],
  );
  const signedData = sequence(
    smallInteger(1),
    setOf([digestAlgorithm]),
    sequence(oid(OID.data)),
    setOf(chain.map(({ raw }) => raw), tagged(0)),
    setOf([signerInfo]),
  );
  return sequence(oid(OID.signedData), der(tagged(0), signedData));
}
