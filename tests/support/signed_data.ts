// Signatures and timestamps that nextpdf does not make, sound or faulty. Their signers have P-256 keys.
import { createHash, sign } from "node:crypto";
import { der, oid, sequence, setOf, smallInteger, TAG, tagged } from "../../src/sign/asn1.ts";
import { resigned } from "./resigned.ts";
import { bodyOf, bytesOf, updated } from "./revisions.ts";

const DIGESTS = { sha1: "1.3.14.3.2.26", sha256: "2.16.840.1.101.3.4.2.1" };
const [DATA, TIMESTAMP_INFO] = ["1.2.840.113549.1.7.1", "1.2.840.113549.1.9.16.1.4"];
const hashed = (bytes, hash = "sha256") => der(TAG.octets, createHash(hash).update(bytes).digest());
const attribute = (id, ...values) => sequence(oid(`1.2.840.113549.1.9.${id}`), setOf(values));

/** `stamps` gives the tokens for the signature's value. `bare` leaves out all signed attributes. */
export function signedData(signer, content, options = {}) {
  const { type = DATA, bare = false, named = true, certificates = signer.raws, stamps, contentStamp } = options;
  const attributes = [
    attribute("3", oid(type)),
    attribute("4", hashed(content)),
    ...named ? [attribute("16.2.47", sequence(sequence(sequence(hashed(signer.raw)))))] : [],
    ...contentStamp ? [attribute("16.2.20", contentStamp)] : [],
  ];
  const value = sign("sha256", bare ? content : setOf(attributes), signer.pair.privateKey);
  const digest = sequence(oid(DIGESTS.sha256));
  const info = sequence(
    smallInteger(1),
    signer.id,
    digest,
    ...bare ? [] : [setOf(attributes, tagged(0))],
    sequence(oid("1.2.840.10045.4.3.2")),
    der(TAG.octets, value),
    ...stamps ? [setOf([attribute("16.2.14", ...stamps(value))], tagged(1))] : [],
  );
  const inner = sequence(oid(type), ...type === DATA ? [] : [der(tagged(0), der(TAG.octets, content))]);
  const body = sequence(smallInteger(1), setOf([digest]), inner, setOf(certificates, tagged(0)), setOf([info]));
  return sequence(oid("1.2.840.113549.1.7.2"), der(tagged(0), body));
}

/** `more` follows the time in the TSTInfo. */
export function token(authority, content, { time = new Date(), hash = "sha256", more = [], ...options } = {}) {
  const info = sequence(
    smallInteger(1),
    oid("1.2.3.4"),
    sequence(sequence(oid(DIGESTS[hash])), hashed(content, hash)),
    smallInteger(7),
    der(0x18, bytesOf(time.toISOString().replace(/[-:T]/g, "").replace(/\.?0*Z/, "Z"))),
    ...more,
  );
  return signedData(authority, info, { type: TIMESTAMP_INFO, ...options });
}

/** A revision of a FORM with a new field, whose contents `make` gives from the signed bytes. */
export function withSignature(pdf, make, { format = "ETSI.CAdES.detached", entries = "", number = 50 } = {}) {
  const type = format === "ETSI.RFC3161" ? "DocTimeStamp" : "Sig";
  return resigned(
    updated(pdf, {
      6: bodyOf(pdf, 6).replace("]", ` ${number} 0 R]`),
      [number]: `<</FT/Sig/T(${type}${number})/V ${number + 1} 0 R>>`,
      [number + 1]: `<</Type/${type}/Filter/Adobe.PPKLite/SubFilter/${format}${entries}` +
        `/ByteRange [${" ".repeat(40)}] /Contents <${"0".repeat(12_000)}>>>`,
    }),
    make,
  );
}

export function withTimestamp(pdf, make) {
  return withSignature(pdf, make, { format: "ETSI.RFC3161", number: 60 });
}
