// Asking for a timestamp, and checking the answer (RFC 3161, 2.4).
import { sameBytes } from "../../base/bytes.ts";
import { Failure, quote } from "../../base/failure.ts";
import { Asn1, der, Malformed, oid, sequence, smallInteger, TAG } from "../asn1.ts";
import { checkCms } from "../cms/check_cms.ts";
import { digest, DIGEST_OIDS } from "../cms/digests.ts";
import { type Grounds, timestampFault } from "../verifying/trust.ts";

/** Gives the token for some bytes. */
export type Stamp = (content: Uint8Array[]) => Promise<Uint8Array>;

/** Kept free for a token before it is known. One with a chain of three RSA certificates has about 6 kB. */
export const TOKEN_ROOM = 20_000;

/** PKIFailureInfo, by bit. */
const FAULTS = new Map([
  [0, "it does not take the digest SHA-256"],
  [2, "it does not allow the request"],
  [5, "it cannot read the request"],
  [14, "its clock is not available"],
  [15, "it does not take the policy"],
  [25, "it has an internal error"],
]);

function integerOf(nonce: Uint8Array): Uint8Array {
  // With a first byte of 1 it is positive, and as short as DER wants it.
  return der(TAG.integer, Uint8Array.of(1), nonce);
}

/** It asks for the authority's certificate, and holds nothing of the content but its digest. */
export function writeQuery(content: Uint8Array[], nonce?: Uint8Array): Uint8Array {
  const imprint = sequence(
    sequence(oid(DIGEST_OIDS.sha256), der(TAG.null)),
    der(TAG.octets, digest("sha256", content)),
  );
  return sequence(smallInteger(1), imprint, ...nonce ? [integerOf(nonce)] : [], der(TAG.boolean, Uint8Array.of(0xff)));
}

/** The token in a reply, or a bare token, once it is known to be a sound timestamp of `content`. */
export function acceptReply(
  reply: Uint8Array,
  content: Uint8Array[],
  nonce: Uint8Array | undefined,
  grounds: Grounds,
): Uint8Array {
  const token = tokenIn(reply);
  if (token.length > TOKEN_ROOM) throw new Failure(`its token is larger than the limit of ${TOKEN_ROOM} bytes`);
  const check = checkCms(token, content, [...grounds.evidence.certificates, ...grounds.roots], "timestamp");
  if (check.integrity !== "intact") throw new Failure(`its token is not sound: ${check.problem}`);
  const echoed = check.timestamp!.nonce;
  if (nonce && !(echoed && sameBytes(echoed, integerOf(nonce)))) {
    throw new Failure("its answer is to another request: the nonce differs");
  }
  const fault = timestampFault(check, grounds);
  if (fault) {
    throw new Failure(
      `its token cannot be trusted: ${fault}`,
      grounds.roots.length ? "the trust roots must hold the authority's root too" : undefined,
    );
  }
  return token;
}

function tokenIn(reply: Uint8Array): Uint8Array {
  try {
    const whole = Asn1.parse(reply);
    if (whole.at(0).tag === TAG.oid) return whole.raw;
    const info = whole.at(0);
    if (info.at(0).number <= 1) return whole.at(1).raw;
    const bits = info.find(TAG.bits)?.bits ?? [];
    const [, fault] = [...FAULTS].find(([bit]) => bits[bit >> 3] & 0x80 >> bit % 8) ?? [];
    const said = info.find(TAG.sequence)?.items.map(({ text }) => text).join(" ");
    throw new Failure(`it refused${fault ? `: ${fault}` : ""}${said ? ` (${quote(said)})` : ""}`);
  } catch (error) {
    throw error instanceof Malformed ? new Failure("its answer is no timestamp reply (RFC 3161)") : error;
  }
}
