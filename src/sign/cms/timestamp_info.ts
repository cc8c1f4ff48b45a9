import { Asn1, Malformed, TAG, tagged } from "../asn1.ts";
import { type GeneralName, readGeneralName } from "../keys/name.ts";
import { Unsupported } from "../unsupported.ts";
import { digestByOid, type DigestName } from "./digests.ts";

/** What a timestamp authority signs. */
export interface TimestampInfo {
  time: Date;
  hash: DigestName;
  imprint: Uint8Array;
  /** The whole INTEGER element. */
  nonce?: Uint8Array;
  /** The name that the authority gives itself, if any. */
  authority?: GeneralName;
}

/** TSTInfo (RFC 3161, 2.4.2). */
export function readTimestampInfo(bytes: Uint8Array): TimestampInfo {
  const info = Asn1.parse(bytes);
  if (info.at(0).number !== 1) throw new Malformed();
  const critical = info.find(tagged(1))?.items.find((extension) => extension.find(TAG.boolean)?.bytes[0]);
  if (critical) throw new Unsupported(`the timestamp's critical extension ${critical.at(0).oid}`);
  const authority = info.find(tagged(0))?.at(0);
  return {
    time: info.at(4).date,
    hash: digestByOid(info.at(2).at(0).at(0).oid),
    imprint: info.at(2).at(1).bytes,
    nonce: info.items.slice(5).find(({ tag }) => tag === TAG.integer)?.raw,
    authority: authority && readGeneralName(authority),
  };
}
