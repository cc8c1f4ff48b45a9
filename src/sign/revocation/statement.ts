import { Asn1, TAG } from "../asn1.ts";

/** What a revocation list or an OCSP reply says of one certificate. */
export interface Statement {
  source: "a revocation list" | "an OCSP reply";
  /** The list or the reply itself. */
  raw: Uint8Array;
  thisUpdate: Date;
  nextUpdate?: Date;
  revoked?: { time: Date; reason?: number };
}

/** CRLReason (RFC 5280, 5.3.1). */
export const REASONS = [
  ...["unspecified", "key compromised", "authority compromised", "affiliation changed", "superseded"],
  ...["operation ceased", "on hold", undefined, "removed from the list", "privilege withdrawn"],
];
export const ON_HOLD = 6;

export interface Extension {
  critical: boolean;
  value(): Asn1;
}

export function extensionsOf(list: Asn1 | undefined): Map<string, Extension> {
  return new Map(
    list?.items.map((each) => [
      each.at(0).oid,
      { critical: Boolean(each.find(TAG.boolean)?.bytes[0]), value: () => Asn1.parse(each.at(-1).bytes) },
    ]),
  );
}

/** Whatever has a critical extension that is not understood may not be used. */
export function isUnderstood(extensions: Map<string, Extension>, known: string[]): boolean {
  return [...extensions].every(([id, { critical }]) => !critical || known.includes(id));
}

export function isTime(tag: number): boolean {
  return tag === 0x17 || tag === 0x18;
}
